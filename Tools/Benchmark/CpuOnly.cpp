#include "Contenders/cDihedralContender.h"
#include "Measurements.h"

#include <cstdlib>

namespace dihedral::Benchmark {

#ifdef _WIN32

// Under Wine, Mesa offers no pixel format once it is turned off.
cResult TurnRasterizerOff(eApi) {
    return cResult::Failure(eResult::Unsupported, "only Mesa's rasteriser can be turned off, and only on Linux");
}

#else

cResult TurnRasterizerOff(eApi api) {
    setenv("GALLIUM_NOOP", "1", 1);
    // A driver that draws nothing cannot read back two different clears.
    const sScene scene({.objects = 1, .cellPixels = 16});
    cDihedralContender probe(scene);
    DIHEDRAL_TRY(probe.Initialize(api));
    for (const glm::vec4& color : {glm::vec4(1, 0, 1, 1), glm::vec4(0, 1, 0, 1)}) {
        sImage image;
        DIHEDRAL_TRY(probe.ClearAndRead(color, image));
        if (image.Pixel(0, 0) != color)
            return {};
    }
    return cResult::Failure(eResult::Unsupported, '\'', Graphics::Device().renderer,
                            "' still draws: only Mesa's rasteriser can be turned off");
}

#endif

} // namespace dihedral::Benchmark
