#include "ImageBytes.h"
#include "SampleImages.h"

namespace dihedral::tests {
namespace {

std::string WithBytes(std::string file, std::size_t offset, std::initializer_list<std::uint32_t> bytes) {
    return file.replace(offset, bytes.size(), PackBytes(bytes));
}

} // namespace

TEST_CASE("A TGA that would be misread is refused by name", "[images]") {
    const auto refused = [](const std::string& file, std::string_view name) {
        CheckImageRefused(file, eResult::Unsupported, {"TGA", name});
    };
    const std::string plain = TgaFile(2, 2, 1, PackBytes({0, 0, 255, 0, 255, 0}));
    refused(WithBytes(plain, 17, {0x10}), "right to left");
    refused(WithBytes(plain, 17, {0x40}), "interleaved");
    refused(WithBytes(plain, 1, {1}), "do not use");
    refused(WithBytes(plain, 1, {1, 1, 5}), "starts at index 5");
    refused(WithBytes(TgaFile(2, 2, 1, PackLittle(2, {0xFC00, 0x7C00})), 16, {16, 1}), "alpha bit");
    refused(WithBytes(TgaFile(10, 3, 1, PackBytes({129, 0, 0xFC, 0, 0, 0x7C})), 16, {16, 1}), "alpha bit");
}

TEST_CASE("A TGA whose alpha is only padding is opaque", "[images]") {
    const sImage opaqueRed = ImageOf({1, 1}, PackBytes({255, 0, 0, 255}));
    CHECK(DecodedImage(WithBytes(TgaFile(2, 1, 1, PackBytes({0, 0, 255, 0})), 16, {32, 0})) == opaqueRed);
    CHECK(DecodedImage(WithBytes(TgaFile(10, 1, 1, PackBytes({128, 0, 0x7C})), 16, {16, 1})) == opaqueRed);
    CHECK(DecodedImage(WithBytes(TgaFile(2, 2, 1, PackLittle(2, {0xFC00, 0x801F})), 16, {16, 1})) ==
          ImageOf({2, 1}, PackBytes({255, 0, 0, 255, 0, 0, 255, 255})));
    CHECK(DecodedImage(WithBytes(TgaFile(2, 1, 1, PackBytes({0, 0, 255, 9})), 16, {32, 0})) ==
          ImageOf({1, 1}, PackBytes({255, 0, 0, 9})));
}

TEST_CASE("A BMP that would be misread is refused by name", "[images]") {
    const auto refused = [](const std::string& file, std::string_view name) {
        CheckImageRefused(file, eResult::Unsupported, {"BMP", name});
    };
    const std::string plain = BmpFile(1, 1, NoiseBytes(64));
    refused(WithBytes(plain, 28, {8, 0, 1}), "RLE8");
    refused(WithBytes(plain, 28, {4, 0, 2}), "RLE4");
    refused(WithBytes(plain, 10, {62}), "gap of 8 bytes");
    refused(WithBytes(plain, 14, {12, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0}), "OS/2");
}

TEST_CASE("An image is read from memory, and its name stands in messages", "[images]") {
    sImage image;
    REQUIRE(ParseImage(GreyPng(1, 1, 8, PackBytes({0, 7})), "pack/a.png", image));
    CHECK(image == ImageOf({1, 1}, PackBytes({7, 7, 7, 255})));
    CheckFailure(ParseImage(std::string("<html>Not found</html>"), "b.png", image), eResult::InvalidFile,
                 {"b.png", "not a PNG"});
}

} // namespace dihedral::tests
