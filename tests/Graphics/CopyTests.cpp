#include "Scenes.h"

#include <catch2/generators/catch_generators.hpp>

namespace dihedral::tests {
namespace {

cTexture MakeBlank(eFormat format, bool isTarget = false, std::uint32_t mips = 1) {
    return MakeTexture({.width = side, .height = side, .format = format, .mips = mips, .renderTarget = isTarget});
}

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "A region is copied to its place, in its own format or another", "[copies]") {
    const eFormat format = GENERATE(eFormat::RGBA32Float, eFormat::RGBA8Srgb);
    cTexture texture = MakeBlank(format, GENERATE(false, true));
    REQUIRE(texture.Copy(MakeQuarters(), {}, {.x = 3, .y = 5}));
    REQUIRE(texture.Copy(MakeQuarters(), {.x = 1}, {.x = 9}));
    CheckPicture(ReadTexture(texture), Rectangles(nothing, {{{3, 5, 1, 1}, red},
                                                            {{4, 5, 1, 1}, green},
                                                            {{3, 6, 1, 1}, blue},
                                                            {{4, 6, 1, 1}, yellow},
                                                            {{9, 0, 1, 1}, green},
                                                            {{9, 1, 1, 1}, yellow}}));
}

TEST_CASE_METHOD(cGraphicsTest, "A scaled copy fills its region, and filters only within its source's", "[copies]") {
    cTexture texture = MakeBlank(eFormat::RGBA16Float, GENERATE(false, true));
    REQUIRE(texture.CopyScaled(MakeQuarters(), {}, {}, eFilter::Nearest));
    CheckPicture(ReadTexture(texture), Quarters());
    REQUIRE(texture.CopyScaled(MakeQuarters(), {.height = 1}, {.y = 12, .width = 4}));
    CheckPicture(ReadTexture(texture), [](int x, int y) {
        return x < 4 && y >= 12 ? glm::mix(red, green, std::array{0.0f, 0.25f, 0.75f, 1.0f}[x]) : Quarters()(x, y);
    });
}

TEST_CASE_METHOD(cGraphicsTest, "Copies reach mips, layers and slices, also of the same texture", "[copies]") {
    const eTextureType type = GENERATE(eTextureType::Array, eTextureType::Cube, eTextureType::CubeArray);
    cTexture texture = MakeTexture({.width = 4,
                                    .height = 4,
                                    .format = eFormat::RGBA32Float,
                                    .type = type,
                                    .depth = type == eTextureType::Cube ? 1u : 6u,
                                    .mips = 2,
                                    .renderTarget = true});
    REQUIRE(texture.Copy(MakeQuarters(), {}, {.mip = 1, .layer = 3}));
    REQUIRE(texture.CopyScaled(texture, {.mip = 1, .layer = 3}, {.layer = 5}, eFilter::Nearest));
    CheckPicture(ReadTexture(texture, 0, 5), Quarters(4, 4));
    CheckPicture(ReadTexture(texture, 0, 3), Plain(nothing));

    const sTextureDescriptor volume{
        .width = 1, .height = 1, .format = eFormat::RGBA32Float, .type = eTextureType::Texture3D, .depth = 3};
    cTexture from = MakeTexture(volume);
    cTexture to = MakeTexture(volume);
    REQUIRE(from.Update(std::array{red, green, blue}));
    REQUIRE(to.Copy(from, {.z = 1}));
    CHECK(ReadTexture(to).Pixel(0, 0, 1) == blue);
}

TEST_CASE_METHOD(cQuadTest, "Depth is copied whole, in part, and into a colour", "[copies]") {
    const cRenderTarget target = MakeTarget(eFormat::RGBA8, eFormat::Depth32Float);
    BindState({});
    DrawInto(target, [&] { Fill(leftHalf, red, 0.25f); });
    const auto depthIn = [](const sRectangle& area) { return Rectangles(glm::vec4(1), {{area, glm::vec4(0.25f)}}); };
    for (const eFormat format : {eFormat::Depth32Float, eFormat::Depth16, eFormat::R32Float}) {
        cTexture copy = MakeBlank(format);
        REQUIRE(copy.Copy(target.Depth()));
        CheckPicture(ReadTexture(copy), depthIn(leftHalf), 1e-4f);
    }
    cTexture part = MakeBlank(eFormat::Depth32Float);
    REQUIRE(part.Copy(target.Depth(), {.width = 2, .height = 3}, {.x = 10}));
    CheckPicture(ReadTexture(part), depthIn({10, 0, 2, 3}), exactly);
}

TEST_CASE_METHOD(cQuadTest, "A copy comes after the draws before it, and generated mips follow it", "[copies]") {
    cTexture texture = MakeTexture({.width = 2,
                                    .height = 2,
                                    .format = eFormat::RGBA32Float,
                                    .mips = allMips,
                                    .pixels = std::array{blue, blue, blue, blue}});
    BindTexture(texture);
    Fill(leftHalf, white);
    REQUIRE(texture.CopyScaled(MakeSolid(green)));
    Fill(rightHalf, white);
    CheckPicture(ShowFrame(), Rectangles(blue, {{rightHalf, green}}));
    CheckPicture(ReadTexture(texture, 1), Plain(green));
}

TEST_CASE_METHOD(cGraphicsTest, "A copy that cannot be made says why", "[copies]") {
    cTexture texture = MakeBlank(eFormat::RGBA8, true);
    const cTexture quarters = MakeQuarters();
    const auto refused = [](const cResult& result, const sCheck& check, std::string_view words) {
        CheckFailure(result, check.code, {words});
    };
    refused(texture.Copy(quarters, {}, {.x = side - 1}), Checks::textureRange, "reaches outside");
    refused(texture.Copy(quarters, {}, {.width = 4}), Checks::textureRange, "CopyScaled");
    refused(texture.Copy(texture, {.width = 1}, {.x = 4}), Checks::writeHazard, "one mip and layer");
    refused(texture.Copy(MakeBlank(eFormat::R32Uint)), Checks::formatSupport, "R32Uint cannot be scaled or converted");
    refused(MakeBlank(eFormat::BC1).CopyScaled(quarters), Checks::formatSupport, "BC1");
    refused(texture.Copy(cTexture()), Checks::notInitialized, "source texture");
    refused(texture.Copy(MakeTarget(eFormat::RGBA8, eFormat::None, 4).ColorSamples()), Checks::formatSupport,
            "4 samples");
    const cRenderTarget target = MakeTarget({.colors = {{.texture = &texture}}});
    Graphics::BeginPass({.target = &target});
    refused(texture.Copy(quarters), Checks::targetInUse, "after the pass");
    Graphics::EndPass();
    CheckPicture(ReadTexture(texture), Plain(nothing));
}

TEST_CASE_METHOD(cGraphicsTest, "Buffers are copied, and take a single value", "[copies]") {
    const cBuffer source = MakeBuffer({.contents = glm::uvec3(1, 2, 3)});
    cBuffer buffer = MakeBuffer({.size = 24});
    REQUIRE(buffer.Copy(source));
    REQUIRE(buffer.Copy(source, 4, 16, 4));
    REQUIRE(buffer.Update(9u, 20));
    CHECK(ReadWords<6>(buffer) == std::array{1u, 2u, 3u, 0u, 2u, 9u});
    CheckFailure(buffer.Copy(source, 0, 16), Checks::bufferRange.code, {"12 bytes at offset 16"});
    CheckFailure(buffer.Copy(source, 16), Checks::bufferRange.code, {"offset 16"});
    CheckFailure(buffer.Copy(buffer), Checks::writeHazard.code, {"itself"});
}

} // namespace dihedral::tests
