#include "TextLayout.h"

#include <Dihedral/Engine/Checks.h>
#include <Dihedral/Engine/Utf8.h>

#include <cmath>

namespace dihedral::Internal {
namespace {

constexpr char32_t zeroWidthSpace = 0x200B;

// Controls, the soft hyphen, joiners, marks of direction, variation selectors and the byte order mark.
bool IsInvisible(char32_t character) {
    if (character < 0x200B)
        return character < ' ' || (character >= 0x7F && character < 0xA0) || character == 0xAD;
    return character <= 0x200F || (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2060 && character <= 0x2069) || (character >= 0xFE00 && character <= 0xFE0F) ||
           character == 0xFEFF;
}

// Chinese and Japanese have no spaces, and break between characters.
bool IsIdeographic(char32_t character) {
    return (character >= 0x2E80 && character <= 0x9FFF) || (character >= 0xF900 && character <= 0xFAFF) ||
           (character >= 0xFF00 && character <= 0xFF9F) || (character >= 0x20000 && character <= 0x3FFFF);
}

bool MayStartLine(char32_t character) {
    return std::u32string_view(U",.!?:;)、。，．！？：；）」』】〉》ー").find(character) == std::u32string_view::npos;
}

bool MayEndLine(char32_t character) {
    return character == '-' || character == U'–' || character == U'—' ||
           (IsIdeographic(character) &&
            std::u32string_view(U"（「『【〈《").find(character) == std::u32string_view::npos);
}

cResult CheckText(std::string_view text, const sTextStyle& style) {
    constexpr std::size_t mostBytes = 1 << 20;
    constexpr float largest = 16384;
    if (text.size() > mostBytes)
        return cResult::Failure(Checks::limit, "the text has ", text.size(), " bytes, and the limit is ", mostBytes);
    if (!(style.size > 0 && style.size <= largest))
        return cResult::Failure(Checks::textStyle, "the size is ", style.size, ", not above 0 and at most ", largest);
    if (!(style.wrapWidth >= 0))
        return cResult::Failure(Checks::textStyle, "the wrap width is ", style.wrapWidth, ", not 0 or more");
    for (const float value : {style.anchor.x, style.anchor.y, style.lineSpacing, style.letterSpacing}) {
        if (!(std::abs(value) <= largest))
            return cResult::Failure(Checks::textStyle, "an anchor or a spacing is ", value, ", not within ", largest,
                                    " of 0");
    }
    return {};
}

// A place where a line ends, or could.
struct sLineEnd {
    std::string_view rest;
    std::size_t glyphs = 0;
    float width = 0;
    bool isLast = false;
};

// Adds the glyphs of the first line, from x = 0. It may add more, past the end that it returns.
sLineEnd LayOutLine(cTypeface& typeface, std::string_view text, const sTextStyle& style,
                    std::vector<sPlacedGlyph>& glyphs) {
    const bool wraps = style.wrapWidth > 0;
    std::optional<sLineEnd> lastBreak;
    GlyphId previous = cTypeface::box;
    float pen = 0;
    float wordEnd = 0;
    float lineEnd = 0; // with any spaces after the last word
    bool hasWord = false;
    bool mayBreak = false;
    bool isAfterOpening = false; // of an ideographic bracket
    const auto finish = [&](bool isLast) {
        return sLineEnd{text, glyphs.size(), wraps && lineEnd > style.wrapWidth ? wordEnd : lineEnd, isLast};
    };
    while (!text.empty()) {
        const sLineEnd here{text, glyphs.size(), wordEnd};
        const char32_t character = TakeCharacter(text);
        if (character == '\n')
            return finish(false);
        if (character == '\t') {
            const float stop = 2 * style.size;
            lineEnd = pen = (std::floor(pen / stop) + 1) * stop;
            previous = cTypeface::box;
        }
        if (IsInvisible(character)) {
            mayBreak |= character == '\t' || character == zeroWidthSpace;
            continue;
        }
        const sCharacter found = typeface.Find(character);
        const float start = pen + style.size * typeface.Kerning(previous, found.glyph);
        previous = found.glyph;
        lineEnd = start + style.size * found.advance;
        // An accent has no advance, and stays with its letter.
        pen = lineEnd + (found.advance > 0 ? style.letterSpacing : 0);
        if (character == ' ' || character == 0x3000) {
            mayBreak = true;
            continue;
        }
        if (wraps && hasWord && found.advance > 0) {
            if ((mayBreak || IsIdeographic(character)) && MayStartLine(character) && !isAfterOpening)
                lastBreak = here;
            if (lineEnd > style.wrapWidth)
                return lastBreak.value_or(here);
        }
        if (!found.isBlank)
            glyphs.push_back({found.glyph, {start, 0}});
        wordEnd = lineEnd;
        hasWord = true;
        mayBreak = wraps && MayEndLine(character);
        isAfterOpening = wraps && !mayBreak && IsIdeographic(character);
    }
    return finish(true);
}

} // namespace

cResult LayOutText(cTypeface& typeface, std::string_view text, const sTextStyle& style, sTextLayout& layout) {
    DIHEDRAL_TRY(CheckText(text, style));
    const float lineHeight = std::round(typeface.First().LineHeight() * style.size);
    const float step = std::round(lineHeight * style.lineSpacing);
    const float baseline = std::round(typeface.First().Baseline() * style.size);
    layout.glyphs.clear();
    layout.emSize = style.size;
    layout.size = {0, 0};
    sLineEnd end{text};
    for (float top = 0; !end.isLast; top += step) {
        const std::size_t first = layout.glyphs.size();
        end = LayOutLine(typeface, end.rest, style, layout.glyphs);
        layout.glyphs.resize(end.glyphs);
        const glm::vec2 offset(-std::round(style.anchor.x * end.width), top + baseline);
        for (sPlacedGlyph& glyph : std::span(layout.glyphs).subspan(first))
            glyph.origin += offset;
        layout.size = {std::max(layout.size.x, end.width), top + lineHeight};
    }
    if (const float rise = std::round(style.anchor.y * layout.size.y); rise != 0) {
        for (sPlacedGlyph& glyph : layout.glyphs)
            glyph.origin.y -= rise;
    }
    return {};
}

} // namespace dihedral::Internal
