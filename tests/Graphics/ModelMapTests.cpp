#include "../Engine/Images/SampleImages.h"
#include "../Engine/Images/sDdsFile.h"
#include "QuadFiles.h"
#include "Scenes.h"
#include "cMemoryArchive.h"

#include <catch2/generators/catch_generators.hpp>

#include <bit>

namespace dihedral::tests {
namespace {

constexpr std::string_view usesSurface = "mtllib quad.mtl\nusemtl surface\n";

// A square that fills the picture, seen from +Z under a white sun and no other light.
class cMapTest : public cGraphicsTest {
public:
    cMapTest() {
        Graphics::SubmitCamera(cCamera().LookAt({0, 0, 5}, {0, 0, 0}).SetOrthographic(2, 1, 9));
        Shine({0, 0, -1});
    }

    static void Shine(const glm::vec3& direction) {
        Graphics::SubmitConstants(Shaders::LitLighting{.sunDirection = direction,
                                                       .sunColor = glm::vec3(1),
                                                       .skyColor = glm::vec3(0),
                                                       .groundColor = glm::vec3(0)});
    }

    void Load(std::string_view material, const sModelFiles& files = {}) {
        folder.Write("quad.mtl", Concat("newmtl surface\n", material));
        REQUIRE(model.Load(folder.Write("quad.obj", QuadObj(1, usesSurface)), {}, files));
    }

    sImage Picture(std::uint32_t size = side) const {
        return DrawInto(MakeTarget({.width = size, .height = size, .colors = {{eFormat::RGBA8}}}),
                        [&] { model.Draw(); });
    }

    sImage PictureOf(std::string_view material) {
        Load(material);
        return Picture();
    }

    cScratchFolder folder;
    cModel model;
};

glm::vec4 Lightness(float value) {
    return {value, value, value, 1};
}

std::string OnePixelDds(std::uint32_t dxgiFormat, const std::string& pixel) {
    return sDdsFile{.width = 1, .height = 1, .dxgiFormat = dxgiFormat}.With(pixel);
}

std::string PackFloats(std::initializer_list<float> values) {
    std::string bytes;
    for (const float value : values)
        bytes += PackLittle(4, {std::bit_cast<std::uint32_t>(value)});
    return bytes;
}

// Filtering blurs the pixels beside each half's edges.
Painter InsideHalves(const glm::vec4& left, const glm::vec4& right) {
    return [=](int x, int) { return x % 8 == 0 || x % 8 == 7 ? anyColor : x < 8 ? left : right; };
}

} // namespace

TEST_CASE_METHOD(cMapTest, "A cut-out keeps its coverage and its colour with distance", "[maps]") {
    const int bars = GENERATE(1, 3, 5, 7);
    const std::string_view maps = GENERATE("map_Kd fence.png\nmap_d fence.png", "map_Kd paint.png\nmap_d mask.png");
    const auto fence = [&](const glm::vec4& gap) { return [=](int x, int) { return x % 8 < bars ? white : gap; }; };
    WritePicture(folder.Path("fence.png"), 256, fence(nothing));
    WritePicture(folder.Path("paint.png"), 256, fence(black));
    WritePicture(folder.Path("mask.png"), 256, fence(black));
    Load(maps);
    for (const std::uint32_t size : {256, 150, 90, 64, 45, 32, 23, 16}) {
        CAPTURE(bars, maps, size);
        const sImage picture = Picture(size);
        float covered = 0;
        float darkest = 1;
        for (std::uint32_t i = 0; i < size * size; ++i) {
            if (const glm::vec4 pixel = picture.Pixel(i % size, i / size); pixel.a > 0) {
                covered += 1 / static_cast<float>(size * size);
                darkest = std::min(darkest, pixel.r);
            }
        }
        CAPTURE(covered);
        CHECK(std::abs(covered - static_cast<float>(bars) / 8) < 0.05f);
        CHECK(darkest > 0.98f);
    }
}

TEST_CASE_METHOD(cMapTest, "A model casts the shadow of what is at least half opaque", "[maps]") {
    WritePicture(folder.Path("leaf.png"), side, Rectangles(nothing, {{leftHalf, green}}));
    const auto check = [&](std::string_view material, const sRectangle& shadow) {
        CAPTURE(material);
        Load(material);
        const cRenderTarget target = MakeTarget(eFormat::None, eFormat::Depth32Float);
        Graphics::BeginPass({.target = &target});
        model.DrawShadow();
        Graphics::EndPass();
        CheckPicture(ReadTexture(target.Depth()), Rectangles(white, {{shadow, glm::vec4(0.5f)}}));
    };
    check("map_Kd leaf.png\nmap_d leaf.png", leftHalf);
    check("map_Kd leaf.png\nmap_d -o 0.5 0 leaf.png", rightHalf);
    check("map_Kd leaf.png", everywhere);
    check("d 0.75\nmap_Kd leaf.png", leftHalf);
    check("d 0.25", {});
}

TEST_CASE_METHOD(cMapTest, "A colour map's alpha weighs its mips only while it is opacity", "[maps]") {
    WritePicture(folder.Path("gloss.png"), 2 * side,
                 [](int x, int) { return x % 2 == 0 ? glm::vec4(1, 0, 0, 0) : green; });
    CheckPicture(PictureOf("map_Kd gloss.png"), Plain({0.5f, 0.5f, 0, 0.5f}), 2 * oneStep);
    std::filesystem::remove(folder.Path("gloss.png"));
    REQUIRE(model.SetMaterial(0, {.opacity = 0.5f, .diffuseMap{.path = folder.Path("gloss.png")}}));
    CheckPicture(Picture(), Plain({0, 0.25f, 0, 0.25f}));
}

TEST_CASE_METHOD(cMapTest, "A map without its factor shows, and a factor without its map does not", "[maps]") {
    WritePicture(folder.Path("red.png"), 4, Plain(red));
    CheckPicture(PictureOf("Kd 0 0 0\nmap_Ke red.png"), Plain(red));
    CheckPicture(PictureOf("Kd 0 0 0\nNs 250\nmap_Ks red.png"), Plain(red));
    CheckPicture(PictureOf("Kd 0 0 0\nmap_Ks red.png"), Plain(red));
    CheckPicture(PictureOf("Kd 0 0 1\nmap_Ke gone.png"), Plain(blue));
    log.Expect({"gone.png"});
}

TEST_CASE_METHOD(cMapTest, "Each map has its own scale and offset", "[maps]") {
    WritePicture(folder.Path("red.png"), side, Rectangles(black, {{leftHalf, red}}));
    WritePicture(folder.Path("green.png"), side, Rectangles(black, {{leftHalf, green}}));
    WritePicture(folder.Path("mask.png"), side, Rectangles(black, {{leftHalf, white}}));
    WritePicture(folder.Path("clear.png"), side, Rectangles({0, 1, 0, 0}, {{leftHalf, red}}));
    WritePicture(folder.Path("lean.png"), side,
                 Rectangles(DecodeSrgb({0.5f, 0.5f, 1, 1}), {{leftHalf, DecodeSrgb({0.8f, 0.5f, 0.9f, 1})}}));
    CheckPicture(PictureOf("map_Kd -o 0.5 0 red.png\nKe 1 1 1\nmap_Ke green.png"), InsideHalves(green, red));
    CheckPicture(PictureOf("map_Kd red.png\nKs 1 1 1\nNs 9\nmap_Ks -s -1 1 green.png"), InsideHalves(red, green));
    CheckPicture(PictureOf("map_Kd clear.png\nmap_d -o 0.5 0 mask.png"), InsideHalves(nothing, green));
    CheckPicture(PictureOf("map_d -o 0.5 0 mask.png"), InsideHalves(nothing, white));
    CheckPicture(PictureOf("map_Kd -s 0 1 -o 0.25 0 mask.png\nnorm -o 0.5 0 lean.png"),
                 InsideHalves(white, Lightness(0.8f)), 2 * oneStep);
}

TEST_CASE_METHOD(cMapTest, "A negative scale mirrors a normal map's slopes", "[maps]") {
    WritePicture(folder.Path("right.png"), 4, Plain(DecodeSrgb({0.8f, 0.5f, 0.9f, 1})));
    WritePicture(folder.Path("up.png"), 4, Plain(DecodeSrgb({0.5f, 0.8f, 0.9f, 1})));
    Shine({-0.6f, 0, -0.8f});
    CheckPicture(PictureOf("norm -s 1 -1 right.png"), Plain(white), 0.02f);
    CheckPicture(PictureOf("norm -s -1 1 right.png"), Plain(Lightness(0.28f)), 0.02f);
    Shine({0, -0.6f, -0.8f});
    CheckPicture(PictureOf("norm -s -1 1 up.png"), Plain(white), 0.02f);
    CheckPicture(PictureOf("norm -s 1 -1 up.png"), Plain(Lightness(0.28f)), 0.02f);
}

TEST_CASE_METHOD(cMapTest, "A normal map works in any format", "[maps]") {
    // Each holds the normal (-0.6, 0, 0.8).
    const auto [name, file] = GENERATE(table<std::string, std::string>(
        {{"RG8", OnePixelDds(49, PackBytes({51, 128}))},
         {"RGBA8Srgb", OnePixelDds(29, PackBytes({51, 128, 230, 255}))},
         {"RGBA8Uint", OnePixelDds(30, PackBytes({51, 128, 230, 255}))},
         {"RG16", OnePixelDds(35, PackLittle(2, {13107, 32768}))},
         {"RGBA16", OnePixelDds(11, PackLittle(2, {13107, 32768, 58982, 65535}))},
         {"floats from 0", OnePixelDds(2, PackFloats({0.2f, 0.5f, 0.9f, 1}))},
         {"floats from -1", OnePixelDds(2, PackFloats({-0.6f, 0, 0.8f, 1}))},
         {"two floats from -1", OnePixelDds(16, PackFloats({-0.6f, 0}))},
         {"BC1", sDdsFile{.fourCc = "DXT1"}.With(PackLittle(4, {6 << 11 | 32 << 5 | 28, 0}))},
         {"BC5", sDdsFile{.fourCc = "ATI2"}.With(PackLittle(4, {51, 0, 128, 0}))},
         {"BC5Signed", sDdsFile{.fourCc = "BC5S"}.With(PackLittle(4, {256 - 76, 0, 0, 0}))},
         {"BC5Signed of 3x3",
          sDdsFile{.width = 3, .height = 3, .fourCc = "BC5S"}.With(PackLittle(4, {256 - 76, 0, 0, 0}))}}));
    CAPTURE(name);
    folder.Write("normals.dds", file);
    Shine({-0.6f, 0, -0.8f});
    CheckPicture(PictureOf("norm normals.dds"), Plain(Lightness(0.28f)), 0.02f);
}

TEST_CASE_METHOD(cMapTest, "Heights and opacities work in any format", "[maps]") {
    // Each has four columns, from black to white.
    const std::string wideRow = PackLittle(2, {0, 0x5555, 0xAAAA, 0xFFFF});
    const auto row = [](std::uint32_t dxgiFormat) { return sDdsFile{.height = 1, .dxgiFormat = dxgiFormat}; };
    constexpr std::uint32_t rising = 1 | 6 << 3 | 3 << 6;
    const auto [name, file] = GENERATE_COPY(table<std::string, std::string>(
        {{"16-bit PNG", GreyPng(4, 1, 16, PackBytes({0}) + wideRow)},
         {"R8", row(61).With(PackBytes({0, 85, 170, 255}))},
         {"R16", row(56).With(wideRow)},
         {"R32Float", row(41).With(PackFloats({0, 1 / 3.f, 2 / 3.f, 1}))},
         {"BC1", sDdsFile{.fourCc = "DXT1"}.With(PackLittle(4, {0xFFFF, 0x2D2D2D2D}))},
         {"BC4", sDdsFile{.fourCc = "ATI1"}.With(PackBytes({255, 0}) +
                                                 PackLittle(3, {rising << 12 | rising, rising << 12 | rising}))}}));
    CAPTURE(name);
    folder.Write("ramp.image", file);

    // Between the middle columns it rises by a third for each of them, or 5/14 in BC4: a slope of about 0.75.
    Shine({-0.6f, 0, -0.8f});
    CHECK(std::abs(PictureOf("bump -bm 55 ramp.image").Pixel(8, 8).r - 0.28f) < 0.04f);
    Shine({0, 0, -1});
    folder.Write("red.dds", sDdsFile{.width = 8, .fourCc = "DXT1"}.With(PackLittle(4, {0xF800, 0, 0xF800, 0})));
    const sImage cut = PictureOf("map_Kd red.dds\nmap_d ramp.image");
    CHECK(cut.Pixel(5, 8) == nothing);
    CHECK(glm::vec3(cut.Pixel(10, 8)) == glm::vec3(red));
    const glm::vec4 grey = PictureOf("map_Kd ramp.image").Pixel(10, 8);
    CHECK((grey.r > 0.3f && std::abs(grey.r - grey.g) < 0.02f && grey.r == grey.b));
}

TEST_CASE_METHOD(cMapTest, "A game can say that a model's DDS files hold sRGB", "[maps]") {
    folder.Write("old.dds", OnePixelDds(28, PackBytes({128, 128, 128, 255})));
    CheckPicture(PictureOf("map_Kd old.dds"), Plain(Lightness(128 / 255.f)));
    Load("map_Kd old.dds", {.colors = eImageContent::SrgbColor});
    CheckPicture(Picture(), Plain(Lightness(0.216f)));
}

TEST_CASE_METHOD(cMapTest, "A model and its maps load from an archive", "[maps]") {
    cMemoryArchive archive;
    archive.files = {{"ships/quad.obj", QuadObj(1, usesSurface)},
                     {"ships/quad.mtl", "newmtl surface\nmap_Kd ..\\paint\\green.dds\nmap_Ke cube.dds"},
                     {"ships/cube.dds", sDdsFile{.width = 1, .height = 1, .miscFlags = 4}.With(NoiseBytes(24))},
                     {"paint/green.dds", OnePixelDds(29, PackBytes({0, 255, 0, 255}))}};
    REQUIRE(model.Load("ships/quad.obj", {}, {.archive = &archive}));
    log.Expect({"cube.dds", "not a cube", "without this map"});
    CheckFailure(model.Load("ships/other.obj", {}, {.archive = &archive}), eResult::FileNotFound,
                 {"other.obj", "archive"});
    CheckPicture(Picture(), Plain(green));
}

} // namespace dihedral::tests
