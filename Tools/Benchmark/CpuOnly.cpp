#include "Contenders/cDihedralContender.h"
#include "Measurements.h"

#include <cstdlib>

namespace dihedral::Benchmark {

cResult TurnRasterizerOff(eApi api) {
#ifdef _WIN32
    _putenv_s("GALLIUM_NOOP", "1");
#else
    setenv("GALLIUM_NOOP", "1", 1);
#endif
    // A driver's name does not tell, since Wine makes one up. One that draws nothing cannot read back two clears.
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
                            "' still draws. Only Mesa's OpenGL drivers can be turned off, and under Wine "
                            "GALLIUM_NOOP=1 must be set before Wine starts");
}

} // namespace dihedral::Benchmark
