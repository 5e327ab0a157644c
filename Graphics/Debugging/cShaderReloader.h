#pragma once

#include "../Resources/cMaterialTable.h"
#include "../Resources/cMeshPool.h"
#include "cReloader.h"

namespace dihedral::Internal {

// Replaces a running program with its edited shader, unless the edit needs something that the game does not supply.
class cShaderReloader {
public:
    cShaderReloader(iBackend& backend, cReloader& reloader, cShaderGlobals& globals, const cMeshPool& meshes,
                    cMaterialTable& materials)
        : m_backend(backend), m_reloader(reloader), m_globals(globals), m_meshes(meshes), m_materials(materials) {}

    // Has hot reload follow the shader's .shader file, or the sources that it was built from.
    void Watch(const cShader& shader, const std::shared_ptr<sProgram>& watched);
    // With the shader in a .shader file.
    cResult Replace(sProgram& program, const std::filesystem::path& file);

private:
    iBackend& m_backend;
    cReloader& m_reloader;
    cShaderGlobals& m_globals;
    const cMeshPool& m_meshes;
    cMaterialTable& m_materials;
};

} // namespace dihedral::Internal
