#include "cFontFace.h"

#include <cmath>

namespace dihedral::Internal {
namespace {

template <typename... Parts>
cResult BadFont(const Parts&... parts) {
    return cResult::Failure(eResult::InvalidFile, parts...);
}

// How many bytes a subtable of cmap needs, or 0 if it has a format that is not read.
std::uint64_t CharacterMapBytes(cFontBytes map) {
    switch (map.U16(0)) {
    case 4: return 16 + 4 * map.U16(6);
    case 6: return 10 + 2 * map.U16(8);
    case 12: return 16 + std::uint64_t{12} * map.U32(12);
    default: return 0;
    }
}

// Format 4 has four arrays, with an entry for each run of characters.
std::uint32_t GlyphInSegments(cFontBytes map, std::uint32_t character) {
    const std::uint32_t arrayBytes = map.U16(6);
    const auto segment = map.From(14).Search<2>(arrayBytes / 2, 2, 0, character);
    if (!segment)
        return 0;
    const auto entry = [&](std::uint32_t array) { return map.From(16 + array * arrayBytes + *segment); };
    const std::uint32_t first = entry(1).U16(0);
    const std::uint32_t delta = entry(2).U16(0);
    if (character < first)
        return 0;
    if (entry(3).U16(0) == 0)
        return (character + delta) & 0xFFFF;
    const std::uint32_t glyph = entry(3).Follow(0).U16(2 * (character - first));
    return glyph != 0 ? (glyph + delta) & 0xFFFF : 0;
}

} // namespace

cResult cFontFace::Initialize(std::vector<std::byte> file, std::uint32_t index) {
    m_file = std::move(file);
    DIHEDRAL_TRY(ReadDirectory(index));
    cFontBytes head;
    cFontBytes maxima;
    DIHEDRAL_TRY(FindTable("head", 54, head));
    DIHEDRAL_TRY(FindTable("maxp", 6, maxima));
    DIHEDRAL_TRY(FindTable("hhea", 36, m_header));
    if (head.U16(18) < 16 || head.U16(18) > 16384)
        return BadFont("its em has ", head.U16(18), " units, not from 16 to 16384");
    m_unitsPerEm = static_cast<float>(head.U16(18));
    if (m_header.U16(34) == 0 || LineHeight() <= 0)
        return BadFont("its table 'hhea' gives no advances, or lines without height");
    DIHEDRAL_TRY(FindTable("hmtx", 4 * m_header.U16(34), m_advances));

    m_glyphs.count = maxima.U16(4);
    m_glyphs.hasLongLocations = head.U16(50) != 0;
    DIHEDRAL_TRY(FindTable("loca", (m_glyphs.count + 1) * (m_glyphs.hasLongLocations ? 4 : 2), m_glyphs.locations));
    DIHEDRAL_TRY(FindTable("glyf", 1, m_glyphs.glyphs));
    DIHEDRAL_TRY(ChooseCharacterMap());

    cFontBytes positioning;
    cFontBytes kern;
    DIHEDRAL_TRY(FindTable("GPOS", 0, positioning));
    DIHEDRAL_TRY(FindTable("kern", 0, kern));
    return m_kerning.Initialize(positioning, kern);
}

cResult cFontFace::ReadDirectory(std::uint32_t index) {
    const cFontBytes file(m_file);
    const bool isCollection = file.U32(0) == FontTag("ttcf");
    if (const std::uint32_t faces = isCollection ? file.U32(8) : 1; index >= faces)
        return cResult::Failure(eResult::InvalidArgument, "it has no face ", index, ", since it holds ", faces);
    const cFontBytes face = isCollection ? file.From(file.U32(12 + std::uint64_t{4} * index)) : file;
    const std::uint32_t kind = face.U32(0);
    if (kind == FontTag("OTTO") || kind == FontTag("wOFF") || kind == FontTag("wOF2"))
        return cResult::Failure(eResult::Unsupported,
                                kind == FontTag("OTTO") ? "it has PostScript outlines" : "it is a WOFF file",
                                "; convert it to TrueType");
    if (kind != 0x00010000 && kind != FontTag("true"))
        return BadFont("it is not a TrueType font");
    if (!face.Holds(12, 16 * face.U16(4)))
        return BadFont("it ends within its list of tables");
    m_directory = face.From(12, 16 * face.U16(4));
    return {};
}

cResult cFontFace::FindTable(std::string_view tag, std::uint64_t leastBytes, cFontBytes& table) const {
    const cFontBytes file(m_file);
    for (cFontBytes entry = m_directory; entry.Size() != 0; entry = entry.From(16)) {
        if (entry.U32(0) != FontTag(tag))
            continue;
        if (!file.Holds(entry.U32(8), entry.U32(12)))
            return BadFont("its table '", tag, "' runs past the end of the file");
        table = file.From(entry.U32(8), entry.U32(12));
        if (table.Size() < leastBytes)
            return BadFont("its table '", tag, "' has ", table.Size(), " bytes, and needs ", leastBytes);
        return {};
    }
    return leastBytes == 0 ? cResult{} : BadFont("it has no table '", tag, '\'');
}

cResult cFontFace::ChooseCharacterMap() {
    cFontBytes maps;
    DIHEDRAL_TRY(FindTable("cmap", 4, maps));
    for (std::uint32_t i = 0; i < maps.U16(2); ++i) {
        const cFontBytes entry = maps.From(4 + 8 * i);
        const cFontBytes map = maps.From(entry.U32(4));
        // Any of Unicode's own, or Windows' for symbols, 16 bits or 32 bits. Only format 12 reaches past 16 bits.
        const bool isUnicode = entry.U16(0) == 0 || (entry.U16(0) == 3 && (entry.U16(2) <= 1 || entry.U16(2) == 10));
        if (isUnicode && CharacterMapBytes(map) != 0 && m_characters.U16(0) != 12)
            m_characters = map;
    }
    if (m_characters.Size() == 0)
        return BadFont("its table 'cmap' has no Unicode map of format 4, 6 or 12");
    return m_characters.Holds(0, CharacterMapBytes(m_characters)) ? cResult{}
                                                                  : BadFont("its table 'cmap' is cut short");
}

std::uint32_t cFontFace::GlyphOf(char32_t character) const {
    if (m_characters.U16(0) == 4)
        return GlyphInSegments(m_characters, character);
    if (m_characters.U16(0) == 6) {
        const std::uint32_t index = character - m_characters.U16(6);
        return index < m_characters.U16(8) ? m_characters.U16(10 + 2 * index) : 0;
    }
    const cFontBytes groups = m_characters.From(16);
    const auto group = groups.Search<4>(m_characters.U32(12), 12, 4, character);
    return group && groups.U32(*group) <= character ? groups.U32(*group + 8) + character - groups.U32(*group) : 0;
}

float cFontFace::Advance(std::uint32_t glyph) const {
    return static_cast<float>(m_advances.U16(4 * std::min(glyph, m_header.U16(34) - 1))) / m_unitsPerEm;
}

bool cFontFace::ReadOutline(std::uint32_t glyph, Outline& outline) const {
    if (!Internal::ReadOutline(m_glyphs, glyph, outline))
        return false;
    constexpr float farthestEms = 32;
    for (sOutlinePoint& point : outline)
        point.position /= m_unitsPerEm;
    return std::all_of(outline.begin(), outline.end(), [](const sOutlinePoint& point) {
        return std::max(std::abs(point.position.x), std::abs(point.position.y)) <= farthestEms;
    });
}

} // namespace dihedral::Internal
