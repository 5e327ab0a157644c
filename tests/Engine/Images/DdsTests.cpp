#include "ImageBytes.h"
#include "sDdsFile.h"

namespace dihedral::tests {
namespace {

void CheckDdsHolds(const sDdsFile& file, const sImageShape& shape, std::uint64_t bytes,
                   eImageContent content = eImageContent::Color) {
    INFO(Describe(shape.format).name);
    const std::string pixels = NoiseBytes(bytes);
    CHECK(DecodedImage(file.With(pixels), content) == ImageOf(shape, pixels));
    CheckImageRefused(file.With(pixels.substr(1)), eResult::InvalidFile, {"cut short", Concat(bytes)});
}

} // namespace

TEST_CASE("A DX10 header names any format", "[images][dds]") {
    for (int index = 1; index < static_cast<int>(eFormat::Count); ++index) {
        const sImageShape shape{4, 4, static_cast<eFormat>(index)};
        const sDdsFile file{.dxgiFormat = Describe(shape.format).dxgiFormat};
        CheckDdsHolds(file, shape, shape.Bytes(), eImageContent::Data);
        if (shape.format != eFormat::R8 && shape.format != eFormat::R16)
            CheckDdsHolds(file, shape, shape.Bytes());
    }
}

TEST_CASE("A game can say that a DDS file holds sRGB", "[images][dds]") {
    CheckDdsHolds({.dxgiFormat = 98}, {4, 4, eFormat::BC7Srgb}, 16, eImageContent::SrgbColor);
    CheckDdsHolds({.dxgiFormat = 28}, {4, 4, eFormat::RGBA8Srgb}, 64, eImageContent::SrgbColor);
    CheckDdsHolds({.dxgiFormat = 10}, {4, 4, eFormat::RGBA16Float}, 128, eImageContent::SrgbColor);
}

TEST_CASE("A grey DDS file is grey, however its header says so", "[images][dds]") {
    const auto isGrey = [](sDdsFile file, const std::string& pixel, std::uint32_t alpha = 255) {
        file.width = file.height = 1;
        CHECK(DecodedImage(file.With(pixel)) == ImageOf({1, 1}, PackBytes({128, 128, 128, alpha})));
    };
    isGrey({.pixelFlags = 0x20000, .bits = 8, .masks = {0xFF}}, "\x80");
    isGrey({.pixelFlags = 0x20000, .bits = 8, .masks = {0xFF000000, 0xFF000000, 0xFF000000}}, "\x80");
    isGrey({.pixelFlags = 0x20001, .bits = 16, .masks = {0xFF, 0xFF, 0xFF, 0xFF000000}}, "\x80\x09", 9);
    isGrey({.pixelFlags = 0x40, .bits = 8, .masks = {0xFF}}, "\x80");
    isGrey({.pixelFlags = 0x20000, .bits = 16, .masks = {0xFFFF}}, "\x80\x80");
    isGrey({.dxgiFormat = 61}, "\x80");
    isGrey({.dxgiFormat = 56}, "\x80\x80");
}

TEST_CASE("The content settles a DDS header that does not say", "[images][dds]") {
    CheckDdsHolds({.fourCc = "DXT1"}, {4, 4, eFormat::BC1Srgb}, 8);
    CheckDdsHolds({.fourCc = "DXT1"}, {4, 4, eFormat::BC1}, 8, eImageContent::Data);
    CheckDdsHolds({.fourCc = "DXT3"}, {4, 4, eFormat::BC2Srgb}, 16);
    CheckDdsHolds({.fourCc = "DXT5"}, {4, 4, eFormat::BC3Srgb}, 16);
    CheckDdsHolds({.fourCc = "ATI1"}, {4, 4, eFormat::BC4}, 8);
    CheckDdsHolds({.fourCc = "ATI2"}, {4, 4, eFormat::BC5}, 16);
    CheckDdsHolds({.fourCc = "BC5S"}, {4, 4, eFormat::BC5Signed}, 16);
    CheckDdsHolds({.fourCc = PackLittle(4, {113})}, {4, 4, eFormat::RGBA16Float}, 128);
    CheckDdsHolds({.dxgiFormat = 97}, {4, 4, eFormat::BC7Srgb}, 16);
    CheckDdsHolds({.pixelFlags = 0x40, .bits = 32, .masks = {0xFFFF, 0xFFFF0000}}, {4, 4, eFormat::RG16}, 64);
    CheckDdsHolds({.pixelFlags = 0x20000, .bits = 16, .masks = {0xFFFF}}, {4, 4, eFormat::R16}, 32,
                  eImageContent::Data);
}

TEST_CASE("DDS files hold mips, arrays, cubes and volumes", "[images][dds]") {
    using enum eTextureType;
    CheckDdsHolds({.width = 8, .mips = 4, .fourCc = "DXT1"}, {8, 4, eFormat::BC1Srgb, Texture2D, 1, 4}, 16 + 3 * 8);
    CheckDdsHolds({.width = 10, .height = 6, .mips = 2, .fourCc = "DXT1"}, {10, 6, eFormat::BC1Srgb, Texture2D, 1, 2},
                  8 * 8);
    CheckDdsHolds({.mips = 2, .arraySize = 3}, {4, 4, eFormat::RGBA8, Array, 3, 2}, 3 * (64 + 16));
    CheckDdsHolds({.miscFlags = 4}, {4, 4, eFormat::RGBA8, Cube}, 6 * 64);
    CheckDdsHolds({.miscFlags = 4, .arraySize = 2}, {4, 4, eFormat::RGBA8, CubeArray, 2}, 12 * 64);
    CheckDdsHolds({.fourCc = "DXT5", .caps2 = 0xFE00}, {4, 4, eFormat::BC3Srgb, Cube}, 6 * 16);
    CheckDdsHolds({.depth = 2, .mips = 3, .dimension = 4}, {4, 4, eFormat::RGBA8, Texture3D, 2, 3}, 128 + 16 + 4);
    CheckDdsHolds({.depth = 3, .fourCc = PackLittle(4, {114}), .caps2 = 0x200000},
                  {4, 4, eFormat::R32Float, Texture3D, 3}, 3 * 64);
    CheckDdsHolds({.dimension = 0}, {4, 4, eFormat::RGBA8}, 64);
    CheckDdsHolds({.height = 0, .dimension = 2}, {4, 1, eFormat::RGBA8}, 16);
}

TEST_CASE("Packed DDS pixels become RGBA", "[images][dds]") {
    const auto expands = [](sDdsFile file, const std::string& packed, std::initializer_list<std::uint32_t> rgba) {
        file.width = 1;
        file.height = 3;
        const std::string pixel = PackBytes(rgba);
        CHECK(DecodedImage(file.With(packed + packed + packed), eImageContent::Data) ==
              ImageOf({1, 3, eFormat::RGBA8}, pixel + pixel + pixel));
    };
    const std::array<std::uint32_t, 4> bgra{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    const std::string four = PackBytes({1, 2, 3, 4});
    expands({.pixelFlags = 0x41, .bits = 32, .masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}, four, {1, 2, 3, 4});
    expands({.pixelFlags = 0x41, .bits = 32, .masks = bgra}, four, {3, 2, 1, 4});
    expands({.pixelFlags = 0x40, .bits = 32, .masks = bgra}, four, {3, 2, 1, 255});
    expands({.pixelFlags = 0x40, .bits = 24, .masks = bgra}, PackBytes({1, 2, 3}), {3, 2, 1, 255});
    expands({.pixelFlags = 0x40, .bits = 16, .masks = {0xF800, 0x7E0, 0x1F}}, PackLittle(2, {0xFC01}),
            {255, 130, 8, 255});
    expands({.pixelFlags = 0x20001, .bits = 16, .masks = {0xFF, 0, 0, 0xFF00}}, PackBytes({7, 9}), {7, 7, 7, 9});
    expands({.pixelFlags = 0x2, .bits = 8, .masks = {0, 0, 0, 0xFF}}, PackBytes({7}), {0, 0, 0, 7});
    expands({.dxgiFormat = 87}, four, {3, 2, 1, 4});
    expands({.dxgiFormat = 88}, four, {3, 2, 1, 255});
    expands({.dxgiFormat = 115}, PackLittle(2, {0x1234}), {34, 51, 68, 17});
}

TEST_CASE("A DDS file that cannot be used says why", "[images][dds]") {
    const auto refused = [](const sDdsFile& file, eResult code, std::string_view word) {
        CheckImageRefused(file.With(NoiseBytes(1000)), code, {word});
    };
    refused({.width = 16384, .height = 16384}, eResult::InvalidFile, "1073741824");
    refused({.width = 0xFFFFFFFF, .height = 0xFFFFFFFF}, eResult::LimitExceeded, "4294967295");
    refused({.arraySize = 0xFFFFFFFF}, eResult::LimitExceeded, "layers");
    refused({.mips = 0xFFFFFFFF}, eResult::InvalidFile, "mips");
    refused({.width = 0}, eResult::InvalidFile, "0x4");
    refused({.dimension = 1}, eResult::InvalidFile, "dimension");
    refused({.fourCc = "UYVY"}, eResult::Unsupported, "UYVY");
    refused({.dxgiFormat = 103}, eResult::Unsupported, "103");
    refused({.fourCc = "DXT1", .caps2 = 0x0E00}, eResult::Unsupported, "2 of its 6");
    refused({.pixelFlags = 0x40, .bits = 32, .masks = {0x3FF, 0xFFC00, 0x3FF00000}}, eResult::Unsupported, "DX10");
    refused({.pixelFlags = 0x40, .bits = 16, .masks = {0xFF0000}}, eResult::InvalidFile, "16 bits");
    refused({.pixelFlags = 0x40, .bits = 64}, eResult::Unsupported, "64 bits");
    refused({.width = 3, .pitch = 12, .pixelFlags = 0x40, .bits = 24, .masks = {0xFF}}, eResult::Unsupported, "padded");
    CheckImageRefused(sDdsFile{}.With("").substr(0, 140), eResult::InvalidFile, {"header"});
}

TEST_CASE("A damaged DDS header gives a message or a whole image", "[images][dds]") {
    const std::string files[] = {
        sDdsFile{.mips = 3, .arraySize = 2}.With(NoiseBytes(168)),
        sDdsFile{.pixelFlags = 0x40, .bits = 24, .masks = {0xFF0000, 0xFF00, 0xFF}}.With(NoiseBytes(48))};
    std::minstd_rand random(11);
    for (int round = 0; round < 4000; ++round) {
        std::string file = files[round % 2];
        for (int change = 0; change < 3; ++change) {
            const std::size_t place = 4 + random() % 144;
            file[place] = static_cast<char>(random() >> 8);
        }
        sImage image;
        const cResult result = DecodeBytes(file, image);
        INFO("round " << round);
        REQUIRE((result ? bool(ValidateImage(image)) : result.Code() != eResult::OutOfMemory));
    }
}

} // namespace dihedral::tests
