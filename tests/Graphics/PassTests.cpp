#include "Drivers.h"
#include "Scenes.h"

#include <Shaders/Probe.h>

#include <catch2/generators/catch_generators.hpp>

#include <algorithm>

namespace dihedral::tests {

TEST_CASE_METHOD(cQuadTest, "A viewport and a scissor cover the same pixels in a target and in the window",
                 "[passes]") {
    const auto draw = [&] {
        Graphics::SetViewport(sRectangle{1, 2, 4, 6});
        Fill(everywhere, red);
        Fill(topHalf, green);
        Graphics::SetViewport(sRectangle{12, -4, 8, 8});
        Fill(bottomHalf, yellow);
        Graphics::SetViewport();
        Graphics::SetScissor(sRectangle{7, 9, 3, 5});
        Fill(everywhere, blue);
        Graphics::SetScissor(sRectangle{-3, 14, 5, 1000});
        Fill(everywhere, white);
        Graphics::SetScissor(sRectangle{3, 3, 0, 0});
        Fill(everywhere, white);
    };
    const auto areas = [](const glm::vec4& background) {
        return Rectangles(background, {{{1, 2, 4, 6}, red},
                                       {{1, 2, 4, 3}, green},
                                       {{12, 0, 4, 4}, yellow},
                                       {{7, 9, 3, 5}, blue},
                                       {{0, 14, 2, 2}, white}});
    };
    BindState(cRenderState::Overlay());
    CheckPicture(DrawInto(MakeTarget(), draw), areas(nothing));
    draw();
    CheckPicture(ShowFrame(), areas(black));
    Fill(everywhere, green);
    CheckPicture(ShowFrame(), Plain(green));

    SkipOn(eDriver::Llvmpipe, "llvmpipe's scissor is half a pixel off on multisampled targets");
    CheckPicture(DrawInto(MakeTarget(eFormat::RGBA8, eFormat::None, 4), draw), areas(nothing));
}

TEST_CASE_METHOD(cQuadTest, "A clear ignores the masks and the scissor of the draw before it", "[passes]") {
    const cRenderTarget target = MakeTarget(eFormat::RGBA8, eFormat::Depth32FloatStencil8);
    const auto drawMasked = [&] {
        BindState({.colorMask = 0,
                   .depthWrite = false,
                   .stencil = {.front = {.onPass = eStencilOperation::Zero}, .writeMask = 0}});
        Graphics::SetScissor(sRectangle{1, 1, 2, 2});
        Fill(everywhere, red);
    };
    Graphics::BeginPass({.target = &target});
    drawMasked();
    Graphics::EndPass();
    Graphics::BeginPass({.target = &target, .clearColor = yellow, .clearDepth = 0.25f, .clearStencil = 0xA5});
    Graphics::EndPass();
    CheckPicture(ReadTexture(target.Color()), Plain(yellow));
    CheckPicture(ReadTexture(target.Depth()), Plain({0.25f, 0xA5, 0, 0}));

    drawMasked();
    REQUIRE(Graphics::RenderFrame());
    Graphics::SubmitClear(blue);
    CheckPicture(ShowFrame(), Plain(blue));
}

TEST_CASE_METHOD(cQuadTest, "A pass clears what it is told to, and keeps the rest", "[passes]") {
    const cRenderTarget target = MakeTarget(eFormat::RGBA8, eFormat::Depth32FloatStencil8);
    const auto check = [&](sPassDescriptor pass, const glm::vec4& color, float depth, int stencil) {
        pass.target = &target;
        Graphics::BeginPass(pass);
        Graphics::EndPass();
        CheckPicture(ReadTexture(target.Color()), Plain(color));
        CheckPicture(ReadTexture(target.Depth()), Plain({depth, stencil, 0, 0}), exactly);
    };
    check({.keep = true}, nothing, 1, 0);
    check({.clearColor = red, .clearDepth = 0.5f, .clearStencil = 3}, red, 0.5f, 3);
    check({.keep = true}, red, 0.5f, 3);
    check({.clearColor = blue, .keep = true}, blue, 0.5f, 3);
    check({.clearDepth = 0.25f, .keep = true}, blue, 0.25f, 3);
    check({.clearStencil = 9, .keep = true}, blue, 0.25f, 9);
    check({}, nothing, 1, 0);

    Fill(everywhere, red, 0.25f);
    Graphics::BeginPass({.clearDepth = 1.f});
    Fill(leftHalf, green, 0.5f);
    Graphics::EndPass();
    CheckPicture(ShowFrame(), Rectangles(red, {{leftHalf, green}}));
}

TEST_CASE_METHOD(cQuadTest, "Passes ping-pong between two targets", "[passes]") {
    const std::array targets{MakeTarget(), MakeTarget()};
    DrawInto(targets[0], [&] { Fill({0, 0, 2, 2}, green); });
    for (int pass = 1; pass <= 5; ++pass) {
        Graphics::BeginPass({.target = &targets[pass % 2]});
        BindTexture(targets[1 - pass % 2].Color());
        Fill({2, 1, side, side}, white);
        Graphics::EndPass();
    }
    CheckPicture(ReadTexture(targets[1].Color()), Rectangles(nothing, {{{10, 5, 2, 2}, green}}));
}

TEST_CASE_METHOD(cQuadTest, "Colours that a shader does not write are left alone", "[passes]") {
    const cRenderTarget target =
        MakeTarget({.width = side, .height = side, .colors = std::vector<sAttachment>(8, {eFormat::RGBA8})});
    Graphics::BeginPass({.target = &target, .clearColor = blue});
    Fill(everywhere, red);
    MakeEffect(Shaders::Depth).Bind();
    Fill(everywhere, green);
    Graphics::EndPass();
    for (std::uint32_t index = 0; index < 8; ++index)
        CheckPicture(ReadTexture(target.Color(index)), Plain(index == 0 ? red : blue));
    CHECK_FALSE(target.Color(8).IsInitialized());
    CHECK_FALSE(target.Depth().IsInitialized());
}

TEST_CASE_METHOD(cQuadTest, "A target may have depth alone, in any depth format", "[passes]") {
    for (const eFormat format :
         {eFormat::Depth16, eFormat::Depth32Float, eFormat::Depth32FloatStencil8, eFormat::Depth24Stencil8}) {
        CAPTURE(Describe(format).name);
        const cRenderTarget target = MakeTarget(eFormat::None, format);
        Graphics::BeginPass({.target = &target, .clearStencil = 7});
        MakeEffect(Shaders::Depth).Bind();
        Fill(topHalf, white, 0.5f);
        BindState({});
        Fill({0, 0, 4, 4}, white, 0.25f);
        Graphics::EndPass();
        const Painter depths = Rectangles({1, 7, 0, 0}, {{topHalf, {0.5f, 7, 0, 0}}, {{0, 0, 4, 4}, {0.25f, 7, 0, 0}}});

        // Only red is the same on both APIs.
        BindTexture(target.Depth());
        CheckPicture(DrawInto(MakeTarget(eFormat::R32Float), [&] { quad.Draw(); }), depths, 1.f / 65535);

        if (format == eFormat::Depth24Stencil8) // the last of them
            SkipOn(eDriver::WineD3d, "Wine's Direct3D reads Depth24Stencil8 back in OpenGL's layout");
        CheckPicture(ReadTexture(target.Depth()), depths, 1.f / 65535);
    }
}

TEST_CASE_METHOD(cQuadTest, "Samples are averaged in linear space, for every colour of the target", "[passes]") {
    // Four samples lie two to each side of a pixel's middle.
    const glm::mat4 toMiddleOfColumn4 = Covering({0, 0, 9, 2 * side}, 0, 2 * side);
    const auto halfCovered = [](const glm::vec4& color) {
        return Rectangles(nothing, {{{0, 0, 4, side}, color}, {{4, 0, 1, side}, color / 2.f}});
    };
    for (const eFormat format : {eFormat::RGBA8, eFormat::RGBA8Srgb, eFormat::RGBA16Float}) {
        CAPTURE(Describe(format).name);
        const cRenderTarget target = MakeTarget(format, eFormat::Depth24Stencil8, 4);
        CHECK_FALSE(target.Depth().IsInitialized());
        CheckPicture(DrawInto(target, [&] { quad.Draw(toMiddleOfColumn4); }), halfCovered(white));
        Graphics::BeginPass({.target = &target, .keep = true});
        Fill(everywhere, black, 0.5f);
        Graphics::EndPass();
        CheckPicture(ReadTexture(target.Color()),
                     [&](int x, int y) { return glm::max(halfCovered(white)(x, y), black); });
    }

    const cRenderTarget several = MakeTarget(
        {.width = side, .height = side, .colors = std::vector<sAttachment>(4, {eFormat::RGBA16Float}), .samples = 4});
    MakeEffect(Shaders::Probe).Bind();
    CheckPicture(DrawInto(several, [&] { quad.Draw(); }), Plain(green));
    const float meanSampleNumber = (0 + 1 + 2 + 3) / 4.f;
    CheckPicture(ReadTexture(several.Color(3)), Plain({anyColor.x, 0, 1, meanSampleNumber}));
}

TEST_CASE_METHOD(cQuadTest, "A pass draws into one mip of one layer, face or slice", "[passes]") {
    const auto [type, samples] = GENERATE(table<eTextureType, std::uint32_t>({{eTextureType::Texture2D, 1},
                                                                              {eTextureType::Array, 1},
                                                                              {eTextureType::Cube, 1},
                                                                              {eTextureType::Texture3D, 1},
                                                                              {eTextureType::Array, 4}}));
    CAPTURE(type, samples);
    if (type == eTextureType::Texture3D)
        SkipOn(eDriver::WineD3d, "Wine's Direct3D draws into a 3D texture's first slice, whichever the view names");
    const bool hasDepth = type == eTextureType::Array || type == eTextureType::Texture3D;
    const cTexture texture = MakeTexture({.width = 2 * side,
                                          .height = 2 * side,
                                          .format = eFormat::RGBA8,
                                          .type = type,
                                          .depth = hasDepth ? 6u : 1u,
                                          .mips = 2,
                                          .renderTarget = true});
    const std::uint32_t chosen = type == eTextureType::Texture2D ? 0 : 2;
    const cRenderTarget target =
        MakeTarget({.colors = {{.texture = &texture, .mip = 1, .layer = chosen}}, .samples = samples});
    CHECK(target.Size() == glm::uvec2(side));
    Graphics::BeginPass({.target = &target, .clearColor = blue});
    Fill(topHalf, red);
    Graphics::EndPass();

    for (std::uint32_t mip = 0; mip < 2; ++mip) {
        for (std::uint32_t layer = 0; layer < texture.Shape().Layers(); ++layer) {
            const sImage image = ReadTexture(texture, mip, layer);
            for (std::uint32_t slice = 0; slice < image.shape.depth; ++slice) {
                CAPTURE(mip, layer, slice);
                const bool wasDrawn = mip == 1 && layer + slice == chosen;
                CheckPicture(SliceOf(image, slice), wasDrawn ? Rectangles(blue, {{topHalf, red}}) : Plain(nothing));
            }
        }
    }
}

TEST_CASE_METHOD(cQuadTest, "A pass draws into one layer of a depth array", "[passes]") {
    const cTexture depths = MakeTexture(
        {.width = side, .height = side, .format = eFormat::Depth32Float, .type = eTextureType::Array, .depth = 3});
    const cRenderTarget target = MakeTarget({.depth = {.texture = &depths, .layer = 1}});
    Graphics::BeginPass({.target = &target});
    Fill(everywhere, white, 0.25f);
    Graphics::EndPass();
    for (std::uint32_t layer = 0; layer < 3; ++layer)
        CheckPicture(ReadTexture(depths, 0, layer), Plain(glm::vec4(layer == 1 ? 0.25f : 1)), exactly);
}

TEST_CASE_METHOD(cQuadTest, "Transparent draws keep their order, or are sorted back to front", "[passes]") {
    const bool hasCamera = GENERATE(false, true);
    if (hasCamera)
        Graphics::SubmitCamera(cCamera().SetOrthographic(2, 0, 1));
    const std::array effects{MakeEffect(Shaders::Unlit, cRenderState::Transparent()),
                             MakeEffect(Shaders::Unlit, cRenderState::Transparent())};
    for (const eDrawOrder order : {eDrawOrder::Batched, eDrawOrder::Submission, eDrawOrder::BackToFront}) {
        CAPTURE(hasCamera, order);
        Graphics::BeginPass({.order = order});
        int count = 0;
        for (const auto& [depth, color] : {std::pair{0.2f, red}, {0.8f, green}, {0.5f, blue}}) {
            effects[count++ % 2].Bind();
            Fill(everywhere, {glm::vec3(color), 0.5f}, hasCamera ? -depth : depth);
        }
        Graphics::EndPass();
        const bool isSorted = order == eDrawOrder::BackToFront;
        CheckPicture(ShowFrame(), Plain(isSorted ? glm::vec4(0.5, 0.125, 0.25, 1) : glm::vec4(0.125, 0.25, 0.5, 1)),
                     2 * oneStep);
    }
}

TEST_CASE_METHOD(cQuadTest, "Frames follow a headless window's size, through 0x0 too", "[passes]") {
    BindTexture(MakeQuarters());
    for (const glm::uvec2 size : {glm::uvec2(34, 6), glm::uvec2(2, 50), glm::uvec2(side)}) {
        REQUIRE(window.SetSize(size.x, size.y));
        window.SetMinimized(true);
        CHECK(window.Size() == glm::uvec2(0));
        quad.Draw();
        CheckPicture(DrawInto(MakeTarget(), [&] { quad.Draw(); }), Quarters());
        sImage none;
        CheckFailure(Graphics::ReadFrame(none), eResult::InvalidState, {"no frame to read"});
        window.SetMinimized(false);

        quad.Draw();
        const sImage frame = ShowFrame();
        CHECK(frame.shape == sImageShape{size.x, size.y});
        CheckPicture(frame, Quarters(static_cast<int>(size.x), static_cast<int>(size.y)));
    }
}

TEST_CASE_METHOD(cQuadTest, "Each pass has a GPU time while timing is on", "[passes]") {
    const cRenderTarget target = MakeTarget();
    const auto drawFrame = [&] {
        Graphics::BeginPass({.name = "Shadows", .target = &target});
        quad.Draw();
        Graphics::EndPass();
        Fill(leftHalf, red);
        Graphics::SetScissor(topHalf);
        Fill(rightHalf, red);
        REQUIRE(Graphics::RenderFrame());
        REQUIRE(Graphics::WaitForGpu());
    };
    drawFrame();
    CHECK(Graphics::PassTimes().empty());
    Graphics::SetGpuTiming(true);
    const cClock clock;
    while (Graphics::PassTimes().empty() && clock.Seconds() < patience)
        drawFrame();
    const std::span<const sPassTime> times = Graphics::PassTimes();
    REQUIRE(times.size() == 2);
    CHECK(times[0].name == "Shadows");
    CHECK(times[1].name == "Window");
    CHECK(std::min(times[0].seconds, times[1].seconds) >= 0);
    CHECK(times[0].seconds + times[1].seconds <= clock.Seconds());
    Graphics::SetGpuTiming(false);
    drawFrame();
    CHECK(Graphics::PassTimes().empty());
}

} // namespace dihedral::tests
