#include "iGame.h"

#include <Dihedral/Graphics/Direct3DInterop.h>
#include <Dihedral/Graphics/OpenGLInterop.h>

#include <catch2/generators/catch_generators.hpp>

namespace dihedral::tests {
namespace {

cMaterial MaterialWith(const cEffect& effect, const cTexture& texture, const glm::vec4& tint = white) {
    cMaterial material;
    REQUIRE(material.Initialize(effect));
    REQUIRE(material.SetTexture("baseColorMap", texture));
    REQUIRE(material.SetConstants(Shaders::UnlitMaterial{.baseColor = tint}));
    return material;
}

cTexture MakeFilled(std::uint32_t pixel, std::uint32_t mips = 1) {
    const std::vector<std::uint32_t> pixels(side * side, pixel);
    return MakeTexture({.width = side, .height = side, .format = eFormat::RGBA8, .mips = mips, .pixels = pixels});
}

} // namespace

TEST_CASE_METHOD(cSharingTest, "The game reads and writes a texture whose pixels were only in a page") {
    const cEffect effect = MakeEffect();
    const cTexture first = MakeFilled(0xFF0000FF), second = MakeFilled(0xFF00FF00);
    const cMaterial left = MaterialWith(effect, first), right = MaterialWith(effect, second);
    const auto draw = [&](int y) {
        left.Bind();
        Fill({0, y, 8, 8}, white);
        right.Bind();
        Fill({8, y, 8, 8}, white);
    };
    draw(0);
    REQUIRE(Graphics::RenderFrame());
    REQUIRE(Graphics::Statistics().batches == 1);

    std::uintptr_t handle = 0;
    REQUIRE(game->Get(first, handle));
    glm::vec4 before = red;
    for (const glm::vec4& after : {blue, yellow}) {
        draw(0);
        if (const cNativeScope scope; scope) {
            CheckPicture(game->Read(handle), Plain(before));
            game->Paint(handle, after);
        }
        draw(8);
        CheckPicture(ShowFrame(), Rectangles(green, {{{0, 0, 8, 8}, before}, {{0, 8, 8, 8}, after}}));
        before = after;
    }
}

TEST_CASE_METHOD(cSharingTest, "Mips are generated from what the game has written") {
    cTexture texture = MakeFilled(0xFF0000FF, allMips);
    std::uintptr_t handle = 0;
    REQUIRE(game->Get(texture, handle));
    for (const glm::vec4& color : {blue, green}) {
        if (const cNativeScope scope; scope)
            game->Paint(handle, color);
        REQUIRE(texture.GenerateMips());
        CheckPicture(ReadTexture(texture, 2), Plain(color));
    }
}

TEST_CASE_METHOD(cSharingTest, "A wrapped texture is the game's own") {
    std::uintptr_t handle = 0;
    if (const cNativeScope scope; scope) {
        handle = game->MakeTexture(eFormat::RGBA8);
        game->Paint(handle, yellow);
    }
    const std::uint64_t memory = Graphics::Memory().textures;
    cTexture texture;
    REQUIRE(game->Wrap(texture, handle, {.name = "Video"}));
    CHECK(texture.Shape() == sImageShape{side, side, eFormat::RGBA8});
    CHECK(Graphics::Memory().textures == memory);
    std::uintptr_t same = 0;
    REQUIRE(game->Get(texture, same));
    CHECK(same == handle);
    CheckFailure(game->Wrap(texture, handle, {"Video", eFormat::R32Float}), eResult::Unsupported,
                 {"'Video'", "R32Float"});
    CheckFailure(game->Wrap(texture, 0), eResult::InvalidArgument, {"[NativeObject]"});

    // Two materials in one batch read it as an array.
    const cEffect effect = MakeEffect();
    cMaterial left = MaterialWith(effect, texture, red), right = MaterialWith(effect, texture, green);
    left.Bind();
    Fill(leftHalf, white);
    right.Bind();
    Fill(rightHalf, white);
    CheckPicture(ShowFrame(), Rectangles(red, {{rightHalf, green}}));
    CHECK(Graphics::Statistics().batches == 1);

    REQUIRE(texture.Update(std::array{0xFFFF0000u}, {0, 0, 1, 1}));
    effect.Bind();
    left.CleanUp();
    right.CleanUp();
    texture.CleanUp();
    REQUIRE(Graphics::RenderFrame());
    const cNativeScope scope;
    CheckPicture(game->Read(handle), Rectangles(yellow, {{{0, 0, 1, 1}, blue}}));
}

TEST_CASE_METHOD(cSharingTest, "A pass keeps the game's colour and depth") {
    const std::uint32_t samples = GENERATE(1u, 4u);
    cTexture color;
    cTexture depth;
    if (const cNativeScope scope; scope) {
        REQUIRE(game->Wrap(color, game->MakeTexture(eFormat::RGBA8, samples)));
        REQUIRE(game->Wrap(depth, game->MakeTexture(eFormat::Depth24Stencil8, samples)));
    }
    sRenderTargetDescriptor descriptor{
        .colors = {{.texture = &color}}, .depth = {.texture = &depth}, .samples = samples};
    cRenderTarget target = MakeTarget(descriptor);
    Graphics::BeginPass({.target = &target, .clearColor = red, .clearDepth = 1});
    Fill(topHalf, green, 0.25f);
    Graphics::EndPass();

    REQUIRE(target.Initialize(descriptor));
    Graphics::BeginPass({.target = &target});
    Fill(leftHalf, blue, 0.5f);
    Graphics::EndPass();

    // Dihedral's own colour starts cleared, and is hidden by the game's depth.
    const cRenderTarget mixed =
        MakeTarget({.colors = {{eFormat::RGBA8}}, .depth = {.texture = &depth}, .samples = samples});
    CheckPicture(DrawInto(mixed, [&] { Fill(everywhere, white, 0.75f); }),
                 Rectangles(nothing, {{{8, 8, 8, 8}, white}}));

    std::uintptr_t handle = 0;
    REQUIRE(game->Get(color, handle));
    if (const cNativeScope scope; scope)
        CheckPicture(game->Read(handle), Rectangles(red, {{leftHalf, blue}, {topHalf, green}}));

    descriptor.samples = samples == 1 ? 4 : 1;
    CheckFailure(target.Initialize(descriptor), eResult::InvalidArgument, {"samples", "[Attachment]"});
}

TEST_CASE_METHOD(cSharingTest, "The other API's header is refused") {
    const cTexture texture = MakeSolid(red);
    std::uint32_t name = 0;
    Direct3DInterop::sNativeTexture native;
    const bool isOpenGL = TestedApi() == eApi::OpenGL;
    CheckFailure(isOpenGL ? Direct3DInterop::GetTexture(texture, native) : OpenGLInterop::GetTexture(texture, name),
                 eResult::InvalidState, {"Graphics runs on", "[WrongApi]"});
    CHECK((Direct3DInterop::Device() == nullptr) == isOpenGL);
    CHECK((Direct3DInterop::Context() == nullptr) == isOpenGL);
    CHECK((OpenGLInterop::FindFunction("glClear") != nullptr) == isOpenGL);
    std::uintptr_t handle = 0;
    CheckFailure(game->Get(cTexture(), handle), eResult::InvalidState, {"[NotInitialized]"});
}

} // namespace dihedral::tests
