#include "../Harness.h"
#include "cDriverFaults.h"

namespace dihedral::tests {

TEST_CASE_METHOD(cOwnDeviceTest, "RenderFrame leaves fewer frames unfinished than the latency", "[latency][window]") {
    cDriverFaults driver;
    for (const std::uint32_t latency : {1u, 2u, 3u}) {
        CAPTURE(latency);
        sGraphicsDescriptor settings = TestSettings();
        settings.frameLatency = latency;
        Start(settings, {.width = 160, .height = 96});
        for (std::uint32_t frame = 1; frame <= 6; ++frame) {
            REQUIRE(Graphics::RenderFrame());
            if (frame >= latency)
                CHECK(driver.FramesAhead() == latency - 1);
        }
    }
}

} // namespace dihedral::tests
