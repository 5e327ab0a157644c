#include "cRecordedTest.h"

namespace dihedral::tests {

TEST_CASE_METHOD(cRecordedTest, "A change of material binds only what differs") {
    const cTexture bricks = MakeTexture("Bricks");
    const cTexture moss = MakeTexture("Moss");
    std::array materials{MakeMaterial(), MakeMaterial(), MakeMaterial()};
    REQUIRE(materials[0].SetTexture("baseColorMap", bricks));
    REQUIRE(materials[1].SetTexture("baseColorMap", moss));
    REQUIRE(materials[2].SetTexture("baseColorMap", moss, {.wrap = eWrap::Clamp}));
    const cMesh quad = MakeMesh();
    for (const cMaterial& material : materials)
        Draw(material, quad, 1);
    REQUIRE(Graphics::RenderFrame());
    CHECK(CallsOf({"BindPipeline", "BindGeometry", "BindTexture", "BindSampler", "Draw"}) ==
          Calls{"BindPipeline", "BindTexture Bricks", "BindSampler", "BindGeometry", "Draw", "BindTexture Moss", "Draw",
                "BindSampler", "Draw"});
    // The View block once, and the default Material block of each of the three effects, all from one upload.
    CHECK(CallsOf({"BindConstants"}).size() == 4);
    CHECK(CallsOf({"Map Constants"}).size() == 1);
}

TEST_CASE_METHOD(cRecordedTest, "Effects that differ only in their stencil reference share a pipeline") {
    const sStencilFace tag{.onPass = eStencilOperation::Replace};
    const cMaterial one = MakeMaterial({.stencil = {.front = tag, .reference = 1}});
    const cMaterial two = MakeMaterial({.stencil = {.front = tag, .reference = 2}});
    const cMesh quad = MakeMesh();
    Draw(one, quad, 1);
    Draw(two, quad, 2);
    REQUIRE(Graphics::RenderFrame());
    CHECK(recording.pipelinesMade == 1);
    CHECK(CallsOf({"BindPipeline", "SetStencil", "Draw"}) ==
          Calls{"BindPipeline", "SetStencilReference 1", "Draw", "SetStencilReference 2", "Draw"});
}

TEST_CASE_METHOD(cRecordedTest, "A pipeline arrives with its target's formats, and with nothing left to decide") {
    cRenderTarget target;
    REQUIRE(
        target.Initialize({.width = 4, .height = 4, .colors = {{eFormat::RGBA8}, {eFormat::R16Float}}, .samples = 4}));
    cRenderState state = cRenderState::Overlay();
    state.colorMask = ColorMask::red;
    state.alphaToCoverage = true;
    const cMaterial overlay = MakeMaterial(state);
    const cMaterial solid = MakeMaterial();
    const cMesh quad = MakeMesh();
    for (int frame = 0; frame < 2; ++frame) {
        Graphics::BeginPass({.target = &target});
        Draw(overlay, quad, 1);
        Graphics::EndPass();
        Draw(overlay, quad, 2);
        Draw(solid, quad, 3, glm::scale(glm::mat4(1), {-1, 1, 1}));
        REQUIRE(Graphics::RenderFrame());
    }
    CHECK(recording.pipelinesMade == 3);
    REQUIRE(recording.draws.size() == 6);

    const Internal::sPipelineSpecification& inTarget = recording.draws[0].pipeline;
    CHECK(inTarget.targets == Internal::sTargetFormats{{eFormat::RGBA8, eFormat::R16Float}, eFormat::None, 4});
    CHECK(inTarget.state.colorMasks == std::array<std::uint8_t, 8>{ColorMask::red});
    CHECK(inTarget.state.alphaToCoverage);
    CHECK_FALSE(inTarget.state.isDepthEnabled);
    CHECK_FALSE(inTarget.state.isMirrored);
    CHECK_FALSE(recording.draws[1].pipeline.state.alphaToCoverage);
    CHECK(recording.draws[2].pipeline.state.isDepthEnabled);
    CHECK(recording.draws[2].pipeline.state.isMirrored);
}

TEST_CASE_METHOD(cRecordedTest, "Indirect arguments are all in place before the pass begins") {
    const cMaterial material = MakeMaterial();
    const cMesh quad = MakeMesh();
    cBuffer counts;
    REQUIRE(counts.Initialize({.size = 2 * sizeof(sIndirectDraw)}));
    material.Bind();
    quad.DrawIndirect(counts);
    quad.DrawIndirect(counts, sizeof(sIndirectDraw));
    REQUIRE(Graphics::RenderFrame());
    CHECK(CallsOf({"Copy", "Dispatch", "BeginPass", "Draw"}) ==
          Calls{"Copy Unchecked arguments", "Copy Unchecked arguments", "Dispatch", "Copy Indirect arguments",
                "BeginPass Window", "DrawIndirect 0", "DrawIndirect 32"});
}

} // namespace dihedral::tests
