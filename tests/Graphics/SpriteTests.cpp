#include "Scenes.h"

#include <numbers>

namespace dihedral::tests {
namespace {

class cSpriteTest : public cGraphicsTest {
public:
    cSpriteTest() {
        REQUIRE(effect.Initialize());
        Graphics::SubmitPixelCamera();
    }

    cSpriteSheet MakeSheet(const cTexture& texture, eFilter filter = eFilter::Nearest) const {
        cSpriteSheet sheet;
        REQUIRE(sheet.Initialize(effect, texture, {.filter = filter}));
        return sheet;
    }

    cSpriteEffect effect;
};

} // namespace

TEST_CASE_METHOD(cSpriteTest, "Sprites are placed, mirrored and turned in one batch", "[sprites]") {
    const cSpriteSheet sheet = MakeSheet(MakeQuarters());
    sheet.Draw({.scale = {8, 8}});
    CheckPicture(ShowFrame(), Quarters());

    sheet.Draw({.position = {1, 2}, .source = {0, 1}, .scale = {2, 3}});
    sheet.Draw({.position = {12, 0}, .source = {0, 0, 2, 1}, .scale = {-2, 2}});
    sheet.Draw({.position = {8, 12},
                .source = {0, 0, 2, 1},
                .scale = {3, 2},
                .anchor = {0.5f, 0.5f},
                .angle = std::numbers::pi_v<float> / 2});
    sheet.Draw({.position = {15, 15}, .source = {1, 1}, .color = green});
    CheckPicture(ShowFrame(), Rectangles(black, {{{1, 2, 2, 3}, blue},
                                                 {{3, 2, 2, 3}, yellow},
                                                 {{8, 0, 2, 2}, green},
                                                 {{10, 0, 2, 2}, red},
                                                 {{7, 9, 2, 3}, red},
                                                 {{7, 12, 2, 3}, green},
                                                 {{15, 15, 1, 1}, green}}));
    CHECK(Graphics::Statistics().drawCalls == 1);
}

TEST_CASE_METHOD(cSpriteTest, "Filtering does not reach past a sprite's source", "[sprites]") {
    MakeSheet(MakeQuarters(), eFilter::Linear).Draw({.source = {1, 0, 1, 1}, .scale = {16, 16}});
    CheckPicture(ShowFrame(), Plain(green));
}

TEST_CASE_METHOD(cSpriteTest, "Sprites of many textures keep their order in one draw call", "[sprites]") {
    const auto colorOf = [](int x, int /*y*/) { return glm::vec4(static_cast<float>(x) / side, 1, 0, 1); };
    std::vector<cSpriteSheet> sheets(side);
    for (int x = 0; x < side; ++x) {
        const std::array pixels{red, colorOf(x, 0)};
        sheets[x] = MakeSheet(MakeTexture({.width = 2, .height = 1, .format = eFormat::RGBA32Float, .pixels = pixels}));
    }
    for (int x = side - 1; x >= 0; --x)
        sheets[x].Draw({.source = {1, 0}, .scale = {x + 1, side}});
    CheckPicture(ShowFrame(), colorOf);
    CHECK(Graphics::Statistics().drawCalls == 1);
}

TEST_CASE_METHOD(cSpriteTest, "A sprite has its colour in both spaces, and blends in its pass's",
                 "[sprites][display-space]") {
    constexpr glm::vec4 color{0.002f, 0.2f, 0.7f, 1};
    constexpr glm::vec4 half{0.5f, 0.5f, 0.5f, 1};
    const cSpriteSheet sheet = MakeSheet(MakeSolid(color));
    const auto drawRow = [&](float y) {
        sheet.Draw({.position = {0, y}, .scale = {8, 8}});
        sheet.Draw({.position = {8, y}, .scale = {8, 8}, .color = {0, 0, 0, 0.5f}});
    };
    Graphics::BeginPass({.clearColor = white, .colorSpace = eColorSpace::Display});
    drawRow(0);
    Graphics::EndPass();
    drawRow(8);
    CheckPicture(ShowFrame(), Rectangles(color, {{{8, 0, 8, 8}, DecodeSrgb(half)}, {{8, 8, 8, 8}, half}}));
}

TEST_CASE_METHOD(cSpriteTest, "Misused sprites are named", "[sprites]") {
    cSpriteSheet sheet;
    sheet.Draw({});
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"cSpriteSheet::Draw", "[NotInitialized]"});
    CheckFailure(sheet.Initialize(effect, cTexture()), eResult::InvalidState, {"texture", "[NotInitialized]"});
    CheckFailure(sheet.Initialize(cSpriteEffect(), MakeQuarters()), eResult::InvalidState,
                 {"effect", "[NotInitialized]"});
    sheet = MakeSheet(MakeQuarters());
    for (const sRectangle& source : {sRectangle{1, 0, 2, 1}, {0, 2}, {-1, 0, 1, 1}, {0, 0, 1, -1}}) {
        sheet.Draw({.source = source});
        CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"which is 2x2", "[Rectangle]"});
    }
    sheet.Draw({.angle = anyColor.x});
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"[Transform]"});
}

} // namespace dihedral::tests
