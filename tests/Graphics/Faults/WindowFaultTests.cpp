#include "../Harness.h"
#include "cDriverFaults.h"
#include "cFailingAllocations.h"

#include <catch2/generators/catch_generators.hpp>

namespace dihedral::tests {
namespace {

class cTwoWindowsTest : public cOwnDeviceTest {
protected:
    cTwoWindowsTest() {
        settings.debug = false;
        settings.secondsToAwaitGpu = 0;
        Start(settings, {.width = 160, .height = 96});
        REQUIRE(second.Initialize({.width = 160, .height = 96}));
    }

    void CheckBothDraw() const {
        const std::array clears{std::pair(window.Id(), red), std::pair(second.Id(), green)};
        for (const auto& [id, color] : clears) {
            REQUIRE(Graphics::SelectWindow(id));
            Graphics::SubmitClear(color);
        }
        REQUIRE(Graphics::RenderFrame());
        for (const auto& [id, color] : clears) {
            sImage frame;
            REQUIRE(Graphics::SelectWindow(id));
            REQUIRE(Graphics::ReadFrame(frame));
            CheckPicture(frame, Plain(color));
        }
    }

    cWindow second;
    cDriverFaults driver;
    sGraphicsDescriptor settings = TestSettings();
};

} // namespace

TEST_CASE_METHOD(cTwoWindowsTest, "A steady frame in two windows allocates nothing", "[memory][window][windows]") {
    REQUIRE(Graphics::AddWindow(second));
    const cEffect effect = MakeEffect();
    const cMesh quad = MakeMesh();
    cGamepads pads;
    const auto showFrames = [&]() -> cResult {
        for (int frame = 0; frame < 8; ++frame) {
            for (cWindow* each : {&window, &second}) {
                each->Poll();
                DIHEDRAL_TRY(Graphics::SelectWindow(*each));
                effect.Bind();
                quad.Draw();
            }
            pads.Poll();
            DIHEDRAL_TRY(Graphics::RenderFrame());
        }
        return {};
    };
    REQUIRE(showFrames());
    const bool isSteady = [&] {
        const cFailingAllocations failing(0);
        return showFrames() && !failing.HasFailed();
    }();
    CHECK(isSteady);
}

TEST_CASE_METHOD(cTwoWindowsTest, "A window that there was no memory for can be added later",
                 "[memory][window][windows]") {
    const bool isOfDriver = GENERATE(false, true);
    std::size_t index = 0;
    for (;; ++index) {
        CAPTURE(isOfDriver, index);
        cResult result;
        if (isOfDriver) {
            driver.Arm(index, eFault::OutOfMemory);
            result = Graphics::AddWindow(second);
            driver.Disarm();
        } else {
            const cFailingAllocations failing(index);
            result = Graphics::AddWindow(second);
        }
        if (result)
            break;
        REQUIRE(result.Code() == eResult::OutOfMemory);
        REQUIRE(Graphics::RenderFrame());
    }
    CHECK(index >= 3);
    CheckBothDraw();
}

TEST_CASE_METHOD(cTwoWindowsTest, "The device can be lost at either window's frame, and both go on with the next",
                 "[loss][window][windows]") {
    for (const std::size_t index : {0u, 1u}) {
        CAPTURE(index);
        REQUIRE(Graphics::AddWindow(second));
        CheckBothDraw();
        driver.Arm(index, eFault::DeviceRemoved);
        CheckFailure(Graphics::RenderFrame(), eResult::DeviceLost, {"reset"});
        CHECK(driver.Disarm());
        window.CleanUp();
        CheckFailure(Graphics::RenderFrame(), eResult::DeviceLost, {"reset"});
        Graphics::CleanUp();
        CHECK(driver.LeakedObjects() == 0);
        Start(settings, {.width = 160, .height = 96});
    }
    REQUIRE(Graphics::AddWindow(second));
    CheckBothDraw();
}

} // namespace dihedral::tests
