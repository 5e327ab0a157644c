#include "../../../Platform/cProcess.h"
#include "Pictures.h"
#include "Results.h"
#include "cScratchFolder.h"

#include <algorithm>
#include <thread>

namespace dihedral::tests {
namespace {

class cCaptureTest {
public:
    void Capture(std::vector<std::string> command) const {
        command.insert(command.begin(), {CAPTURE_SCRIPT, "--game", MYGAME, "--out", ToUtf8(folder.Path())});
        cProcess process;
        REQUIRE(process.Start(command));
        while (!process.HasEnded())
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }

    sImage Picture(std::string_view name) const {
        sImage image;
        REQUIRE(ReadImage(folder.Path(name), image));
        return image;
    }

    void CheckInOrder(std::string_view name, std::initializer_list<std::string_view> parts) const {
        const std::string text = folder.Read(name);
        INFO(text);
        std::size_t place = 0;
        for (const std::string_view part : parts) {
            INFO("looking for " << part);
            place = text.find(part, place);
            REQUIRE(place != std::string::npos);
        }
    }

    const cScratchFolder folder;
};

} // namespace

TEST_CASE_METHOD(cCaptureTest, "RenderDoc replays the rectangle") {
    Capture({"--scene", "rectangle", "--size", "64x64"});
    const sImage window = Picture("window.png");
    const glm::vec4 color = DecodeSrgb(window.Pixel(48, 16));
    CHECK(color != black);
    const Painter rectangle = [&](int x, int y) { return x >= 32 && y < 32 ? color : black; };
    CheckPicture(window, rectangle);
    CheckPicture(Picture("clear.png"), Plain(black));
    CheckPicture(Picture("draw.png"), rectangle);

    const sImage wireframe = Picture("wireframe.png");
    CHECK(wireframe.Pixel(47, 16) != wireframe.Pixel(40, 8)); // the diagonal, against the inside of a triangle
    CHECK(wireframe.Pixel(16, 16) == wireframe.Pixel(40, 8));
    CheckInOrder("events.txt", {" Window\n", "   glClear", "   Changing colour x1\n", "     glDraw",
                                "6 indices x 1 -> Window colour 0"});
    CheckInOrder("frame.json",
                 {"\"resources\"", "\"Mesh indices\"", "\"Mesh vertices\"", "\"Rectangle\"", "\"triangles\": 2,"});
}

TEST_CASE_METHOD(cCaptureTest, "RenderDoc replays the shadows") {
    Capture({"--scene", "shadows", "--size", "160x90"});
    CheckInOrder("events.txt", {" Shadow", "   glClear", "indices", "-> Shadow map", " Temple\n", "   Lit x", "indices",
                                "-> Window"});
    CheckSamePicture(Picture("draw.png"), Picture("window.png"), 0.1f);
}

} // namespace dihedral::tests
