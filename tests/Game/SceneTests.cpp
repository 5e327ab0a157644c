#include "Pictures.h"
#include "cGameTest.h"

#include <Dihedral/Engine/Images/Comparison.h>

#include <catch2/catch_approx.hpp>
#include <glm/packing.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace dihedral::tests {
namespace {

Arguments SmallScene(const std::string& name, const std::string& frames = "1") {
    Arguments arguments{"--scene", name, "--size", "256x144", "--time", "1", "--frames", frames};
    if (name == "asteroids" || name == "sprites" || name == "swarm" || name == "particles")
        arguments.insert(arguments.end(), {"--objects", "3000"});
    if (name == "crowd")
        arguments.insert(arguments.end(), {"--objects", "60"});
    if (name == "streaming")
        arguments.insert(arguments.end(), {"--objects", "20"});
    return arguments;
}

void CheckNotBlank(const sImage& image, const std::string& scene) {
    std::set<std::uint32_t> colors;
    for (std::uint32_t y = 0; y < image.shape.height; ++y) {
        for (std::uint32_t x = 0; x < image.shape.width; ++x)
            colors.insert(glm::packUnorm4x8(image.Pixel(x, y)));
    }
    // A sky's gradient alone has a few hundred colours.
    CHECK(colors.size() >= (scene == "rectangle" ? 2 : 1500));
}

// The pictures may differ by 2/255 on all pixels, and by more on 0.5% of them.
void CheckAlike(const sImage& first, const sImage& second, const std::string& name) {
    sImageComparison comparison;
    REQUIRE(CompareImages(first, second, 2, comparison));
    if (comparison.shareWithinTolerance >= 0.995)
        return;
    const std::filesystem::path folder = std::filesystem::absolute("PictureFailures");
    std::filesystem::create_directories(folder);
    CHECK(WritePng(folder / (name + "-first.png"), first));
    CHECK(WritePng(folder / (name + "-second.png"), second));
    CHECK(WritePng(folder / (name + "-heat.png"), comparison.heatMap));
    FAIL_CHECK("only " << 100 * comparison.shareWithinTolerance << "% of the pixels agree; see "
                       << ToUtf8(folder / name) << "-*.png");
}

std::string Tetrahedron(double size, double offset) {
    const double end = offset + size;
    return Concat("v ", offset, ' ', offset, ' ', offset, "\nv ", end, ' ', offset, ' ', offset, "\nv ", offset, ' ',
                  end, ' ', offset, "\nv ", offset, ' ', offset, ' ', end, "\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
}

Arguments SwarmOf(const std::string& model) {
    return {"--scene", "swarm", "--size", "256x144", "--time", "1", "--objects", "20", "--model", model};
}

} // namespace

TEST_CASE_METHOD(cGameTest, "The rectangle lights the upper right quarter in a colour that changes", "[each-api]") {
    std::set<std::uint32_t> colors;
    for (const char* time : {"0", "1", "3.14"}) {
        const sImage picture = Screenshot({"--scene", "rectangle", "--size", "256x256", "--time", time});
        REQUIRE(picture.shape == sImageShape{.width = 256, .height = 256});
        const glm::vec4 color = picture.Pixel(200, 50);
        CHECK(std::max({color.r, color.g, color.b}) > 0.5f);
        const glm::vec4 linear = DecodeSrgb(color);
        CheckPicture(
            picture, [&](int x, int y) { return x >= 128 && y < 128 ? linear : black; }, 0.5f / 255);
        colors.insert(glm::packUnorm4x8(color));
    }
    CHECK(colors.size() == 3);
}

TEST_CASE_METHOD(cGameTest, "Every scene is a picture, the same after three frames as after one", "[one-api]") {
    for (const std::string& name : SceneNames()) {
        INFO(name);
        const sImage first = Screenshot(SmallScene(name));
        CheckNotBlank(first, name);
        const sImage third = Screenshot(SmallScene(name, "3"));
        if (first != third)
            CheckSamePicture(third, first);
    }
}

// Direct3D draws more frames, to show as well that a frame does not depend on earlier ones.
TEST_CASE_METHOD(cGameTest, "Every scene is a picture, the same on Direct3D and OpenGL", "[both-apis]") {
    for (const std::string& name : SceneNames()) {
        INFO(name);
        const sImage direct3D = Screenshot(SmallScene(name, "2"), "d3d");
        CheckNotBlank(direct3D, name);
        CheckAlike(direct3D, Screenshot(SmallScene(name), "gl"), name + "-d3d-gl");
    }
}

TEST_CASE_METHOD(cGameTest, "The swarm frames a model whatever its size and place", "[options]") {
    const sImage unit = Screenshot(SwarmOf(WriteFile("unit.obj", Tetrahedron(1, 0))));
    CHECK(unit != Screenshot(SwarmOf(WriteFile("point.obj", Tetrahedron(0, 0)))));
    CheckAlike(unit, Screenshot(SwarmOf(WriteFile("tiny.obj", Tetrahedron(0x1p-16, -0x1p-10)))), "tiny-model");
    CheckAlike(unit, Screenshot(SwarmOf(WriteFile("huge.obj", Tetrahedron(0x1p20, 0x1p26)))), "huge-model");
}

TEST_CASE_METHOD(cGameTest, "The swarm draws a model's materials, transparent ones too", "[options]") {
    WriteFile("green.mtl", "newmtl green\nKd 0 1 0\nd 0.8\n");
    const sImage picture =
        Screenshot(SwarmOf(WriteFile("green.obj", "mtllib green.mtl\nusemtl green\n" + Tetrahedron(1, 0))));
    int greenPixels = 0;
    for (std::uint32_t y = 0; y < picture.shape.height; ++y) {
        for (std::uint32_t x = 0; x < picture.shape.width; ++x) {
            const glm::vec4 color = picture.Pixel(x, y);
            greenPixels += color.g > 2 * std::max(color.r, color.b) ? 1 : 0;
        }
    }
    CHECK(greenPixels > 300);
}

TEST_CASE_METHOD(cGameTest, "The game is the default, and records each rock once in each of two passes", "[options]") {
    const sGameRun run = Run({"--headless", "--size", "64x36", "--time", "0"});
    INFO(run.output);
    std::istringstream figures(run.output.substr(run.output.find("Last frame:")));
    std::string word;
    int objects = 0;
    int calls = 0;
    int culled = 0;
    figures >> word >> word >> objects >> word >> word >> calls >> word >> word >> culled;
    CHECK(objects > 10'000);
    CHECK(objects + culled == Catch::Approx(2 * 50'000).margin(1'000));
}

TEST_CASE_METHOD(cGameTest, "The game says when it draws fewer rocks, and --objects overrides that", "[options]") {
    const Arguments tiny{"--api", Api(), "--headless", "--size", "64x36"};
    const std::string output = Run(tiny).output;
    INFO(output);
    const std::size_t notes = CountOf("llvmpipe", output) + CountOf("Basic Render Driver", output) > 0 ? 1 : 0;
    CHECK(CountOf("software renderer: low quality, with 5,000 rocks", output) == notes);
    Arguments counted = tiny;
    counted.insert(counted.end(), {"--objects", "7"});
    CHECK(CountOf("with 7 rocks", Run(counted).output) == notes);
}

TEST_CASE_METHOD(cGameTest, "50,000 sprites, their map and their text take at most 20 draw calls", "[each-api]") {
    const sGameRun run = Run({"--api", Api(), "--scene", "sprites", "--headless", "--size", "128x72", "--time", "1"});
    INFO(run.output);
    std::istringstream figures(run.output.substr(run.output.find("Last frame:")));
    std::string word;
    int objects = 0;
    int calls = 0;
    figures >> word >> word >> objects >> word >> word >> calls;
    CHECK(objects > 50'000);
    CHECK(calls <= 20);
}

TEST_CASE_METHOD(cGameTest, "The valley is the same picture in every run, also far from the origin", "[options]") {
    const Arguments arguments{"--scene", "streaming", "--size", "128x72", "--objects", "20", "--time", "999999"};
    const sImage first = Screenshot(arguments);
    CheckNotBlank(first, "streaming");
    CHECK(Screenshot(arguments) == first);
}

TEST_CASE_METHOD(cGameTest, "The bloom's targets fit a window of one pixel", "[options]") {
    CHECK(Screenshot({"--scene", "postprocess", "--size", "1x1"}).shape == sImageShape{.width = 1, .height = 1});
}

TEST_CASE_METHOD(cGameTest, "A run with --frames counts the last frame's objects and draw calls", "[options]") {
    const sGameRun run =
        Run({"--scene", "swarm", "--headless", "--size", "64x36", "--objects", "500", "--frames", "2"});
    CHECK(run.output.ends_with("\nLast frame: 501 objects in 2 draw calls, 0 culled\n"));
}

} // namespace dihedral::tests
