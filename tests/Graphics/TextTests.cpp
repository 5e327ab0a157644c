#include "Scenes.h"
#include "TestFont.h"

#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace dihedral::tests {
namespace {

constexpr sTextStyle eightHigh{.size = 8};

cFont MakeFont(const std::string& file = sTestFont().File(), std::uint32_t atlasSide = 64) {
    cFont font;
    REQUIRE(font.LoadFromMemory(file, "Test.ttf", {.atlasSide = atlasSide}));
    Graphics::SubmitPixelCamera();
    return font;
}

Painter Ink(std::initializer_list<sRectangle> areas) {
    std::vector<std::pair<sRectangle, glm::vec4>> rectangles;
    for (const sRectangle& area : areas)
        rectangles.emplace_back(area, white);
    return Rectangles(black, rectangles);
}

// Draws the text both ways.
void CheckText(const cFont& font, std::string_view text, glm::vec2 position, const sTextStyle& style,
               const Painter& expected) {
    INFO(text);
    font.Draw(text, position, style);
    CheckPicture(ShowFrame(), expected);
    cText kept;
    REQUIRE(kept.Initialize(font, text, style));
    kept.Draw(position);
    CheckPicture(ShowFrame(), expected);
    CHECK(kept.Size() == font.Measure(text, style));
}

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "Text is kerned by each kind of table", "[text]") {
    using enum eTestKerning;
    const cFont font = MakeFont(sTestFont(GENERATE(KernTable, Pairs, ClassesInExtension), GENERATE(4, 12)).File());
    CheckText(font, "AVA\r\nV A", {1.2f, -0.3f}, eightHigh,
              Ink({{1, 2, 3, 4}, {4, 0, 2, 6}, {7, 2, 3, 4}, {1, 8, 2, 6}, {6, 10, 3, 4}}));
    CHECK(font.Measure("AVA\nV A", eightHigh) == glm::vec2(10, 16));
    CHECK(font.Measure("", eightHigh) == glm::vec2(0, 8));
}

TEST_CASE_METHOD(cGraphicsTest, "Text is UTF-8, and what a font lacks is a box", "[text]") {
    cFont font = MakeFont(sTestFont().File(true));
    CheckText(font, "é中😀", {0, 0}, eightHigh, Ink({{0, 2, 3, 4}, {3, 2, 1, 3}, {4, 2, 3, 4}, {7, 0, 2, 6}}));
    // A character that it lacks, a glyph that is damaged, and a byte that is not UTF-8.
    for (const std::string_view text : {"a", "L", "\xFF"}) {
        CheckText(font, text, {0, 0}, {}, Rectangles(black, {{{1, 1, 8, 11}, white}, {{2, 2, 6, 9}, black}}));
        CHECK_FALSE(font.CanShow(text));
    }
    CHECK(font.Measure("\xC0\x80\xED\xA0\x80\xE4\xB8").x == 70);

    REQUIRE(font.AddFallbackFromMemory(sTestFont(eTestKerning::Pairs, 4, 'a' - 'A').File(), "Lower.ttf"));
    CHECK(font.CanShow("Aa\tv\n"));
    // Only a pair from one face is kerned.
    CheckText(font, "Avav", {0, 0}, eightHigh, Ink({{0, 2, 3, 4}, {4, 0, 2, 6}, {7, 2, 3, 4}, {10, 0, 2, 6}}));
}

TEST_CASE_METHOD(cGraphicsTest, "Text wraps, and lies around its anchor", "[text]") {
    const cFont font = MakeFont();
    const auto wrapped = [&](std::string_view text, float width) {
        return font.Measure(text, {.size = 8, .wrapWidth = width});
    };
    CHECK(wrapped("AA AA", 18) == glm::vec2(18, 8));
    CHECK(wrapped("AA   AA", 17) == glm::vec2(8, 16));
    CHECK(wrapped("A-AAA", 17) == glm::vec2(12, 16));
    CHECK(wrapped("AAAAA", 9) == glm::vec2(8, 24));
    CHECK(wrapped("AAA", 1) == glm::vec2(4, 24));
    CHECK(wrapped("A 中中中", 15) == glm::vec2(14, 16));
    CHECK(wrapped("A A\u00A0A", 15) == glm::vec2(10, 16));
    CHECK(font.Measure("A\tA\nA", {.size = 8, .lineSpacing = 1.5f}) == glm::vec2(20, 20));
    CHECK(font.Measure("AAA", {.size = 8, .letterSpacing = 1}) == glm::vec2(14, 8));
    CheckText(font, "AA A", {8, 16}, {.size = 8, .anchor = {0.5f, 1}, .wrapWidth = 10},
              Ink({{4, 2, 3, 4}, {8, 2, 3, 4}, {6, 10, 3, 4}}));
}

TEST_CASE_METHOD(cGraphicsTest, "Glyphs cover their share of each pixel, at any size", "[text]") {
    const cFont font = MakeFont();
    // The second A starts a quarter into its pixel.
    const auto grey = [](float share) { return glm::vec4(glm::vec3(share), 1); };
    Graphics::BeginPass({.colorSpace = eColorSpace::Display});
    font.Draw("AA", {0, 0}, {.size = 8, .letterSpacing = 0.25f});
    font.Draw("A", {0, 8}, {.size = 8, .color = grey(0.5f)});
    Graphics::EndPass();
    CheckPicture(ShowFrame(), Rectangles(black, {{{0, 2, 7, 4}, white},
                                                 {{3, 2, 1, 4}, black},
                                                 {{4, 2, 1, 4}, DecodeSrgb(grey(0.75f))},
                                                 {{7, 2, 1, 4}, DecodeSrgb(grey(0.25f))},
                                                 {{0, 10, 3, 4}, grey(0.5f)}}));

    // Four parabolas enclose five sixths of their square.
    font.Draw("O", {2, 2}, {});
    const sImage round = ShowFrame();
    float area = 0;
    for (std::uint32_t i = 0; i < side * side; ++i)
        area += DecodeSrgb(round.Pixel(i % side, i / side)).r;
    CHECK(area == Catch::Approx(12 * 12 * 5 / 6).margin(1.5));

    // The atlas holds it at a size of 16, and the zoom brings it back to that.
    Graphics::SubmitPixelCamera({.position = {0, 3000}, .zoom = 1 / 500.0f});
    font.Draw("A", {0, -1000}, {.size = 8000});
    CheckPicture(ShowFrame(), Ink({{0, 0, 6, 4}}));
}

TEST_CASE_METHOD(cGraphicsTest, "A full atlas starts again, and the picture is that of a large one", "[text]") {
    const auto draw = [](std::uint32_t atlasSide) {
        cFont font = MakeFont(sTestFont().File(), atlasSide);
        REQUIRE(font.AddFallbackFromMemory(sTestFont(eTestKerning::Pairs, 4, 'a' - 'A').File(), "Lower.ttf"));
        // Each glyph at four shifts is more than the small atlas holds.
        constexpr std::string_view many = "oooo\nOOOO\n????\néééé\nVVVV\nAAAA";
        constexpr sTextStyle crowded{.color = {1, 1, 0, 0.2f}, .lineSpacing = 0, .letterSpacing = -6.75f};
        cText brief;
        cText lengthy;
        REQUIRE(brief.Initialize(font, "VA", eightHigh));
        REQUIRE(lengthy.Initialize(font, many, crowded));
        const std::uint64_t memory = Graphics::Memory().textures;
        for (int step = 0; step < 40; ++step)
            font.Draw("OA", {0, 0}, {.size = 16 - 0.25f * static_cast<float>(step), .color = {0, 0, 1, 0.05f}});
        lengthy.Draw({0, 0});
        brief.Draw({8, 8}, red);
        sImage picture = ShowFrame();
        CHECK(Graphics::Memory().textures <= memory);
        // A text that does not fit is drawn glyph by glyph.
        CHECK(Graphics::Statistics().objects == 80 + (atlasSide == 64 ? 24 : 1) + 1);
        return picture;
    };
    const sImage expected = draw(512);
    CHECK(expected.Pixel(8, 8) == red);
    CheckSamePicture(draw(64), expected, oneStep);
}

TEST_CASE_METHOD(cQuadTest, "Known glyphs share one batch, and leave what is bound alone", "[text]") {
    const cFont font = MakeFont();
    font.Draw("AV", {0, 0}, eightHigh);
    REQUIRE(Graphics::RenderFrame());
    BindState({});
    for (int i = 0; i < 20; ++i)
        font.Draw("AV", {0, 0}, eightHigh);
    Graphics::SubmitCamera(glm::mat4(1), glm::mat4(1));
    Fill(bottomHalf, green);
    CheckPicture(ShowFrame(), Rectangles(black, {{{0, 2, 3, 4}, white}, {{3, 0, 2, 6}, white}, {bottomHalf, green}}));
    CHECK(Graphics::Statistics().drawCalls == 2);
}

TEST_CASE_METHOD(cGraphicsTest, "Misused text is named", "[text]") {
    cFont font = MakeFont();
    const auto refuses = [&](const sTextStyle& style, std::string_view words) {
        font.Draw("A", {0, 0}, style);
        CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"cFont::Draw", words, "[TextStyle]"});
    };
    refuses({.size = 0}, "size is 0");
    refuses({.wrapWidth = -1}, "wrap width is -1");
    refuses({.letterSpacing = anyColor.x}, "spacing is inf");
    font.Draw("A", glm::vec2(anyColor));
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"[Transform]"});
    cText text;
    CheckFailure(text.Initialize(font, std::string((1 << 20) + 1, 'A')), eResult::LimitExceeded, {"1048577 bytes"});
    CheckFailure(text.Initialize(cFont(), "A"), eResult::InvalidState, {"[NotInitialized]"});
    text.Draw({0, 0});
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"cText::Draw", "[NotInitialized]"});
    CheckFailure(font.LoadFromMemory(sTestFont().File(), "A.ttf", {.atlasSide = 8}), eResult::InvalidArgument,
                 {"side is 8"});
    CheckFailure(font.LoadFromMemory(sTestFont().File(), "A.ttf", {.face = 1}), eResult::InvalidArgument,
                 {"no face 1"});
    CheckFailure(font.Load("Missing.ttf"), eResult::FileNotFound, {"Missing.ttf"});
    std::filesystem::path path;
    CheckFailure(FindSystemFont(path, {"Missing.ttf"}), eResult::FileNotFound, {"Missing.ttf"});
}

TEST_CASE_METHOD(cGraphicsTest, "A bad font file is refused with its cause, and the font is kept", "[text]") {
    cFont font = MakeFont();
    const auto load = [&](const std::string& file) { return font.LoadFromMemory(file, "Bad.ttf", {.atlasSide = 64}); };
    CheckFailure(load("not a font"), eResult::InvalidFile, {"Bad.ttf", "not a TrueType font"});
    CheckFailure(load("OTTO"), eResult::Unsupported, {"PostScript"});
    for (const char* tag : {"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"}) {
        sTestFont bad;
        bad.tables[tag].clear();
        CheckFailure(load(bad.File()), eResult::InvalidFile, {tag, "has 0 bytes"});
        bad.tables.erase(tag);
        CheckFailure(load(bad.File()), eResult::InvalidFile, {tag, "no table"});
    }
    const std::string whole = sTestFont().File();
    std::size_t refused = 0;
    for (std::size_t length = 0; length < whole.size(); ++length)
        refused += load(whole.substr(0, length)).Code() == eResult::InvalidFile ? 1 : 0;
    CHECK(refused == whole.size());
    CheckText(font, "A", {0, 0}, eightHigh, Ink({{0, 2, 3, 4}}));
}

// The sanitizers watch this one.
TEST_CASE_METHOD(cGraphicsTest, "A font with any one byte damaged is refused, or draws", "[text]") {
    const std::string whole = sTestFont(eTestKerning::ClassesInExtension, 4).File();
    cFont font = MakeFont();
    std::size_t loaded = 0;
    for (std::size_t place = 0; place < whole.size(); ++place) {
        std::string damaged = whole;
        damaged[place] = static_cast<char>(~damaged[place]);
        if (!font.LoadFromMemory(damaged, "Damaged.ttf", {.atlasSide = 64}))
            continue;
        ++loaded;
        font.Draw("AV éOL中", {-1e6f, 0}, eightHigh); // out of view, since only reading it is at stake
    }
    CHECK(loaded > 0);
    CHECK(loaded < whole.size());
    CHECK(Graphics::RenderFrame());
}

TEST_CASE_METHOD(cGraphicsTest, "The system's font has three alphabets, and kerns", "[text]") {
    cFont font;
    REQUIRE(font.LoadSystemFont({.atlasSide = 64}));
    CHECK(font.CanShow("Größe Ωμέγα Жук"));
    CHECK(font.Measure("AV").x < 0.99f * (font.Measure("A").x + font.Measure("V").x));
}

} // namespace dihedral::tests
