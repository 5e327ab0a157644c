#include "Drivers.h"
#include "Scenes.h"

#include <Shaders/Clipped.h>
#include <Shaders/ScreenTwoColors.h>
#include <Shaders/ScreenTwoSources.h>
#include <Shaders/ScreenWrites.h>
#include <Shaders/Sliced.h>

#include <catch2/generators/catch_generators.hpp>

namespace dihedral::tests {

TEST_CASE_METHOD(cQuadTest, "Clamped depth draws what lies past the near and far planes", "[outputs]") {
    const cRenderTarget target = MakeTarget(eFormat::RGBA8, eFormat::Depth32Float);
    const bool isRetained = GENERATE(false, true);
    for (const bool clamps : {true, false}) {
        const cMaterial material =
            MakeMaterial(Shaders::Unlit, {.depthTest = eCompare::LessEqual, .depthClamp = clamps});
        const std::array<sDraw, 3> draws{
            {{Covering(leftHalf, -5), red}, {Covering(rightHalf, 5), green}, {Covering({9 * side, 0, 1, 1})}}};
        cRetainedList list;
        REQUIRE(list.Initialize());
        const sImage picture = DrawInto(target, [&] {
            material.Bind();
            for (const sDraw& draw : draws) {
                if (isRetained)
                    REQUIRE(list.Add(material, quad, draw));
                else
                    quad.Draw(draw.transform, draw.color);
            }
            list.Draw();
        });
        CheckPicture(picture, clamps ? Rectangles(red, {{rightHalf, green}}) : Plain(nothing));
        CheckPicture(ReadTexture(target.Depth()), Rectangles(white, {{leftHalf, clamps ? nothing : white}}), exactly);
        if (!isRetained)
            CHECK(Graphics::Statistics().culledObjects == (clamps ? 1 : 3));
    }
}

TEST_CASE_METHOD(cQuadTest, "A decal leaves alone the colour that it has no output for", "[outputs]") {
    const eFormat second = GENERATE(eFormat::RGBA8, eFormat::RGBA16Float);
    const sBlend blend = GENERATE(sBlend{}, sBlend::Alpha());
    const std::uint8_t mask = GENERATE(ColorMask::all, std::uint8_t{ColorMask::all - ColorMask::alpha});
    CAPTURE(Describe(second).name, blend.IsEnabled(), int{mask});
    const cRenderTarget target =
        MakeTarget({.width = side, .height = side, .colors = {{eFormat::RGBA8Srgb}, {second}}});
    Graphics::BeginPass({.target = &target, .clearColor = blue});
    BindState({.blend = blend, .colorMask = mask});
    Fill(leftHalf, red);
    Graphics::EndPass();
    CheckPicture(ReadTexture(target.Color(0)), Rectangles(blue, {{leftHalf, red}}));
    CheckPicture(ReadTexture(target.Color(1)), Plain(blue));
}

TEST_CASE_METHOD(cQuadTest, "Clip distances cut the draws of their own shader alone", "[outputs]") {
    MakeEffect(Shaders::Clipped).Bind();
    Fill(leftHalf, white);
    Fill(rightHalf, white);
    BindState({});
    Fill({0, 12, 4, 4}, red);
    CheckPicture(ShowFrame(), Rectangles(black, {{{side / 2, 0, side / 2, side / 2}, white}, {{0, 12, 4, 4}, red}}));
    CHECK(Graphics::Statistics().drawCalls == 2);
}

TEST_CASE_METHOD(cGraphicsTest, "gl_PrimitiveID counts from 0 in each object of a batch", "[outputs]") {
    SkipOn(eDriver::WineD3d, "Wine's Direct3D gives 0 as SV_PrimitiveID");
    std::vector<cMesh> meshes;
    MakeEffect(Shaders::Sliced, {.cull = eCull::None}).Bind();
    // Each triangle covers one pixel of a row.
    sMeshData row;
    for (int x = 0; x < side; ++x) {
        for (const glm::vec2 corner : {glm::vec2(-0.05f, -0.05f), glm::vec2(0.05f, -0.05f), glm::vec2(0, 0.05f)}) {
            row.indices.push_back(static_cast<std::uint32_t>(row.vertices.size()));
            row.vertices.push_back({{CentreOf(x, 0) + corner, 0}});
        }
    }
    meshes.reserve(4);
    for (int mesh = 0; mesh < 4; ++mesh)
        meshes.push_back(MakeMesh(row));
    const sImage picture = DrawInto(MakeTarget(eFormat::RGBA32Float), [&] {
        for (int y = 0; y < side; ++y)
            meshes[y / 4].Draw(Covering({0, y, side, side}));
    });
    CheckPicture(
        picture, [](int x, int) { return glm::vec4(x, 1, 0, 1); }, exactly);
    CHECK(Graphics::Statistics().batches == 1);
}

TEST_CASE_METHOD(cGraphicsTest, "Each colour of a target has its own blending and mask", "[outputs]") {
    const cRenderTarget target =
        MakeTarget({.width = side, .height = side, .colors = {{eFormat::RGBA8}, {eFormat::RGBA8}}});
    cRenderState state = cRenderState::Overlay(sBlend::Multiply());
    state.colors[1] = {{.color = {eBlendFactor::One, eBlendFactor::One}}, ColorMask::red};
    Graphics::DrawFullScreen(MakeMaterial(Shaders::ScreenTwoColors, state),
                             {.target = &target, .clearColor = glm::vec4(0.5f)});
    REQUIRE(Graphics::RenderFrame());
    CheckPicture(ReadTexture(target.Color(0)), Plain({0.125f, 0.125f, 0.125f, 0.5f}));
    CheckPicture(ReadTexture(target.Color(1)), Plain({0.75f, 0.5f, 0.5f, 0.5f}));
    state.colors[2] = {{.constant = red}};
    CheckFailure(state.Validate(), Checks::renderState.code, {"colour 2", "constant"});
}

TEST_CASE_METHOD(cGraphicsTest, "Blending reads a second source", "[outputs]") {
    const cRenderState state = cRenderState::Overlay(
        {{eBlendFactor::One, eBlendFactor::SecondColor}, {eBlendFactor::Zero, eBlendFactor::OneMinusSecondAlpha}});
    const cRenderTarget target = MakeTarget();
    const cMaterial material = MakeMaterial(Shaders::ScreenTwoSources, state);
    Graphics::DrawFullScreen(material, {.target = &target, .clearColor = glm::vec4(0.5f)});
    REQUIRE(Graphics::RenderFrame());
    CheckPicture(ReadTexture(target.Color()), Plain({0.5f, 0.5f, 0.5f, 0.375f}));

    const cRenderTarget two =
        MakeTarget({.width = side, .height = side, .colors = {{eFormat::RGBA8}, {eFormat::RGBA8}}});
    Graphics::DrawFullScreen(MakeMaterial(Shaders::ScreenTwoColors, cRenderState::Overlay()), {.target = &two});
    REQUIRE(Graphics::RenderFrame());
    CheckPicture(ReadTexture(two.Color(1)), Plain(glm::vec4(0.25f)));
    Graphics::DrawFullScreen(material, {.target = &two});
    CheckFailure(Graphics::RenderFrame(), Checks::outputMismatch.code, {"second source"});
    Graphics::DrawFullScreen(MakeMaterial(Shaders::Unlit, state));
    CheckFailure(Graphics::RenderFrame(), Checks::outputMismatch.code, {"index = 1"});
}

TEST_CASE_METHOD(cQuadTest, "A material changes its stencil reference between draws", "[outputs]") {
    cMaterial tag =
        MakeMaterial(Shaders::Unlit, {.colorMask = 0, .stencil = {.front = {.onPass = eStencilOperation::Replace}}});
    cMaterial test =
        MakeMaterial(Shaders::Unlit, {.depthTest = eCompare::Always, .stencil = {.front = {eCompare::Equal}}});
    tag.Bind();
    for (int x = 0; x < side; ++x) {
        REQUIRE(tag.SetStencilReference(static_cast<std::uint8_t>(1 + x % 2)));
        Fill({x, 0, 1, side}, white);
    }
    test.Bind();
    for (const std::uint8_t reference : {std::uint8_t{1}, std::uint8_t{2}}) {
        REQUIRE(test.SetStencilReference(reference));
        Fill(everywhere, reference == 1 ? red : green);
    }
    CheckPicture(ShowFrame(), [](int x, int) { return x % 2 == 0 ? red : green; });
    CHECK(Graphics::Statistics().batches == 4);
    CheckFailure(MakeMaterial().SetStencilReference(1), Checks::renderState.code, {"does not use the stencil"});
}

TEST_CASE_METHOD(cQuadTest, "The fragment stage writes buffers and images, which later draws read", "[outputs]") {
    const cBuffer words = MakeBuffer({.size = std::size_t{4} * side * side});
    const cTexture picture = MakeTexture({.width = side, .height = side, .format = eFormat::RGBA8, .storage = true});
    cMaterial writer = MakeMaterial(Shaders::ScreenWrites, cRenderState::Overlay());
    REQUIRE(writer.SetBuffer("Words", words));
    REQUIRE(writer.SetImage("picture", picture));
    for (std::uint32_t frame = 1; frame < 3; ++frame) {
        Graphics::DrawFullScreen(writer);
        BindTexture(picture);
        Fill(everywhere, white, 0.5f);
        // The first two words are 6 indices and 1 instance for each frame so far.
        BindState({});
        quad.DrawIndirect(words, 0, {Covering({0, 0, 1, 1}), red});
        CheckPicture(ShowFrame(), [](int x, int y) {
            return x + y == 0 ? red
                              : glm::vec4(glm::round((glm::vec2(y, x) + 0.5f) / float{side} * 255.0f) / 255.0f, 0, 1);
        });
        CHECK(ReadWords<2>(words, std::size_t{4} * side) == std::array{6 * frame, frame});
    }
    const cRenderTarget full =
        MakeTarget({.width = side, .height = side, .colors = std::vector<sAttachment>(7, {eFormat::RGBA8})});
    Graphics::DrawFullScreen(writer, {.target = &full});
    CheckFailure(Graphics::RenderFrame(), Checks::limit.code, {"7 colours"});
}

TEST_CASE_METHOD(cQuadTest, "A query counts the samples that pass, frame after frame", "[outputs]") {
    cQuery query;
    REQUIRE(query.Initialize("Sun"));
    CHECK_FALSE(query.Samples());
    BindState({});
    for (int rows = 1; rows < 10; ++rows) {
        Fill(leftHalf, red, 0.25f);
        query.Begin();
        for (int y = 0; y < rows; ++y)
            Fill({0, y, side, 1}, green, 0.5f);
        query.End();
        Fill(everywhere, blue, 0.75f);
        REQUIRE(Graphics::RenderFrame());
        CHECK(Graphics::Statistics().batches == 3);
        // Most rounds do not wait, so several counts are under way.
        if (rows == 1 || rows == 9) {
            const cClock clock;
            while (query.Samples() != rows * side / 2u)
                REQUIRE(clock.Seconds() < patience);
        }
    }
    query.Begin();
    CheckFailure(Graphics::RenderFrame(), Checks::unbalanced.code, {"Sun", "must end"});
    query.End();
    CheckFailure(Graphics::RenderFrame(), Checks::unbalanced.code, {"has not begun"});
    query.Begin();
    query.Begin();
    query.End();
    CheckFailure(Graphics::RenderFrame(), Checks::unbalanced.code, {"cannot begin"});
}

} // namespace dihedral::tests
