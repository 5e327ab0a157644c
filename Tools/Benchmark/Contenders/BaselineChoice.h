#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sDeviceInfo.h>

#include <memory>

// Each kind of job has overloads of CreateDirect3DBaseline and CreateOpenGLBaseline, in files for those APIs.
namespace dihedral::Benchmark {

/// The job must outlive the baseline.
template <typename Job, typename Contender>
cResult CreateBaselineOn(eApi api, const Job& job, std::unique_ptr<Contender>& baseline) {
#ifdef DIHEDRAL_DIRECT3D
    if (api == eApi::Direct3D11)
        return CreateDirect3DBaseline(job, baseline).Within("the Direct3D baseline");
#endif
#ifdef DIHEDRAL_OPENGL
    if (api == eApi::OpenGL)
        return CreateOpenGLBaseline(job, baseline).Within("the OpenGL baseline");
#endif
    return cResult::Failure(eResult::Unsupported, NameOf(api), " is not available: this build does not include it");
}

/// The body of such an overload.
template <typename Baseline, typename Job, typename Contender>
cResult CreateInitialized(const Job& job, std::unique_ptr<Contender>& baseline) {
    auto made = std::make_unique<Baseline>(job);
    DIHEDRAL_TRY(made->Initialize());
    baseline = std::move(made);
    return {};
}

} // namespace dihedral::Benchmark
