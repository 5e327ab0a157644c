#include "Scenes.h"

#include <Shaders/SampleArray.h>
#include <Shaders/SampleVolume.h>
#include <Shaders/Screen.h>
#include <Shaders/ScreenCubes.h>
#include <Shaders/ScreenSamples.h>

#include <catch2/generators/catch_generators.hpp>

namespace dihedral::tests {
namespace {

cMaterial MakeShowing(const cTexture& texture, const sSampler& sampler = {.filter = eFilter::Nearest},
                      const sTextureView& view = {}, const cShader& shader = Shaders::Screen) {
    cMaterial material = MakeMaterial(shader, cRenderState::Overlay());
    REQUIRE(material.SetTexture("source", texture, sampler, view));
    return material;
}

sImage Show(const cMaterial& material) {
    Graphics::DrawFullScreen(material);
    return ShowFrame();
}

// Mips of 16, 8 and 4 pixels: red, green and blue.
cTexture MakeStriped() {
    std::vector<glm::vec4> pixels(256, red);
    pixels.insert(pixels.end(), 64, green);
    pixels.insert(pixels.end(), 16, blue);
    return MakeTexture({.width = side,
                        .height = side,
                        .format = eFormat::RGBA32Float,
                        .mips = 3,
                        .pixels = pixels,
                        .renderTarget = true});
}

} // namespace

TEST_CASE_METHOD(cQuadTest, "A full-screen pass takes one call, and leaves what is bound alone", "[views]") {
    const cRenderTarget target = MakeTarget();
    BindState({});
    Graphics::DrawFullScreen(MakeShowing(MakeQuarters()), {.target = &target});
    Fill(leftHalf, green);
    CheckPicture(ShowFrame(), Rectangles(black, {{leftHalf, green}}));
    CheckPicture(ReadTexture(target.Color()), Quarters());
    cMaterial unlit = MakeMaterial();
    REQUIRE(unlit.SetTexture("baseColorMap", MakeQuarters(), {.filter = eFilter::Nearest}));
    CheckPicture(Show(unlit), Quarters());
}

TEST_CASE_METHOD(cGraphicsTest, "A view, a bias and a range each choose the mip", "[views]") {
    const cTexture texture = MakeStriped();
    CheckPicture(Show(MakeShowing(texture, {})), Plain(red));
    CheckPicture(Show(MakeShowing(texture, {}, {.mip = 1})), Plain(green));
    CheckPicture(Show(MakeShowing(texture, {.mipBias = 2})), Plain(blue));
    CheckPicture(Show(MakeShowing(texture, {.mipBias = 2}, {.mips = 2})), Plain(green));
    CheckPicture(Show(MakeShowing(texture, {.firstMip = 1})), Plain(green));
    CheckPicture(Show(MakeShowing(texture, {.mipBias = 2, .lastMip = 1})), Plain(green));
    cMaterial material = MakeShowing(texture);
    CheckFailure(material.SetTexture("source", texture, {}, {.mip = 2, .mips = 2}), Checks::textureRange.code,
                 {"3 mips"});
    CheckFailure(material.SetTexture("source", texture, {.firstMip = 2, .lastMip = 1}), Checks::sampler.code,
                 {"from 2 to 1"});
}

TEST_CASE_METHOD(cGraphicsTest, "A pass samples one mip or layer while it draws into another", "[views]") {
    cTexture chain = MakeStriped();
    for (std::uint32_t mip = 1; mip < 3; ++mip) {
        const cRenderTarget target = MakeTarget({.colors = {{.texture = &chain, .mip = mip}}});
        Graphics::DrawFullScreen(MakeShowing(chain, {}, {.mip = mip - 1, .mips = 1}), {.target = &target});
        REQUIRE(Graphics::RenderFrame());
        Graphics::DrawFullScreen(MakeShowing(chain, {}, {.mip = mip - 1}), {.target = &target, .keep = true});
        CheckFailure(Graphics::RenderFrame(), Checks::targetInUse.code, {"sTextureView"});
    }
    CheckPicture(ReadTexture(chain, 2), Plain(red));

    const eTextureType type = GENERATE(eTextureType::Array, eTextureType::Cube);
    cTexture layers = MakeTexture({.width = 1,
                                   .height = 1,
                                   .format = eFormat::RGBA32Float,
                                   .type = type,
                                   .depth = type == eTextureType::Cube ? 1u : 6u,
                                   .renderTarget = true});
    REQUIRE(layers.Update(yellow, {.layer = 4}));
    cMaterial material = MakeShowing(layers, {}, {.layer = 4, .layers = 1}, Shaders::SampleArray);
    REQUIRE(material.SetConstants(Shaders::SampleArrayMaterial{}));
    const cRenderTarget target = MakeTarget({.colors = {{.texture = &layers, .layer = 5}}});
    Graphics::DrawFullScreen(material, {.target = &target});
    REQUIRE(Graphics::RenderFrame());
    CheckPicture(ReadTexture(layers, 0, 5), Plain(yellow));
}

TEST_CASE_METHOD(cQuadTest, "Read-only depth is tested against and sampled at once", "[views]") {
    const eFormat format = GENERATE(eFormat::Depth32Float, eFormat::Depth24Stencil8);
    const cRenderTarget scene = MakeTarget(eFormat::None, format);
    const cRenderTarget target =
        MakeTarget({.colors = {{eFormat::R32Float}}, .depth = {.texture = &scene.Depth()}, .readOnlyDepth = true});
    cMaterial material = MakeMaterial(Shaders::Unlit, {.depthTest = eCompare::Greater, .depthWrite = false});
    REQUIRE(material.SetTexture("baseColorMap", scene.Depth(), {.filter = eFilter::Nearest}));
    for (const float depth : {0.25f, 0.125f}) {
        Graphics::BeginPass({.target = &scene});
        BindState({});
        Fill(leftHalf, white, depth);
        Graphics::EndPass();
        material.Bind();
        CheckPicture(DrawInto(target, [&] { Fill(everywhere, white, 0.5f); }),
                     Rectangles(nothing, {{leftHalf, glm::vec4(depth)}}), 1e-5f);
    }
    Graphics::DrawFullScreen(MakeMaterial(), {.target = &target});
    CheckFailure(Graphics::RenderFrame(), Checks::outputMismatch.code, {"writes the depth", "read-only"});
    Graphics::DrawFullScreen(material, {.target = &target, .clearDepth = 1});
    CheckFailure(Graphics::RenderFrame(), Checks::clearValue.code, {"read-only"});
    CheckFailure(cRenderTarget().Initialize({.width = 1, .height = 1, .depth = {format}, .readOnlyDepth = true}),
                 Checks::attachment.code, {"attached texture"});
}

TEST_CASE_METHOD(cQuadTest, "Multisampled depth is resolved, read and shared", "[views]") {
    const cTexture attached = MakeTexture({.width = side, .height = side, .format = eFormat::Depth32Float});
    const bool isAttached = GENERATE(false, true);
    const cRenderTarget scene = MakeTarget({.width = side,
                                            .height = side,
                                            .colors = {{eFormat::RGBA8}},
                                            .depth = {eFormat::Depth32Float, isAttached ? &attached : nullptr},
                                            .samples = 4,
                                            .resolveDepth = !isAttached});
    const cRenderTarget floats = MakeTarget(eFormat::R32Float);
    for (const float depth : {0.25f, 0.5f}) {
        BindState({});
        // The edge halves the ninth column.
        DrawInto(scene, [&] { quad.Draw(Covering({0, 0, side + 1, 2 * side}, depth, 2 * side), green); });
        const auto columns = [](float inside, float edge, float outside) {
            return [=](int x, int) {
                return x == side / 2 && edge < 0 ? anyColor
                                                 : glm::vec4(x < side / 2    ? inside
                                                             : x == side / 2 ? edge
                                                                             : outside);
            };
        };
        CheckPicture(ReadTexture(scene.Depth()), columns(depth, -1, 1), exactly);
        const cMaterial mean = MakeShowing(scene.DepthSamples(), {}, {}, Shaders::ScreenSamples);
        CheckPicture(DrawInto(floats, [&] { Graphics::DrawFullScreen(mean); }), columns(depth, (depth + 1) / 2, 1),
                     exactly);
    }
    const cRenderTarget sharing = MakeTarget({.colors = {{eFormat::RGBA8}},
                                              .depth = {.texture = &scene.DepthSamples()},
                                              .samples = 4,
                                              .readOnlyDepth = true});
    BindState({.depthWrite = false});
    CheckPicture(DrawInto(sharing, [&] { Fill(everywhere, white, 0.75f); }),
                 Rectangles(nothing, {{rightHalf, white}, {{side / 2, 0, 1, side}, white / 2.0f}}));
    CheckFailure(MakeMaterial(Shaders::Screen).SetTexture("source", scene.ColorSamples()),
                 Checks::resourceMismatch.code, {"4 samples"});
}

TEST_CASE_METHOD(cGraphicsTest, "An array of cubes is sampled by cube and face", "[views]") {
    std::array<glm::vec4, 12> faces{red, green};
    faces[6] = blue;
    faces[7] = yellow;
    const cTexture cubes = MakeTexture({.width = 1,
                                        .height = 1,
                                        .format = eFormat::RGBA32Float,
                                        .type = eTextureType::CubeArray,
                                        .depth = 2,
                                        .pixels = faces});
    CheckPicture(Show(MakeShowing(cubes, {.filter = eFilter::Nearest}, {}, Shaders::ScreenCubes)), Quarters());
    CheckPicture(ReadTexture(cubes, 0, 7), Plain(yellow));
}

TEST_CASE_METHOD(cGraphicsTest, "A compressed 3D image keeps its slices", "[views]") {
    // Red and then green: BC7 blocks of mode 6, whose end points lose their lowest bit, or BC1 blocks.
    const std::array<std::uint64_t, 4> bc7{0x7FFE0000001FFFC0, 0, 0x7FFE0007FFE00040, 0};
    const std::array<std::uint64_t, 2> bc1{0xF800F800, 0x07E007E0};
    const eFormat format = GENERATE(eFormat::BC7, eFormat::BC1);
    const std::span<const std::byte> bytes = (format == eFormat::BC7 ? cBytes(bc7) : cBytes(bc1)).Span();
    cTexture texture;
    REQUIRE(texture.Initialize(sImage{{4, 4, format, eTextureType::Texture3D, 2}, {bytes.begin(), bytes.end()}}));
    CHECK(texture.Shape().format == (format == eFormat::BC7 ? format : eFormat::RGBA8));
    cMaterial material = MakeShowing(texture, {.filter = eFilter::Nearest}, {}, Shaders::SampleVolume);
    REQUIRE(material.SetConstants(
        Shaders::SampleVolumeMaterial{.origin{0, 0, 0.5f / side, 0}, .alongX{0, 0, 1.0f / side, 0}}));
    CheckPicture(Show(material), Rectangles(red, {{rightHalf, green}}));
}

} // namespace dihedral::tests
