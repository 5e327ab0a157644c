#pragma once

#include "../Backend/iBackend.h"
#include "cResourceState.h"
#include "cSharedCache.h"

#include <Dihedral/Graphics/cShader.h>

#include <map>

namespace dihedral::Internal {

// One compilation, which another thread may do before the frame's thread needs it.
class cCompilation {
public:
    // On another thread. It does nothing if that was done already, or the back end cannot.
    cResult DoAhead(iBackend& backend, const std::shared_ptr<const sShaderPackage>& package, bool isMerging);
    // On the frame's thread, which compiles unless another has compiled this very package.
    cResult Finish(iBackend& backend, const std::shared_ptr<const sShaderPackage>& package, bool isMerging,
                   std::unique_ptr<iProgram>& program);

private:
    std::mutex m_mutex;
    std::shared_ptr<const sShaderPackage> m_package; // that was last tried
    cResult m_result;
    std::unique_ptr<iProgram> m_made;
};

// A shader, and what the driver has compiled of it.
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
    cResult Compile(iBackend& backend);
    // If the driver refuses the merging stages, this still succeeds, and CanMerge turns false.
    cResult CompileMerging(iBackend& backend);

    // For other threads.
    std::shared_ptr<const sShaderPackage> SharePackage() const;
    cResult CompileAhead(iBackend& backend);
    void CompileMergingAhead(iBackend& backend);

private:
    friend class cProgramCache;

    cCompilation m_plainCompilation;
    cCompilation m_mergingCompilation;
    std::unique_ptr<sProgram> m_nextOrphan;
};

// Gives the effects that have one shader one program, for as long as any of them lives.
class cProgramCache {
public:
    explicit cProgramCache(const cResourceList& resources) : m_resources(resources) {}

    // Any thread may call this. It compiles nothing.
    cResult Find(const cShader& shader, std::shared_ptr<sProgram>& program);
    // Destroys the programs that other threads have let go of.
    void DestroyOrphans();

private:
    void Destroy(std::unique_ptr<sProgram> program);

    const cResourceList& m_resources;
    std::recursive_mutex m_mutex;
    std::map<std::uint64_t, std::weak_ptr<sProgram>> m_programs;
    std::unique_ptr<sProgram> m_firstOrphan;
};

} // namespace dihedral::Internal
