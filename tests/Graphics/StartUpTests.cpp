#include "Scenes.h"

namespace dihedral::tests {
namespace {

sGraphicsDescriptor SettingsFor(eApi api) {
    sGraphicsDescriptor settings = TestSettings();
    settings.api = api;
    return settings;
}

void CheckDrawsWith(eApi api) {
    CHECK(Graphics::Device().api == api);
    BindTexture(MakeQuarters());
    MakeMesh().Draw();
    const sImage frame = ShowFrame();
    CheckPicture(frame, Quarters(static_cast<int>(frame.shape.width), static_cast<int>(frame.shape.height)));
}

} // namespace

TEST_CASE_METHOD(cOwnDeviceTest, "The default API is Direct3D where the build has it", "[start-up]") {
    Start(SettingsFor(eApi::Default));
    const bool hasDirect3D = std::string_view(DIHEDRAL_FIRST_API) == "d3d";
    CheckDrawsWith(hasDirect3D ? eApi::Direct3D11 : eApi::OpenGL);
    Graphics::CleanUp();
    if (!hasDirect3D)
        CheckFailure(Graphics::Initialize(window, SettingsFor(eApi::Direct3D11)), eResult::Unsupported,
                     {"Direct3D 11", "this build"});
}

TEST_CASE_METHOD(cOwnDeviceTest, "The window may have no depth, and refuses what it cannot have", "[start-up]") {
    REQUIRE(window.Initialize({.width = side, .height = side, .headless = true}));
    sGraphicsDescriptor settings = TestSettings();
    settings.samples = 3;
    CheckFailure(Graphics::Initialize(window, settings), eResult::Unsupported, {"Window", "3 samples"});
    CHECK_FALSE(Graphics::IsInitialized());

    settings.samples = 1;
    settings.depthFormat = eFormat::None;
    REQUIRE(Graphics::Initialize(window, settings));
    const std::array meshes{MakeMesh(), MakeMesh()};
    BindState({});
    meshes[0].Draw(Covering(everywhere, 0.1f), red);
    meshes[1].Draw(Covering(leftHalf, 0.2f), green);
    meshes[0].Draw(Covering(topHalf, 0.3f), blue);
    CheckPicture(ShowFrame(), Rectangles(red, {{leftHalf, green}, {topHalf, blue}}));
}

TEST_CASE_METHOD(cOwnDeviceTest, "A latency or a wait out of range is refused", "[start-up]") {
    REQUIRE(window.Initialize({.width = side, .height = side, .headless = true}));
    CheckFailure(Graphics::Initialize(window, {.frameLatency = 0}), eResult::InvalidArgument, {"frameLatency is 0"});
    CheckFailure(Graphics::Initialize(window, {.frameLatency = 4}), eResult::InvalidArgument, {"is 4", "1 to 3"});
    CheckFailure(Graphics::Initialize(window, {.secondsToAwaitGpu = -1}), eResult::InvalidArgument,
                 {"secondsToAwaitGpu is -1"});
}

// ctest runs each of the rest alone, with a driver that the environment has disabled or aged.

TEST_CASE_METHOD(cOwnDeviceTest, "Without Direct3D, only the default API falls back", "[.no-direct3d]") {
    REQUIRE(window.Initialize({.width = 160, .height = 96}));
    CheckFailure(Graphics::Initialize(window, SettingsFor(eApi::Direct3D11)), eResult::Unsupported,
                 {"Direct3D 11 is not available", "d3d11.dll"});
    REQUIRE_FALSE(Graphics::IsInitialized());
    REQUIRE(Graphics::Initialize(window, SettingsFor(eApi::Default)));
    log.Expect({"Direct3D 11 is not available", "d3d11.dll", "using OpenGL"});
    CheckDrawsWith(eApi::OpenGL);
}

TEST_CASE_METHOD(cOwnDeviceTest, "Too old a driver is named as the cause", "[.old-driver]") {
    for (const bool isHeadless : {true, false}) {
        REQUIRE(window.Initialize({.headless = isHeadless}));
        CheckFailure(Graphics::Initialize(window, TestSettings()), eResult::Unsupported,
                     {NameOf(TestedApi()), "too old", TestedApi() == eApi::OpenGL ? "4.5" : "11_0"});
        CHECK_FALSE(Graphics::IsInitialized());
    }
}

} // namespace dihedral::tests
