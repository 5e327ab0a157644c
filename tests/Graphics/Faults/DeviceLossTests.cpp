#include "cDriverFaults.h"
#include "cFailingAllocations.h"
#include "cWorkload.h"

namespace dihedral::tests {
namespace {

// The other one, where the build has it.
eApi ApiAfter([[maybe_unused]] eApi api) {
#ifdef DIHEDRAL_BOTH_APIS
    return api == eApi::OpenGL ? eApi::Direct3D11 : eApi::OpenGL;
#else
    return TestedApi();
#endif
}

// Debugging would list the resources that outlive a device, which they do here on purpose. Waiting for the GPU
// would try again after a fault, and so hide it.
sGraphicsDescriptor QuietSettings(eApi api = TestedApi()) {
    sGraphicsDescriptor settings = TestSettings();
    settings.api = api;
    settings.debug = false;
    settings.secondsToAwaitGpu = 0;
    return settings;
}

cResult RunUntilFailure(const std::vector<sStep>& steps) {
    for (const sStep& step : steps)
        DIHEDRAL_TRY(step.run().Within(step.name));
    return {};
}

} // namespace

TEST_CASE_METHOD(cOwnDeviceTest, "The device can be lost at any call, and the same resources work on the next one",
                 "[loss][many-devices]") {
    cDriverFaults driver;
    REQUIRE(window.Initialize({.width = side, .height = side, .headless = true}));
    cWorkload workload(window);
    const std::vector<sStep> steps = workload.Steps();
    std::size_t index = 0;
    for (;; ++index) {
        CAPTURE(index);
        driver.Arm(index, index % 2 == 0 ? eFault::DeviceRemoved : eFault::DeviceReset);
        cResult result = Graphics::Initialize(window, QuietSettings());
        if (result)
            result = RunUntilFailure(steps);
        if (!driver.Disarm())
            break;
        CheckFailure(result, eResult::DeviceLost, {"reset"});
        if (Graphics::IsInitialized()) {
            // Nothing is left half done, and nothing waits for the GPU that is gone.
            for (const sStep& step : steps) {
                CAPTURE(step.name);
                if (result = step.run(); !result)
                    CheckFailure(result, eResult::DeviceLost, {"reset"});
            }
            CheckFailure(Graphics::RenderFrame(), eResult::DeviceLost, {"reset"});
            CheckFailure(Graphics::WaitForGpu(), eResult::DeviceLost, {"reset"});
        }
        Graphics::CleanUp();
        CHECK(driver.LeakedObjects() == 0);
    }
    CHECK(index >= 50);
    RunSteps(steps);
}

TEST_CASE_METHOD(cOwnDeviceTest, "A window whose device is lost goes on with either API", "[loss][window]") {
    cDriverFaults driver;
    cWitness witness;
    REQUIRE(window.Initialize({.width = 160, .height = 96}));
    eApi api = TestedApi();
    for (const eFault fault : {eFault::DeviceReset, eFault::DeviceRemoved, eFault::DeviceReset}) {
        CAPTURE(NameOf(api), fault);
        REQUIRE(Graphics::Initialize(window, QuietSettings(api)));
        RunSteps(witness.Steps());
        // With nothing to draw, Direct3D's first call is Present, and OpenGL's makes the fence after the swap.
        driver.Arm(0, fault);
        CheckFailure(Graphics::RenderFrame(), eResult::DeviceLost, {"reset"});
        CHECK(driver.Disarm());
        CheckFailure(Graphics::RenderFrame(), eResult::DeviceLost, {"reset"});
        Graphics::CleanUp();
        api = ApiAfter(api);
    }
    REQUIRE(Graphics::Initialize(window, QuietSettings(api)));
    RunSteps(witness.Steps());
}

TEST_CASE_METHOD(cOwnDeviceTest, "After a loss Initialize waits for the GPU, and says so if it settles for software",
                 "[loss][adapters]") {
    cDriverFaults driver;
    driver.PoseAsGpu();
    REQUIRE(window.Initialize({.width = side, .height = side, .headless = true}));
    const auto loseDevice = [&] {
        REQUIRE(Graphics::Device().adapter == cDriverFaults::posedGpu);
        REQUIRE_FALSE(Graphics::Device().isSoftware);
        driver.Arm(0, eFault::DeviceRemoved);
        cBuffer buffer;
        CheckFailure(buffer.Initialize({.size = 16}), eResult::DeviceLost, {"reset"});
        REQUIRE(driver.Disarm());
        Graphics::CleanUp();
    };
    sGraphicsDescriptor settings = QuietSettings();
    settings.secondsToAwaitGpu = 300;
    const int warningsBefore = log.SoftwareWarnings();
    REQUIRE(Graphics::Initialize(window, settings));
    loseDevice();
    driver.HideGpu(3);
    REQUIRE(Graphics::Initialize(window, settings));
    CHECK(log.SoftwareWarnings() == warningsBefore);
    loseDevice();

    // A GPU that has just come back may fail again. Initialize gets past that until the back end has started.
    for (std::size_t index = 0;; ++index) {
        CAPTURE(index);
        driver.Arm(index, eFault::DeviceRemoved);
        const cResult result = Graphics::Initialize(window, settings);
        REQUIRE(driver.Disarm());
        if (!result) {
            CheckFailure(result, eResult::DeviceLost, {"reset"});
            break;
        }
        loseDevice();
    }
    driver.HideGpu(3);
    REQUIRE(Graphics::Initialize(window, settings));
    loseDevice();

    driver.HideGpu(SIZE_MAX);
    settings.secondsToAwaitGpu = 0.2;
    REQUIRE(Graphics::Initialize(window, settings));
    log.Expect({cDriverFaults::posedGpu, "has not come back"});
    // A machine may have a second GPU.
    CHECK(log.SoftwareWarnings() == warningsBefore + (Graphics::Device().isSoftware ? 1 : 0));

    Graphics::CleanUp();
    driver.HideGpu(0);
    REQUIRE(Graphics::Initialize(window, settings));
    CHECK(Graphics::Device().adapter == cDriverFaults::posedGpu);
}

TEST_CASE_METHOD(cOwnDeviceTest, "A hundred starts, on each API in turn, leak nothing", "[cycles][many-devices]") {
    if (ApiAfter(TestedApi()) == eApi::Direct3D11)
        SKIP("this uses both APIs, and runs with --api d3d");
    cDriverFaults driver;
    REQUIRE(window.Initialize({.width = side, .height = side, .headless = true}));
    constexpr int warmUpCycles = 2;
    std::size_t heapBytes = 0;
    eApi api = TestedApi();
    for (int cycle = 0; cycle < warmUpCycles + 100; ++cycle, api = ApiAfter(api)) {
        CAPTURE(cycle);
        REQUIRE(Graphics::Initialize(window, QuietSettings(api)));
        RunSteps(cWorkload(window).Steps());
        Graphics::CleanUp();
        const std::size_t bytes = LiveHeapBytes();
        heapBytes = cycle < warmUpCycles ? bytes : heapBytes;
        REQUIRE(bytes == heapBytes);
        REQUIRE(driver.LeakedObjects() == 0);
    }
}

} // namespace dihedral::tests
