#include "Baselines.h"

namespace dihedral::Benchmark {

cResult CreateBaseline(eApi api, eBaseline kind, const sSortedScene& sorted, std::unique_ptr<iBaseline>& baseline) {
#ifdef DIHEDRAL_DIRECT3D
    if (api == eApi::Direct3D11)
        return CreateDirect3DBaseline(kind, sorted, baseline).Within("the Direct3D baseline");
#endif
#ifdef DIHEDRAL_OPENGL
    if (api == eApi::OpenGL)
        return CreateOpenGLBaseline(kind, sorted, baseline).Within("the OpenGL baseline");
#endif
    return cResult::Failure(eResult::Unsupported, NameOf(api), " is not available: this build does not include it");
}

} // namespace dihedral::Benchmark
