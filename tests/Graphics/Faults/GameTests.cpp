#include "../../../Game/cGame.h"
#include "../Harness.h"
#include "cDriverFaults.h"
#include "cScratchFolder.h"

namespace dihedral::tests {

TEST_CASE_METHOD(cOwnDeviceTest, "Each scene of MyGame carries on after a lost device", "[loss][game][many-devices]") {
    cDriverFaults driver;
    const cScratchFolder folder;
    for (const mygame::sSceneEntry& scene : mygame::Scenes()) {
        CAPTURE(scene.name);
        const auto lastFrame = [&] {
            mygame::sOptions options{.api = TestedApi(),
                                     .scene = std::string(scene.name),
                                     .width = 128,
                                     .height = 72,
                                     .time = 1.0f,
                                     .frames = 2u,
                                     .headless = true,
                                     .screenshot = folder.Path("Frame.png")};
            if (scene.usesObjects)
                options.objects = scene.name == "crowd" || scene.name == "streaming" ? 20 : 500;
            REQUIRE(mygame::cGame(options).Run());
            sImage frame;
            REQUIRE(ReadImage(options.screenshot, frame));
            return frame;
        };
        const std::size_t callsBefore = driver.Calls();
        const sImage undisturbed = lastFrame();
        // One of the last calls before those of the screenshot, by when the scene has made all that it uses.
        // The valley's calls vary with its workers' timing, so it loses the device while they are busy instead.
        constexpr std::size_t callsFromTheEnd = 6;
        const std::size_t calls = driver.Calls() - callsBefore;
        driver.Arm(scene.name == "streaming" ? calls / 2 : calls - callsFromTheEnd, eFault::DeviceRemoved);
        CheckSamePicture(lastFrame(), undisturbed);
        CHECK(driver.Disarm());
        log.Expect({"reset", "starting again"});
        log.AllowOutliving();
    }
}

} // namespace dihedral::tests
