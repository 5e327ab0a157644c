#include "Drivers.h"
#include "Scenes.h"
#include "cScratchFolder.h"

#include <Shaders/SampleArray.h>
#include <Shaders/SampleCube.h>
#include <Shaders/SampleFlat.h>
#include <Shaders/SampleInt.h>
#include <Shaders/SampleShadow.h>
#include <Shaders/SampleUint.h>
#include <Shaders/SampleVolume.h>

#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <cmath>

namespace dihedral::tests {
namespace {

constexpr sSampler nearestTexel{.filter = eFilter::Nearest};
// Both APIs promise only 8 bits of a filter's weights, and as many of the place between two texels.
constexpr float filterTolerance = 2 * oneStep;

class cSamplingTest : public cQuadTest {
public:
    // By default, the pixels' centres cover the texture once.
    static Shaders::SampleFlatMaterial Across(float z = 0, float mip = 0) {
        return {{0.5f / side, 0.5f / side, z, mip}, {1.f / side, 0, 0, 0}, {0, 1.f / side, 0, 0}};
    }

    sImage Sample(const cShader& shader, const cTexture& texture, const sSampler& sampler = nearestTexel,
                  const Shaders::SampleFlatMaterial& places = Across(), eFormat output = eFormat::RGBA32Float) {
        m_material = MakeMaterial(shader);
        REQUIRE(m_material.SetConstants(places));
        REQUIRE(m_material.SetTexture("source", texture, sampler));
        m_material.Bind();
        return DrawInto(MakeTarget(output), [&] { quad.Draw(); });
    }

private:
    cMaterial m_material;
};

std::vector<eFormat> ColorFormats() {
    std::vector<eFormat> formats;
    for (auto format = eFormat::R8; format < eFormat::Count; format = eFormat(static_cast<int>(format) + 1)) {
        if (!Describe(format).isDepth && !Describe(format).IsCompressed())
            formats.push_back(format);
    }
    return formats;
}

// These bytes make ordinary numbers in every float format.
sImage PatternImage(const sImageShape& shape) {
    sImage image{shape, std::vector<std::byte>(static_cast<std::size_t>(shape.Bytes()))};
    for (std::size_t i = 0; i < image.bytes.size(); ++i)
        image.bytes[i] = static_cast<std::byte>(0x39 + (i * i / 3 + i / 7) % 5 +
                                                (Describe(shape.format).isSignedFraction ? i % 3 * 64 : 0));
    return image;
}

cTexture Upload(const sImage& image) {
    const sImageShape& shape = image.shape;
    return MakeTexture({"", shape.width, shape.height, shape.format, shape.type, shape.depth, shape.mips, image.bytes});
}

void CheckHoldsExactly(const cTexture& texture, const sImage& image) {
    std::vector<std::byte> bytes;
    for (std::uint32_t layer = 0; layer < image.shape.Layers(); ++layer) {
        for (std::uint32_t mip = 0; mip < image.shape.mips; ++mip) {
            const sImage part = ReadTexture(texture, mip, layer);
            bytes.insert(bytes.end(), part.bytes.begin(), part.bytes.end());
        }
    }
    const bool isSame = bytes == image.bytes;
    CAPTURE(std::mismatch(bytes.begin(), bytes.end(), image.bytes.begin(), image.bytes.end()).first - bytes.begin());
    CHECK(isSame);
}

struct sBitField {
    int bits;
    int value;
};

// Fields from the lowest bit up, then zeros: so every pixel takes the block's first end point.
std::vector<std::byte> PackBlock(eFormat format, const std::vector<sBitField>& fields) {
    std::vector<std::byte> block(Describe(format).bytesPerBlock);
    std::size_t position = 0;
    for (const auto& [bits, value] : fields) {
        for (int bit = 0; bit < bits; ++bit, ++position)
            block[position / 8] |= static_cast<std::byte>((std::int64_t{value} >> bit & 1) << position % 8);
    }
    return block;
}

// The direction through a place on a cube's face, from -1 to 1 with t down, as both specifications tabulate it.
glm::vec3 CubeDirection(int face, float s, float t) {
    return std::array<glm::vec3, 6>{{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}}[face];
}

glm::vec4 OctantColor(const glm::vec3& direction) {
    return {direction.x > 0, direction.y > 0, direction.z > 0, 1};
}

} // namespace

TEST_CASE_METHOD(cSamplingTest, "Every colour format round-trips at 5x5, is sampled and is drawn into", "[textures]") {
    for (const eFormat format : ColorFormats()) {
        const sFormatInfo& info = Describe(format);
        CAPTURE(info.name);
        const sImage image = PatternImage({5, 5, format});
        const cTexture texture = Upload(image);
        CHECK(ReadTexture(texture) == image);

        const auto kind = static_cast<std::size_t>(info.scalar);
        const cShader shader = std::array{Shaders::SampleFlat, Shaders::SampleInt, Shaders::SampleUint}[kind];
        const eFormat widest = std::array{eFormat::RGBA32Float, eFormat::RGBA32Int, eFormat::RGBA32Uint}[kind];
        const Painter texels = [&](int x, int y) {
            const glm::vec4 stored = image.Pixel((2 * x + 1) * 5 / (2 * side), (2 * y + 1) * 5 / (2 * side));
            return info.isSrgb ? DecodeSrgb(stored) : stored;
        };
        const float tolerance = info.isSrgb ? oneStep : 2.f / 65535;
        CheckPicture(Sample(shader, texture, nearestTexel, Across(), widest), texels, tolerance);
        CheckPicture(Sample(shader, texture, nearestTexel, Across(), format), texels, tolerance);
    }
}

TEST_CASE_METHOD(cGraphicsTest, "Every colour format is cleared to its value", "[textures]") {
    const auto [scalar, color] = GENERATE(table<eScalar, glm::vec4>(
        {{eScalar::Float, {0.25, 0.5, 0.75, 1}}, {eScalar::Int, {-1, 2, -3, 4}}, {eScalar::Uint, {1, 2, 3, 4}}}));
    if (scalar != eScalar::Float)
        SkipOn(eDriver::WineD3d, "Wine's Direct3D clears integer targets as if they held floats");
    for (const eFormat format : ColorFormats()) {
        if (Describe(format).scalar != scalar)
            continue;
        CAPTURE(Describe(format).name);
        const cRenderTarget target = MakeTarget(format);
        Graphics::BeginPass({.target = &target, .clearColor = color});
        Graphics::EndPass();
        CheckPicture(ReadTexture(target.Color()), Plain(color));
    }
}

TEST_CASE_METHOD(cGraphicsTest, "A block that hangs over a compressed mip's edge is updated alone", "[textures]") {
    SkipOn(eDriver::WineD3d, "Wine ignores an update whose box, in whole blocks, reaches past the mip");
    sImage chain = PatternImage({12, 12, eFormat::BC4, eTextureType::Texture2D, 1, 2});
    cTexture texture = Upload(chain);
    // The second mip is 6x6, and its last block is the chain's.
    const std::span block = std::span(chain.bytes).last(8);
    std::fill(block.begin(), block.end(), std::byte{0x5A});
    REQUIRE(texture.Update(block, {.x = 4, .y = 4, .mip = 1}));
    CheckHoldsExactly(texture, chain);
}

TEST_CASE_METHOD(cSamplingTest, "Every compressed format is decoded, updated by the block and read back",
                 "[textures]") {
    struct sCase {
        std::vector<eFormat> formats;
        std::vector<sBitField> block;
        glm::vec4 color;
    };
    constexpr sBitField halfRedAndBlue{16, 16 << 11 | 31};
    const std::vector<sCase> cases{
        {{eFormat::BC1, eFormat::BC1Srgb}, {halfRedAndBlue}, {16 / 31.f, 0, 1, 1}},
        {{eFormat::BC2, eFormat::BC2Srgb},
         {{32, 0x55555555}, {32, 0x55555555}, halfRedAndBlue},
         {16 / 31.f, 0, 1, 1 / 3.f}},
        {{eFormat::BC3, eFormat::BC3Srgb}, {{64, 51}, halfRedAndBlue}, {16 / 31.f, 0, 1, 0.2f}},
        {{eFormat::BC4}, {{8, 51}}, {0.2f, 0, 0, 1}},
        {{eFormat::BC4Signed}, {{8, -64}}, {-64 / 127.f, 0, 0, 1}},
        {{eFormat::BC5}, {{64, 51}, {8, 204}}, {0.2f, 0.8f, 0, 1}},
        {{eFormat::BC5Signed}, {{64, 127}, {8, -64}}, {1, -64 / 127.f, 0, 1}},
        // In the mode with 10-bit end points, x is the half 31x + 15, or 62x + 31 if signed.
        {{eFormat::BC6H}, {{5, 3}, {10, 462}, {10, 0}, {10, 528}}, {0.5f, 0, 2, 1}},
        {{eFormat::BC6HSigned}, {{5, 3}, {10, -231}, {10, 0}, {10, 247}}, {-0.508f, 0, 0.993f, 1}},
        {{eFormat::BC7, eFormat::BC7Srgb},
         {{7, 64}, {14, 64}, {14, 0}, {14, 127}, {14, 51}},
         glm::vec4(128, 0, 254, 102) / 255.f}};
    for (const auto& [formats, fields, color] : cases) {
        for (const eFormat format : formats) {
            CAPTURE(Describe(format).name);
            const sImage chain = PatternImage({12, 8, format, eTextureType::Array, 2, 4});
            CheckHoldsExactly(Upload(chain), chain);

            cTexture texture = MakeTexture({.width = 8, .height = 8, .format = format});
            REQUIRE(texture.Update(PackBlock(format, fields), {.x = 4, .height = 4}));
            // Direct3D allows 3% of the distance between the end points.
            CheckPicture(Sample(Shaders::SampleFlat, texture),
                         Rectangles({0, 0, 0, anyColor.a},
                                    {{{8, 0, 8, 8}, Describe(format).isSrgb ? DecodeSrgb(color) : color}}),
                         0.03f + oneStep);
        }
    }
}

TEST_CASE_METHOD(cSamplingTest, "Each layer, slice and mip holds what it was given", "[textures]") {
    for (const sImageShape& shape : {sImageShape{7, 3, eFormat::R8, eTextureType::Texture2D, 1, 3},
                                     sImageShape{5, 3, eFormat::RG8, eTextureType::Array, 3, 3},
                                     sImageShape{5, 3, eFormat::R8, eTextureType::Array, 1, 1},
                                     sImageShape{6, 6, eFormat::RGBA8, eTextureType::Cube, 1, 3},
                                     sImageShape{5, 3, eFormat::R8, eTextureType::Texture3D, 6, 3}}) {
        CAPTURE(shape.type);
        const sImage image = PatternImage(shape);
        const cTexture texture = Upload(image);
        CHECK(texture.Shape() == shape);
        CheckHoldsExactly(texture, image);
        const cTexture blank = Upload({shape, {}});
        CheckHoldsExactly(blank, {shape, std::vector<std::byte>(image.bytes.size())});
    }

    const std::array colors{red, green, blue};
    const cTexture layers = MakeTexture({"", 1, 1, eFormat::RGBA32Float, eTextureType::Array, 3, 1, colors});
    const cTexture slices = MakeTexture({"", 1, 1, eFormat::RGBA32Float, eTextureType::Texture3D, 3, 1, colors});
    for (const float index : {0.f, 1.f, 2.f}) {
        const Painter expected = Plain(colors[static_cast<std::size_t>(index)]);
        CheckPicture(Sample(Shaders::SampleArray, layers, nearestTexel, Across(index)), expected);
        CheckPicture(Sample(Shaders::SampleVolume, slices, nearestTexel, Across((index + 0.5f) / 3)), expected);
    }
    CheckPicture(Sample(Shaders::SampleVolume, slices, {}, Across(1 / 3.f)), Plain((red + green) / 2.f),
                 filterTolerance);
    CheckPicture(Sample(Shaders::SampleVolume, slices, {.wrapW = eWrap::Clamp}, Across(1.2f)), Plain(blue));
}

TEST_CASE_METHOD(cSamplingTest, "A cube map's faces face the same way, uploaded or rendered", "[textures]") {
    std::vector<glm::vec4> texels;
    texels.reserve(24);
    for (int texel = 0; texel < 24; ++texel)
        texels.push_back(OctantColor(CubeDirection(texel / 4, texel % 2 == 0 ? -1 : 1, texel % 4 < 2 ? -1 : 1)));
    const cTexture uploaded = MakeTexture({"", 2, 2, eFormat::RGBA32Float, eTextureType::Cube, 1, 1, texels});

    // A cube stands in each octant, in its colour. From the middle, only the outsides of the nearest faces show.
    const cTexture rendered =
        MakeTexture({.width = side, .height = side, .type = eTextureType::Cube, .renderTarget = true});
    const cMesh cube = MakeMesh(GeometryFactory::GenerateCube());
    for (std::uint32_t face = 0; face < 6; ++face) {
        const cRenderTarget target = MakeTarget({.colors = {{.texture = &rendered, .layer = face}}});
        Graphics::BeginPass({.target = &target});
        Graphics::SubmitCamera(cCamera::ForCubeFace({0, 0, 0}, static_cast<eCubeFace>(face), 0.001f, 10));
        for (int octant = 0; octant < 8; ++octant) {
            const glm::vec3 corner = glm::vec3(octant % 2, octant / 2 % 2, octant / 4) * 2.f - 1.f;
            cube.Draw(glm::translate(glm::mat4(1), corner * 0.51f), OctantColor(corner));
        }
        Graphics::EndPass();
    }

    Graphics::SubmitCamera(glm::mat4(1), glm::mat4(1));
    for (const cTexture* texture : {&uploaded, &rendered}) {
        for (int axis = 0; axis < 6; ++axis) {
            CAPTURE(texture == &rendered, axis);
            // The places are built on the world's axes, without the table.
            Shaders::SampleFlatMaterial places{.origin = {-0.75f, -0.75f, -0.75f, 0}};
            places.origin[axis / 2] = axis % 2 == 0 ? 1 : -1;
            places.alongX[(axis / 2 + 1) % 3] = places.alongY[(axis / 2 + 2) % 3] = 0.1f;
            CheckPicture(Sample(Shaders::SampleCube, *texture, nearestTexel, places), [&](int x, int y) {
                return OctantColor(places.origin + places.alongX * static_cast<float>(x) +
                                   places.alongY * static_cast<float>(y));
            });
        }
    }
    // Filtering reaches across the edge between +X and +Z, here through the middle of each face's own texels.
    const std::array faces{red, black, black, black, blue, black};
    CheckPicture(Sample(Shaders::SampleCube,
                        MakeTexture({"", 1, 1, eFormat::RGBA32Float, eTextureType::Cube, 1, 1, faces}), {},
                        {.origin = {1, 0, 1, 0}}),
                 Plain((red + blue) / 2.f), filterTolerance);
}

TEST_CASE_METHOD(cSamplingTest, "An update changes its region alone, for later draws alone", "[textures]") {
    cTexture quarters = MakeQuarters();
    BindTexture(quarters);
    Graphics::SetScissor(topHalf);
    quad.Draw();
    REQUIRE(quarters.Update(std::array{white, black}, {.x = 1}));
    Graphics::SetScissor(bottomHalf);
    quad.Draw();
    CheckPicture(ShowFrame(), Rectangles(red, {{rightHalf, green}, {bottomHalf, blue}, {{8, 8, 8, 8}, black}}));

    const eTextureType type = GENERATE(eTextureType::Array, eTextureType::Cube, eTextureType::Texture3D);
    const bool isVolume = type == eTextureType::Texture3D;
    sImage image = PatternImage({10, 10, eFormat::R8, type, type == eTextureType::Cube ? 1u : 6u, 2});
    cTexture texture = Upload(image);
    const std::array<std::uint8_t, 6> patch{1, 2, 3, 4, 5, 6};
    REQUIRE(texture.Update(patch, {1, 2, 3, 2, 1, isVolume ? 0u : 2u, isVolume ? 2u : 0u, 1}));
    const auto start =
        static_cast<std::size_t>(isVolume ? image.shape.Offset(1, 0) + 2 * 25 : image.shape.Offset(1, 2));
    for (std::size_t i = 0; i < patch.size(); ++i)
        image.bytes[start + (2 + i / 3) * 5 + 1 + i % 3] = std::byte{patch[i]};
    CheckHoldsExactly(texture, image);
}

TEST_CASE_METHOD(cSamplingTest, "Generated mips average in linear space", "[textures]") {
    const auto [format, type] = GENERATE(table<eFormat, eTextureType>({{eFormat::RGBA8, eTextureType::Texture2D},
                                                                       {eFormat::RGBA8Srgb, eTextureType::Texture2D},
                                                                       {eFormat::RGBA8Srgb, eTextureType::Array},
                                                                       {eFormat::RGBA8, eTextureType::Cube},
                                                                       {eFormat::RGBA8, eTextureType::Texture3D}}));
    CAPTURE(Describe(format).name, type);
    const sImageShape shape{4, 4, format, type,
                            type == eTextureType::Array || type == eTextureType::Texture3D ? 4u : 1u};
    std::vector<std::uint32_t> stripes(static_cast<std::size_t>(shape.Bytes() / 4), 0xFF0000FF);
    for (std::size_t i = 0; i < stripes.size(); i += 2)
        stripes[i] = 0xFF00FF00;
    cTexture texture = MakeTexture({"", 4, 4, format, type, shape.depth, allMips, stripes});
    REQUIRE(texture.Shape().mips == 3);
    const std::uint32_t last = shape.Layers() - 1;
    for (const std::uint32_t mip : {1, 2})
        CheckPicture(ReadTexture(texture, mip, last), Plain((red + green) / 2.f), filterTolerance);

    const std::vector<std::uint32_t> allBlue(static_cast<std::size_t>(shape.MipBytes(0) / 4), 0xFFFF0000);
    REQUIRE(texture.Update(allBlue, {.layer = last}));
    CheckPicture(ReadTexture(texture, 1, last), Plain(blue));
    REQUIRE(texture.GenerateMips());
    CheckPicture(ReadTexture(texture, 2, last), Plain(blue));
}

TEST_CASE_METHOD(cSamplingTest, "Each wrap mode applies along its own axis", "[samplers]") {
    const cTexture quarters = MakeQuarters();
    const glm::vec4 border{0.2f, 0.4f, 0.6f, 0.8f};
    const auto wrapped = [](eWrap wrap, int texel) {
        const std::array results{(texel + 8) % 2, (texel + 9) % 4 / 2, texel > 0 ? 1 : 0,
                                 texel == 0 || texel == 1 ? texel : -1};
        return results[static_cast<std::size_t>(wrap)];
    };
    for (int mode = 0; mode < 4; ++mode) {
        CAPTURE(mode);
        const sSampler sampler{
            .filter = eFilter::Nearest, .wrap = eWrap(mode), .wrapV = eWrap((mode + 1) % 4), .border = border};
        // One texel a pixel, from texel -8.
        const Shaders::SampleFlatMaterial places{{-3.75f, -3.75f, 0, 0}, {0.5f, 0, 0, 0}, {0, 0.5f, 0, 0}};
        CheckPicture(Sample(Shaders::SampleFlat, quarters, sampler, places), [&](int x, int y) {
            const int column = wrapped(sampler.wrap, x - 8), row = wrapped(sampler.wrapV, y - 8);
            return column < 0 || row < 0 ? border : Quarters(2, 2)(column, row);
        });
    }
}

TEST_CASE_METHOD(cSamplingTest, "Texels and mips are each filtered as asked", "[samplers]") {
    const cTexture texture =
        MakeTexture({"", 2, 1, eFormat::RGBA32Float, eTextureType::Texture2D, 1, 2, std::array{red, green, blue}});
    for (const eFilter filter : {eFilter::Nearest, eFilter::Linear}) {
        for (const eFilter mipFilter : {eFilter::Nearest, eFilter::Linear}) {
            CAPTURE(filter, mipFilter);
            // From the middle of one texel to that of the next, and from one mip to the next.
            const Shaders::SampleFlatMaterial places{
                {0.25f + 0.25f / side, 0.5f, 0, 0.5f / side}, {0.5f / side, 0, 0, 0}, {0, 0, 0, 1.f / side}};
            const auto weight = [](eFilter kind, int pixel) {
                const float share = (static_cast<float>(pixel) + 0.5f) / side;
                return kind == eFilter::Linear ? share : std::round(share);
            };
            // Drivers may shorten the blend between mips, so only its middle and its ends are checked, and loosely.
            const Painter expected = [&](int x, int y) {
                const glm::vec4 color = glm::mix(glm::mix(red, green, weight(filter, x)), blue, weight(mipFilter, y));
                return y == 0 || y == side / 2 || y == side - 1 ? color : anyColor;
            };
            CheckPicture(Sample(Shaders::SampleFlat, texture, {filter, mipFilter}, places), expected, 1.f / side);
        }
    }
}

TEST_CASE_METHOD(cSamplingTest, "Anisotropy keeps the detail that a squeezed texture's mips lose", "[samplers]") {
    // Stripes across a texture that is squeezed eight times along them.
    std::vector<std::uint8_t> stripes(std::size_t{8} * side * side);
    for (std::size_t i = 0; i < stripes.size(); ++i)
        stripes[i] = i % 8 < 4 ? 255 : 0;
    const cTexture texture =
        MakeTexture({"", side, 8 * side, eFormat::R8, eTextureType::Texture2D, 1, allMips, stripes});
    const auto contrast = [&](std::uint32_t anisotropy) {
        BindTexture(texture, {.anisotropy = anisotropy});
        const sImage picture = DrawInto(MakeTarget(), [&] { quad.Draw(); });
        return picture.Pixel(1, 8).r - picture.Pixel(5, 8).r;
    };
    CHECK(std::abs(contrast(1)) < 0.25f);
    CHECK(contrast(16) > 0.75f);
}

TEST_CASE_METHOD(cSamplingTest, "A shadow sampler compares, and filters the outcomes", "[samplers]") {
    const cRenderTarget shadows = MakeTarget(eFormat::None, eFormat::Depth32Float);
    Graphics::BeginPass({.target = &shadows, .clearDepth = 0.75f});
    Fill(topHalf, white, 0.25f);
    Fill(leftHalf, white, 0.5f);
    Graphics::EndPass();
    for (int test = 0; test < 8; ++test) {
        CAPTURE(test);
        const sSampler sampler{.filter = eFilter::Nearest, .compare = eCompare(test)};
        CheckPicture(Sample(Shaders::SampleShadow, shadows.Depth(), sampler, Across(0.5f)), [&](int x, int y) {
            return Passes(sampler.compare, 0.5f, y < 8 ? 0.25f : x < 8 ? 0.5f : 0.75f) ? white : nothing;
        });
    }
    CheckPicture(Sample(Shaders::SampleShadow, shadows.Depth(), {}, {.origin = {0.5f, 0.5f, 0.6f, 0}}),
                 Plain(glm::vec4(0.25f)), filterTolerance);
}

TEST_CASE_METHOD(cSamplingTest, "Image files load upright, as colour or as data", "[textures]") {
    const cScratchFolder folder;
    const auto load = [&](const std::filesystem::path& path, eImageContent content = eImageContent::Color) {
        cTexture texture;
        REQUIRE(texture.Load(path, content));
        CHECK(texture.Name() == ToUtf8(path.filename()));
        return Sample(Shaders::SampleFlat, texture);
    };
    const auto above = [](const glm::vec4& color) { return Rectangles(black, {{topHalf, color}}); };
    const glm::vec4 stored{128 / 255.f, 0, 1, 1};

    sImage image{{1, 2}, {}};
    for (const int byte : {128, 0, 255, 255, 0, 0, 0, 255})
        image.bytes.push_back(static_cast<std::byte>(byte));
    REQUIRE(WritePng(folder.Path("a.png"), image));
    CheckPicture(load(folder.Path("a.png")), above(DecodeSrgb(stored)));
    CheckPicture(load(folder.Path("a.png"), eImageContent::Data), above(stored));

    using namespace std::string_view_literals;
    CheckPicture(
        load(folder.Write("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n\x80\x40\x20\x83\0\0\0\0"sv)),
        above({4, 2, 1, 1}));

    // The header of a 4x4 DXT1 file, then one block: blue in its top two rows and black below.
    std::array<std::uint32_t, 34> dds{0x20534444, 124, 0x1007, 4, 4};
    dds[19] = 32, dds[20] = 4, dds[21] = 0x31545844, dds[27] = 0x1000, dds[32] = 31, dds[33] = 0x55550000;
    CheckPicture(load(folder.Write("a.dds", {reinterpret_cast<const char*>(dds.data()), sizeof dds})), above(blue));
}

TEST_CASE_METHOD(cQuadTest, "A material's texture comes before a submitted one, and that before the default",
                 "[textures]") {
    cMaterial material = MakeMaterial();
    material.Bind();
    Fill({0, 0, 4, side}, white);
    Graphics::SubmitTexture("baseColorMap", MakeSolid(red));
    Fill({4, 0, 4, side}, white);
    REQUIRE(material.SetTexture("baseColorMap", MakeSolid(green)));
    Fill({8, 0, 4, side}, white);
    Graphics::SubmitTexture("baseColorMap", cTexture());
    BindState({});
    Fill({12, 0, 4, side}, white);
    CheckPicture(ShowFrame(), Rectangles(white, {{{4, 0, 4, side}, red}, {{8, 0, 4, side}, green}}));
}

} // namespace dihedral::tests
