#pragma once

#include "../Debugging/cPassTimer.h"
#include "../Debugging/cRenderDoc.h"
#include "../Debugging/cShaderReloader.h"
#include "../Frame/cFrame.h"
#include "../Resources/cMaterialState.h"
#include "../Resources/cUploadQueue.h"
#include "Choice.h"

namespace dihedral::Internal {

// Owns everything that lives from Graphics::Initialize to Graphics::CleanUp, and hands each part the others that it
// needs. No part knows of this struct: only the public calls do, to find the part that does their work.
struct sDevice {
    sDevice(sChosenBackend chosen, sSurface& surface, const sWindowSettings& settings, bool debug);
    sDevice(const sDevice&) = delete;
    sDevice& operator=(const sDevice&) = delete;
    ~sDevice();

    // Nothing from here to the windows allocates, so they always get the swap chain, and destroy it in time.
    const std::unique_ptr<iBackend> backend;
    const bool isDebugging;
    cDeviceStatus status{*backend};
    cWaitingDraws waitingDraws;
    cUploadQueue uploads{[this](cResult result) { return status.Explain(std::move(result)); }};
    cResourceList resources{uploads};
    cTextureFactory textures{*backend, resources, waitingDraws};
    cWindowSet windows;

    cSamplerCache samplers;
    cProgramCache programs{resources};
    cShaderGlobals globals{waitingDraws};
    cDefaultTextures defaultTextures{textures, samplers};
    cMeshPool meshes{*backend};
    cTexturePages pages{*backend};
    cMaterialTable materials{pages};
    cCollector collector{meshes, materials, waitingDraws, resources.Session()};

    std::shared_ptr<cMeshState> fullScreenTriangle; // made at the first DrawFullScreen

    cPassTimer timer{*backend};
    cFrame frame{*backend, {meshes, materials, defaultTextures}, textures, windows, timer, status, isDebugging};

    cReloader reloader;
    cShaderReloader shaderReloader{*backend, reloader, globals, meshes, materials};
    cRenderDoc renderDoc;
};

} // namespace dihedral::Internal
