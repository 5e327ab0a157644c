#include "Contenders/cDihedralContender.h"
#include "Measurements.h"

#include <cstdlib>

namespace dihedral::Benchmark {

#ifdef _WIN32

// Under Wine, Mesa offers no pixel format once it is turned off.
cResult TurnRasterizerOff(eApi) {
    return cResult::Failure(eResult::Unsupported, "only Mesa's rasteriser can be turned off, and only on Linux");
}

cMesaThreadBan::cMesaThreadBan() = default;
cMesaThreadBan::~cMesaThreadBan() = default;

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

cMesaThreadBan::cMesaThreadBan() {
    if (const char* setting = std::getenv("GALLIUM_THREAD"))
        m_setting = setting;
    setenv("GALLIUM_THREAD", "0", 1);
}

cMesaThreadBan::~cMesaThreadBan() {
    if (m_setting)
        setenv("GALLIUM_THREAD", m_setting->c_str(), 1);
    else
        unsetenv("GALLIUM_THREAD");
}

#endif

} // namespace dihedral::Benchmark
