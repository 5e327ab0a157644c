#include "Scenes.h"

#include <Shaders/SampleFlat.h>

#include <catch2/generators/catch_generators.hpp>

#include <random>

namespace dihedral::tests {

TEST_CASE_METHOD(cQuadTest, "Random blocks are decompressed as the GPU decodes them", "[textures]") {
    using enum eFormat;
    const eFormat format = GENERATE(BC1, BC2, BC3, BC4, BC4Signed, BC5, BC5Signed, BC6H, BC6HSigned, BC7);
    CAPTURE(Describe(format).name);
    constexpr std::uint32_t whole = 256;
    sImage image{{whole, whole, format}, {}};
    std::mt19937 random(1);
    while (image.bytes.size() < image.shape.Bytes())
        image.bytes.push_back(static_cast<std::byte>(random()));
    // BC7's mode is the lowest bit that is set, so the later ones would be rare.
    for (std::size_t block = 0; format == BC7 && block < image.bytes.size() / 16; ++block)
        image.bytes[16 * block] = (image.bytes[16 * block] | std::byte{1}) << block % 8;

    const cRenderTarget target = MakeTarget({.width = whole, .height = whole, .colors = {{RGBA32Float}}});
    const cTexture compressed = MakeTexture({.width = whole, .height = whole, .format = format, .pixels = image.bytes});
    cMaterial material = MakeMaterial(Shaders::SampleFlat);
    REQUIRE(material.SetConstants(Shaders::SampleFlatMaterial{
        {0.5f / whole, 0.5f / whole, 0, 0}, {1.f / whole, 0, 0, 0}, {0, 1.f / whole, 0, 0}}));
    REQUIRE(material.SetTexture("source", compressed, {.filter = eFilter::Nearest}));
    material.Bind();
    const sImage decoded = DrawInto(target, [&] { quad.Draw(); });

    // The same blocks hold a picture that is a little smaller.
    image.shape.width -= 1;
    image.shape.height -= 3;
    cTexture plain;
    REQUIRE(plain.Initialize(image));
    REQUIRE_FALSE(Describe(plain.Shape().format).IsCompressed());
    // Direct3D allows the older formats 3% of the distance between their end points, and the newer ones nothing.
    const float range = format == BC4Signed || format == BC5Signed ? 2 : 1;
    const float tolerance = format >= BC6H ? oneStep / 2 : range * (0.03f + oneStep);
    CheckPicture(
        ReadTexture(plain), [&](int x, int y) { return decoded.Pixel(x, y); }, tolerance);
}

} // namespace dihedral::tests
