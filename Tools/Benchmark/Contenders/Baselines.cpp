#include "Baselines.h"

namespace dihedral::Benchmark {

cResult CreateBaseline(eApi api, eBaseline kind, const sSortedScene& sorted, std::unique_ptr<iBaseline>& baseline) {
    // Keeps the size of a ring of constants within 31 bits.
    constexpr std::uint64_t mostBytesInFrame = 512 << 20;
    const bool usesConstants = kind == eBaseline::Direct && (api == eApi::Direct3D11 || !sorted.scene.blocks.empty());
    const std::uint64_t bytes =
        std::uint64_t{usesConstants ? sorted.blockStride : sizeof(sPlacement)} * sorted.records.size();
    if (bytes > mostBytesInFrame)
        return cResult::Failure(eResult::LimitExceeded, "a baseline would upload ", bytes,
                                " bytes in each frame, and the limit is ", mostBytesInFrame);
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
