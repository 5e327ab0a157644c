#include "ImageBytes.h"

#include <cmath>
#include <limits>

namespace dihedral::tests {

TEST_CASE("Formats describe themselves", "[images]") {
    for (int index = 1; index < static_cast<int>(eFormat::Count); ++index) {
        const sFormatInfo& info = Describe(static_cast<eFormat>(index));
        INFO(info.name);
        CHECK(info.isSrgb == info.name.ends_with("Srgb"));
        CHECK(info.isDepth == info.name.starts_with("Depth"));
        CHECK(info.hasStencil == info.name.ends_with("Stencil8"));
        CHECK(info.IsCompressed() == info.name.starts_with("BC"));
        CHECK((info.scalar == eScalar::Uint) == info.name.ends_with("Uint"));
        CHECK((info.scalar == eScalar::Int) == info.name.ends_with("Int"));
    }
    CHECK(Describe(eFormat::RGBA8Srgb).dxgiFormat == 29);
    CHECK(Describe(eFormat::RG11B10Float).dxgiFormat == 26);
    CHECK(Describe(eFormat::Depth24Stencil8).dxgiFormat == 45);
    CHECK(Describe(eFormat::BC7Srgb).dxgiFormat == 99);
    CHECK(Describe(eFormat::BC1).RowBytes(5) == 16);
    CHECK(Describe(static_cast<eFormat>(200)).name == "None");
}

TEST_CASE("A shape lays out each layer's mips in turn", "[images]") {
    const sImageShape array{8, 2, eFormat::RG8, eTextureType::Array, 3, 4};
    CHECK(array.FullMipCount() == 4);
    CHECK(array.MipSize(2) == glm::uvec3(2, 1, 1));
    CHECK(array.MipSize(40) == glm::uvec3(1, 1, 1));
    CHECK(array.Offset(2, 1) == (32 + 8 + 4 + 2) + 32 + 8);
    CHECK(array.Bytes() == 3 * 46);

    const sImageShape volume{2, 2, eFormat::R8, eTextureType::Texture3D, 8, 4};
    CHECK(volume.FullMipCount() == 4);
    CHECK(volume.Bytes() == 32 + 4 + 2 + 1);
    CHECK(sImageShape{8, 8, eFormat::BC1, eTextureType::Cube, 1, 4}.Bytes() == 6 * (32 + 8 + 8 + 8));
}

TEST_CASE("A shape that either API could not hold is refused", "[images]") {
    using enum eTextureType;
    const auto refused = [](const sImageShape& shape, eResult code, std::string_view word) {
        CheckFailure(shape.Validate(), code, {word});
    };
    CHECK(sImageShape{16384, 16384, eFormat::RGBA16}.Validate());
    CHECK(sImageShape{1, 1, eFormat::R8, Array, 2048}.Validate());
    refused({0, 4}, eResult::InvalidArgument, "0x4");
    refused({4, 4, eFormat::None}, eResult::InvalidArgument, "None");
    refused({16385, 1}, eResult::LimitExceeded, "16385x1");
    refused({1, 1, eFormat::R8, Texture3D, 2049}, eResult::LimitExceeded, "1x1x2049");
    refused({1, 1, eFormat::R8, Array, 2049}, eResult::LimitExceeded, "2048 layers");
    refused({16384, 16384, eFormat::RGBA32Float}, eResult::LimitExceeded, "4294967296");
    refused({4, 8, eFormat::R8, Cube}, eResult::InvalidArgument, "square");
    refused({4, 4, eFormat::R8, Texture2D, 2}, eResult::InvalidArgument, "depth");
    refused({4, 4, eFormat::R8, Texture2D, 1, 4}, eResult::InvalidArgument, "1 to 3 mips, not 4");
    refused({4, 4, eFormat::R8, Texture2D, 1, 0}, eResult::InvalidArgument, "not 0");
    refused({4, 4, eFormat::Depth32Float, Texture3D, 4}, eResult::InvalidArgument, "Depth32Float");
    refused({4, 4, eFormat::Depth16, Texture3D, 4}, eResult::InvalidArgument, "Depth16");
}

TEST_CASE("A pixel reads as it is stored", "[images]") {
    const auto pixel = [](eFormat format, const std::string& bytes) {
        return ImageOf({1, 1, format}, bytes).Pixel(0, 0);
    };
    CHECK(pixel(eFormat::R8, PackBytes({51})) == glm::vec4(0.2f, 0, 0, 1));
    CHECK(pixel(eFormat::RGBA8Srgb, PackBytes({255, 51, 0, 102})) == glm::vec4(1, 0.2f, 0, 0.4f));
    CHECK(pixel(eFormat::RG16, PackLittle(2, {65535, 13107})) == glm::vec4(1, 0.2f, 0, 1));
    CHECK(pixel(eFormat::RGB10A2, PackLittle(4, {1023 | 341 << 20 | 2u << 30})) == glm::vec4(1, 0, 1 / 3.f, 2 / 3.f));
    CHECK(pixel(eFormat::RGBA16Float, PackLittle(2, {0x3C00, 0xC100, 0x0001, 0x7C00})) ==
          glm::vec4(1, -2.5f, 0x1p-24f, std::numeric_limits<float>::infinity()));
    CHECK(pixel(eFormat::RG11B10Float, PackLittle(4, {0x3C0 | 0x420 << 11 | 0x1C0 << 22})) == glm::vec4(1, 3, 0.5f, 1));
    CHECK(pixel(eFormat::R32Float, PackLittle(4, {0xC0200000})).x == -2.5f);
    CHECK(pixel(eFormat::RGBA8Uint, PackBytes({1, 2, 3, 200})) == glm::vec4(1, 2, 3, 200));
    CHECK(pixel(eFormat::R32Int, PackLittle(4, {0xFFFFFFFE})).x == -2);
    CHECK(pixel(eFormat::Depth24Stencil8, PackLittle(4, {0x07FFFFFF})) == glm::vec4(1, 7, 0, 1));
    CHECK(pixel(eFormat::Depth32FloatStencil8, PackLittle(4, {0x3F000000, 0xABCDEF09})) == glm::vec4(0.5f, 9, 0, 1));
}

TEST_CASE("A pixel is found by its layer or slice, and is NaN where there is none", "[images]") {
    const sImage array = ImageOf({2, 1, eFormat::R8Uint, eTextureType::Array, 2, 2}, PackBytes({1, 2, 3, 4, 5, 6}));
    CHECK(array.Pixel(1, 0, 1).x == 5);
    CHECK(
        ImageOf({1, 2, eFormat::R8Uint, eTextureType::Texture3D, 2, 2}, PackBytes({1, 2, 3, 4, 5})).Pixel(0, 1, 1).x ==
        4);
    CHECK(std::isnan(array.Pixel(2, 0).x));
    CHECK(std::isnan(array.Pixel(0, 1).x));
    CHECK(std::isnan(array.Pixel(0, 0, 2).x));
    CHECK(std::isnan(ImageOf({4, 4, eFormat::BC1}, NoiseBytes(8)).Pixel(0, 0).x));
    CHECK(std::isnan(ImageOf({2, 2}, "short").Pixel(1, 1).x));
}

} // namespace dihedral::tests
