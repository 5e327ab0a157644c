#include "cRecordedTest.h"

#include <Shaders/Sum.h>

#include <functional>

namespace dihedral::tests {

TEST_CASE_METHOD(cRecordedTest, "A change sends the waiting draws first, and setting the same value again does not") {
    const cMaterial material = MakeMaterial();
    const cMesh quad = MakeMesh();
    const cTexture texture = MakeTexture("Bricks");
    cBuffer buffer;
    REQUIRE(buffer.Initialize({.size = 4}));
    const std::pair<const char*, std::function<void()>> changes[]{
        {"camera",
         [] {
             Graphics::SubmitCamera(glm::translate(glm::mat4(1), {0.1f, 0, 0}), glm::mat4(1));
         }},
        {"time", [] { Graphics::SubmitTime(3); }},
        {"clear",
         [] {
             Graphics::SubmitClear({1, 0, 0, 1});
         }},
        {"constants", [] { Graphics::SubmitConstants(Shaders::LitLighting{}); }},
        {"texture", [&] { Graphics::SubmitTexture("baseColorMap", texture); }},
        {"buffer", [&] { Graphics::SubmitBuffer("Bones", buffer); }},
        {"viewport",
         [] {
             Graphics::SetViewport(sRectangle{0, 0, 8, 8});
         }},
        {"scissor",
         [] {
             Graphics::SetScissor(sRectangle{0, 0, 4, 4});
         }},
        {"batching", [] { Graphics::SetBatching(false); }},
    };
    for (const auto& [name, change] : changes) {
        INFO(name);
        StartAfresh();
        Draw(material, quad, 1);
        change();
        CHECK(recording.draws.size() == 1);
        Draw(material, quad, 2);
        change();
        CHECK(recording.draws.size() == 1);
        REQUIRE(Graphics::RenderFrame());
        CHECK(recording.draws.size() == 2);
    }
}

TEST_CASE_METHOD(cRecordedTest, "Updates and dispatches reach the back end in the game's order") {
    const cMaterial material = MakeMaterial();
    const cMesh quad = MakeMesh();
    cTexture texture = MakeTexture("Bricks");
    cBuffer buffer;
    REQUIRE(buffer.Initialize({.name = "Bones", .size = 4}));
    cMaterial sum = MakeMaterial({}, Shaders::Sum);
    REQUIRE(sum.SetBuffer("Output", buffer));
    const std::array<std::uint32_t, 1> word{};
    StartAfresh();

    Draw(material, quad, 1);
    REQUIRE(texture.Update(word));
    Draw(material, quad, 2);
    REQUIRE(buffer.Update(word));
    Draw(material, quad, 3);
    Graphics::Dispatch(sum, 1);
    Draw(material, quad, 4);
    REQUIRE(Graphics::WaitForGpu());
    CHECK(CallsOf({"Draw", "Write B", "Dispatch", "Wait"}) ==
          Calls{"Draw", "Write Bricks", "Draw", "Write Bones", "Draw", "Dispatch", "Draw", "WaitUntilIdle"});
}

TEST_CASE_METHOD(cRecordedTest, "Making resources and changing meshes sends no draw, and growth waits for nothing") {
    const cMaterial material = MakeMaterial();
    cMesh cube = MakeMesh(GeometryFactory::GenerateCube());
    Draw(material, cube, 1);
    const cTexture texture = MakeTexture("Bricks");
    REQUIRE(cube.Update(GeometryFactory::GenerateSphere(100, 100)));
    CHECK(CallsOf({"Draw", "Copy Mesh vertices", "Wait"}) == Calls{"Copy Mesh vertices"});
    REQUIRE(Graphics::RenderFrame());
    REQUIRE(recording.draws.size() == 1);
    CHECK(recording.draws[0].commands[0].indexCount == 36);
}

TEST_CASE_METHOD(cRecordedTest, "A frame keeps its size, the next follows the window, and an empty one is not shown") {
    const cMaterial material = MakeMaterial();
    const cMesh quad = MakeMesh();
    const auto showFrame = [&](glm::uvec2 sizeMeanwhile) {
        StartAfresh();
        Draw(material, quad, 1);
        surface.knownSize = sizeMeanwhile;
        REQUIRE(Graphics::RenderFrame());
        return CallsOf({"SetViewport", "Present", "EndFrame"});
    };
    CHECK(showFrame({32, 8}) == Calls{"SetViewport 16x16", "Present Window colour 0", "EndFrame"});
    CHECK(showFrame({0, 0}) == Calls{"SetViewport 32x8", "Present Window colour 0", "EndFrame"});
    CHECK(showFrame({0, 0}) == Calls{"EndFrame"});
}

TEST_CASE_METHOD(cRecordedTest,
                 "A multisampled pass is cleared once and resolved once, however often it is interrupted") {
    cRenderTarget target;
    REQUIRE(target.Initialize({.name = "Mirror", .width = 4, .height = 4, .colors = {{eFormat::RGBA8}}, .samples = 4}));
    const cMaterial material = MakeMaterial();
    const cMesh quad = MakeMesh();
    StartAfresh();
    Graphics::BeginPass({.target = &target});
    Draw(material, quad, 1);
    Graphics::SubmitTime(1);
    Draw(material, quad, 2);
    Graphics::EndPass();
    CHECK(CallsOf({"Clear", "Draw", "Resolve"}) == Calls{"Clear Mirror", "Draw", "Draw", "Resolve"});
}

} // namespace dihedral::tests
