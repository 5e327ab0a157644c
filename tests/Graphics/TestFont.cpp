#include "TestFont.h"

namespace dihedral::tests {
namespace {

std::string FontWords(std::initializer_list<int> words) {
    std::string bytes;
    for (const int word : words)
        bytes += {static_cast<char>(word >> 8), static_cast<char>(word)};
    return bytes;
}

std::string FontLongs(std::initializer_list<int> longs) {
    std::string bytes;
    for (const int value : longs)
        bytes += FontWords({value >> 16, value});
    return bytes;
}

int LengthOf(const std::string& bytes) {
    return static_cast<int>(bytes.size());
}

// One flag that repeats three times, then each x and each y as a step from the last.
std::string FourCorners(int width, int height, bool isOnCurve) {
    return FontWords(
        {1, 0, 0, width, height, 3, 0, isOnCurve ? 0x0903 : 0x0803, 0, 0, width, 0, 0, height, 0, -height});
}

std::string TestCharacterMap(int format, int shift) {
    const std::map<int, int> glyphs{{' ', 1},         {'-', 2},         {'A' + shift, 2},
                                    {'L' + shift, 6}, {'O' + shift, 5}, {'V' + shift, 3},
                                    {0xE9, 4},        {0x4E2D, 2},      {format == 4 ? 0xFFFF : 0x1F600, 3}};
    const auto count = static_cast<int>(glyphs.size());
    std::string groups;
    std::string characters;
    std::string deltas;
    for (const auto& [character, glyph] : glyphs) {
        groups += FontLongs({character, character, glyph});
        characters += FontWords({character});
        deltas += FontWords({glyph - character});
    }
    if (format == 12)
        return FontWords({0, 1, 3, 10, 0, 12, 12, 0}) + FontLongs({16 + 12 * count, 0, count}) + groups;
    return FontWords({0, 1, 3, 1, 0, 12, 4, 16 + 8 * count, 0, 2 * count, 0, 0, 0}) + characters + FontWords({0}) +
           characters + deltas + std::string(characters.size(), 0);
}

// No scripts, and one feature with one lookup.
std::string TestPositioning(int lookupType, const std::string& subtable) {
    return FontWords({1, 0, 0, 10, 24, 1}) + "kern" + FontWords({8, 0, 1, 0, 1, 4, lookupType, 0, 1, 8}) + subtable;
}

} // namespace

sTestFont::sTestFont(eTestKerning kerning, int mapFormat, int lettersShift) {
    const std::string composite = FontWords({-1, 0, 0, 0, 0});
    for (const std::string& glyph : {std::string(), std::string(), FourCorners(30, 40, true), FourCorners(20, 60, true),
                                     composite + FontWords({0x22, 2, 0, 0x0B, 3, 30, 10, 0x2000}),
                                     FourCorners(60, 60, false), composite + FontWords({2, 6, 0}), std::string()}) {
        tables["loca"] += FontWords({LengthOf(tables["glyf"]) / 2});
        tables["glyf"] += glyph;
    }
    tables["head"] = std::string(18, 0) + FontWords({80}) + std::string(34, 0);
    tables["hhea"] = FontWords({1, 0, 60, -20}) + std::string(26, 0) + FontWords({5});
    tables["hmtx"] = FontWords({0, 0, 20, 0, 40, 0, 30, 0, 40, 0, 0, 0});
    tables["maxp"] = FontWords({0, 0x5000, 7});
    tables["cmap"] = TestCharacterMap(mapFormat, lettersShift);
    if (kerning == eTestKerning::KernTable)
        tables["kern"] = FontWords({0, 1, 0, 20, 1, 1, 0, 0, 0, 2, 3, -10});
    else if (kerning == eTestKerning::Pairs)
        tables["GPOS"] = TestPositioning(2, FontWords({1, 18, 4, 0, 1, 12, 1, 3, -10, 1, 1, 2}));
    else
        tables["GPOS"] = TestPositioning(9, FontWords({1, 2, 0, 8}) + FontWords({2, 32, 5, 0, 42, 50, 2, 2}) +
                                                FontWords({0, 0, 0, 0, 0, 0, 0, -10}) + FontWords({2, 1, 2, 2, 0}) +
                                                FontWords({1, 2, 1, 1}) + FontWords({2, 1, 3, 3, 1}));
}

std::string sTestFont::File(bool isCollection) const {
    const auto count = static_cast<int>(tables.size());
    std::string file = (isCollection ? "ttcf" + FontLongs({0x10000, 1, 16}) : "") + FontWords({1, 0, count, 0, 0, 0});
    const int start = LengthOf(file) + 16 * count;
    std::string contents;
    for (const auto& [tag, table] : tables) {
        file += tag + FontLongs({0, start + LengthOf(contents), LengthOf(table)});
        contents += table;
    }
    return file + contents;
}

} // namespace dihedral::tests
