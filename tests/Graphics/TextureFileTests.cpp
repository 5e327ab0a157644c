#include "../Engine/Images/sDdsFile.h"
#include "QuadFiles.h"
#include "Scenes.h"

#include <catch2/generators/catch_generators.hpp>

namespace dihedral::tests {
namespace {

// White columns between clear black ones.
sImage FringeImage(int size = side) {
    return PaintImage(size, [](int x, int) { return x % 2 == 0 ? nothing : white; });
}

constexpr glm::vec4 halfClearWhite{1, 1, 1, 0.5f};

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "Clear pixels do not bleed into a colour texture's mips", "[textures]") {
    const cScratchFolder folder;
    const sImage fringe = FringeImage();
    REQUIRE(WritePng(folder.Path("fringe.png"), fringe));
    cTexture texture;
    REQUIRE(texture.Load(folder.Path("fringe.png")));
    CHECK(ReadTexture(texture) == fringe);
    for (const std::uint32_t mip : {1, 4})
        CheckPicture(ReadTexture(texture, mip), Plain(halfClearWhite));

    texture = MakeTexture({.width = side, .height = side, .type = eTextureType::Array, .depth = 2, .mips = allMips});
    REQUIRE(texture.Update(fringe.bytes, {.layer = 1}));
    REQUIRE(texture.GenerateMips());
    CheckPicture(ReadTexture(texture, 2, 0), Plain(nothing));
    CheckPicture(ReadTexture(texture, 2, 1), Plain(halfClearWhite));

    // Seven of 15 columns are white.
    REQUIRE(texture.Initialize(FringeImage(15)));
    CheckPicture(ReadTexture(texture, 3), Plain({1, 1, 1, 7 / 15.f}));

    REQUIRE(texture.Load(folder.Path("fringe.png"), eImageContent::Data));
    CheckPicture(ReadTexture(texture, 1), Plain(glm::vec4(0.5f)));
    REQUIRE(texture.Load(folder.Path("fringe.png"), eImageContent::Color, eAlpha::Independent));
    CheckPicture(ReadTexture(texture, 1), Plain(glm::vec4(0.5f)), 2 * oneStep);
}

TEST_CASE_METHOD(cGraphicsTest, "Generated mips follow an update, until one of them is updated", "[textures]") {
    const cScratchFolder folder;
    const float oldAlpha = GENERATE(1.0f, 0.2f);
    const float newAlpha = GENERATE(1.0f, 0.6f);
    const glm::vec4 before{1, 0, 0, oldAlpha}, after{0, 1, 0, newAlpha};
    WritePicture(folder.Path("sign.png"), side, Plain(before));
    cTexture texture;
    REQUIRE(texture.Load(folder.Path("sign.png")));

    REQUIRE(texture.Update(PaintImage(8, Plain(after)).bytes, {8, 0, 8, 8}));
    CheckPicture(ReadTexture(texture, 2), Rectangles(before, {{{2, 0, 2, 2}, after}}));
    const float weight = 3 * oldAlpha + newAlpha;
    CheckPicture(ReadTexture(texture, 4), Plain({3 * oldAlpha / weight, newAlpha / weight, 0, weight / 4}),
                 2 * oneStep);
    REQUIRE(texture.Update(PaintImage(side, Plain(blue)).bytes));
    CheckPicture(ReadTexture(texture, 4), Plain(blue));

    REQUIRE(texture.Update(PaintImage(1, Plain(yellow)).bytes, {.mip = 4}));
    REQUIRE(texture.Update(PaintImage(side, Plain(after)).bytes));
    CheckPicture(ReadTexture(texture, 4), Plain(yellow));
    REQUIRE(texture.GenerateMips());
    CheckPicture(ReadTexture(texture, 4), Plain(after));
}

TEST_CASE_METHOD(cGraphicsTest, "Updates in any places leave the mips that a new texture would have", "[textures]") {
    const eAlpha alpha = GENERATE(eAlpha::Opacity, eAlpha::CutOut);
    std::minstd_rand random(5);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    const Painter speckles = [&](int, int) { return std::array{nothing, nothing, red, blue}[below(4)]; };
    constexpr std::uint32_t size = 45;
    cTexture texture;
    REQUIRE(texture.Initialize(PaintImage(size, speckles), "Updated", alpha));
    for (int update = 0; update < 20; ++update) {
        const std::uint32_t patch = 1 + below(9);
        REQUIRE(texture.Update(PaintImage(static_cast<int>(patch), speckles).bytes,
                               {below(size - patch + 1), below(size - patch + 1), patch, patch}));
    }
    cTexture fresh;
    REQUIRE(fresh.Initialize(ReadTexture(texture), "Fresh", alpha));
    REQUIRE(fresh.Shape().mips == (alpha == eAlpha::CutOut ? 3 : 6));
    for (std::uint32_t mip = 1; mip < fresh.Shape().mips; ++mip)
        CheckSamePicture(ReadTexture(texture, mip), ReadTexture(fresh, mip));
}

TEST_CASE_METHOD(cGraphicsTest, "A compressed file loads at any size, with its own mips", "[textures]") {
    const auto solid = [](std::uint32_t color565) { return PackLittle(4, {color565, 0}); };
    const std::string redBlock = solid(0xF800), blueBlock = solid(0x1F), greenBlock = solid(0x7E0);
    const std::string pixels =
        redBlock + redBlock + blueBlock + redBlock + redBlock + greenBlock + greenBlock + blueBlock;
    const cScratchFolder folder;
    cTexture texture;
    REQUIRE(texture.Load(
        folder.Write("a.dds", sDdsFile{.width = 10, .height = 6, .mips = 2, .fourCc = "DXT1"}.With(pixels))));
    CHECK(texture.Shape() == sImageShape{10, 6, eFormat::RGBA8Srgb, eTextureType::Texture2D, 1, 2});
    CheckPicture(ReadTexture(texture), Rectangles(red, {{{8, 0, 2, 4}, blue}, {{8, 4, 2, 2}, green}}));
    CheckPicture(ReadTexture(texture, 1), Rectangles(green, {{{4, 0, 1, 3}, blue}}));

    // In the middle of a pass, which carries on.
    const cRenderTarget target = MakeTarget();
    const cMesh quad = MakeMesh();
    const std::string signedFile =
        sDdsFile{.width = 1, .height = 1, .fourCc = "BC5S"}.With(PackLittle(4, {0x7F, 0, 0xC0, 0}));
    CheckPicture(DrawInto(target,
                          [&] {
                              BindState({});
                              quad.Draw(Covering(leftHalf), red);
                              REQUIRE(texture.LoadFromMemory(signedFile, "signed.dds", eImageContent::Data));
                              quad.Draw(Covering(rightHalf), blue);
                          }),
                 Rectangles(red, {{rightHalf, blue}}));
    CHECK(texture.Shape() == sImageShape{1, 1, eFormat::RG8Signed});
    CheckPicture(ReadTexture(texture), Plain({1, -64 / 127.f, 0, 1}), 2 * oneStep);

    CheckFailure(texture.LoadFromMemory(signedFile.substr(0, 130), "short.dds"), eResult::InvalidFile,
                 {"short.dds", "cut short"});
    CheckFailure(texture.Initialize({{6, 6, eFormat::BC1}, {std::byte{0}}}, "Few"), eResult::InvalidArgument,
                 {"'Few'", "1 bytes"});
}

TEST_CASE_METHOD(cGraphicsTest, "A file of one channel is grey as colour, and stays as it is as data", "[textures]") {
    const std::string blocks = sDdsFile{.fourCc = "ATI1"}.With(PackLittle(4, {128, 0}));
    const std::string floats = sDdsFile{.width = 1, .height = 1, .dxgiFormat = 41}.With(PackLittle(4, {0x40000000}));
    cTexture texture;
    REQUIRE(texture.LoadFromMemory(blocks, "grey.dds"));
    CheckPicture(ReadTexture(texture), Plain({0.216f, 0.216f, 0.216f, 1}));
    REQUIRE(texture.LoadFromMemory(floats, "bright.dds"));
    CHECK(ReadTexture(texture).Pixel(0, 0) == glm::vec4(2, 2, 2, 1));
    REQUIRE(texture.LoadFromMemory(blocks, "grey.dds", eImageContent::Data));
    CHECK(texture.Shape().format == eFormat::BC4);
}

} // namespace dihedral::tests
