#pragma once

#include "../Backend/iBackend.h"
#include "cSharedCache.h"

#include <Dihedral/Graphics/cShader.h>

#include <map>

namespace dihedral::Internal {

// A shader that the driver has compiled.
struct sProgram {
    std::shared_ptr<const sShaderPackage> package;
    std::unique_ptr<iProgram> native;
    cSharedCache<sPipelineSpecification, iPipeline, 16> pipelines;
    std::vector<std::uint32_t> drawnLayouts; // which an edit of the shader must still be able to draw
    // Those that hot reload has replaced. Bindings still point into them.
    std::vector<std::shared_ptr<const sShaderPackage>> earlierPackages;
    std::unique_ptr<iProgram> merging; // once something has needed the merging stages
    bool isMergingRefused = false;

    bool CanMerge() const { return package->CanMerge() && !isMergingRefused; }
    // If the driver refuses the merging stages, this still succeeds, and CanMerge turns false.
    cResult CompileMerging(iBackend& backend);
};

// Gives the effects that have one shader one program, for as long as any of them lives.
class cProgramCache {
public:
    explicit cProgramCache(iBackend& backend) : m_backend(backend) {}

    cResult Find(const cShader& shader, std::shared_ptr<sProgram>& program);

private:
    iBackend& m_backend;
    std::map<std::uint64_t, std::weak_ptr<sProgram>> m_programs;
};

} // namespace dihedral::Internal
