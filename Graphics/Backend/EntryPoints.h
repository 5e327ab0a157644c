#pragma once

#include "iBackend.h"

#include <filesystem>

namespace dihedral::Internal {

struct sBackendOptions {
    bool debug = false;
    std::optional<std::filesystem::path> shaderCache;
    bool isUnderRenderDoc = false;
    std::string adapter;        // empty for the fastest that works
    bool isGuest = false;       // on the game's device, or in its current context
    void* gameDevice = nullptr; // an ID3D11Device
};

cResult ListDirect3DAdapters(std::vector<sAdapter>& adapters);
cResult ListOpenGLAdapters(std::vector<sAdapter>& adapters);

cResult CreateDirect3DBackend(const sSurface& surface, const sBackendOptions& options,
                              std::unique_ptr<iBackend>& backend);
cResult CreateOpenGLBackend(const sSurface& surface, const sBackendOptions& options,
                            std::unique_ptr<iBackend>& backend);

} // namespace dihedral::Internal
