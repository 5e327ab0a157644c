#pragma once

#include "Outlines.h"
#include "cKerning.h"

namespace dihedral::Internal {

// One face of a TrueType file. stb_truetype's own reader trusts every offset, so it never sees the file.
// Lengths are in ems.
class cFontFace {
public:
    cFontFace() = default;
    cFontFace(cFontFace&&) = default;
    cFontFace& operator=(cFontFace&&) = default;

    // `index` chooses among the faces of a collection.
    cResult Initialize(std::vector<std::byte> file, std::uint32_t index);

    // 0 if it has none.
    std::uint32_t GlyphOf(char32_t character) const;
    float Advance(std::uint32_t glyph) const;
    float Kerning(std::uint32_t left, std::uint32_t right) const { return ToEms(m_kerning.Between(left, right)); }
    // False if the glyph is damaged.
    bool ReadOutline(std::uint32_t glyph, Outline& outline) const;
    // From the top of a line to its baseline, and to the top of the next.
    float Baseline() const { return ToEms(m_header.S16(4)) + ToEms(m_header.S16(8)) / 2; }
    float LineHeight() const { return ToEms(m_header.S16(4) - m_header.S16(6) + m_header.S16(8)); }

private:
    float ToEms(std::int32_t units) const { return static_cast<float>(units) / m_unitsPerEm; }
    cResult ReadDirectory(std::uint32_t index);
    // A table that is missing is empty.
    cResult FindTable(std::string_view tag, std::uint64_t leastBytes, cFontBytes& table) const;
    cResult ChooseCharacterMap();

    std::vector<std::byte> m_file;
    cFontBytes m_directory;
    cFontBytes m_header; // hhea
    cFontBytes m_advances;
    cFontBytes m_characters;
    sGlyphTables m_glyphs;
    cKerning m_kerning;
    float m_unitsPerEm = 1;
};

} // namespace dihedral::Internal
