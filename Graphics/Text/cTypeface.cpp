#include "cTypeface.h"

namespace dihedral::Internal {

cResult cTypeface::AddFace(std::vector<std::byte> file, std::uint32_t index) {
    if (m_faces.size() == mostFaces)
        return cResult::Failure(eResult::LimitExceeded, "a font takes at most ", mostFaces - 1, " fallbacks");
    cFontFace face;
    DIHEDRAL_TRY(face.Initialize(std::move(file), index));
    m_faces.push_back(std::move(face));
    m_common.fill({});
    m_rare.clear();
    return {};
}

sCharacter cTypeface::LookUp(char32_t character) {
    constexpr std::size_t mostRemembered = 65536;
    if (m_rare.size() > mostRemembered)
        m_rare.clear();
    sCharacter& known = character < m_common.size() ? m_common[character] : m_rare[character];
    if (known.advance < 0)
        known = SearchFaces(character);
    return known;
}

sCharacter cTypeface::SearchFaces(char32_t character) {
    for (std::uint32_t face = 0; face < m_faces.size(); ++face) {
        const std::uint32_t glyph = m_faces[face].GlyphOf(character);
        if (glyph != 0 && m_faces[face].ReadOutline(glyph, m_outline))
            return {face << 16 | glyph, m_faces[face].Advance(glyph), m_outline.empty()};
    }
    const bool isSpace = character == ' ' || character == 0xA0 || character == 0x3000;
    return {box, isSpace ? 0.25f : 0.625f, isSpace};
}

float cTypeface::LookUpKerning(GlyphId left, GlyphId right) const {
    if (left == box || right == box || left >> 16 != right >> 16)
        return 0;
    return m_faces[left >> 16].Kerning(left & 0xFFFF, right & 0xFFFF);
}

const Outline& cTypeface::OutlineOf(GlyphId glyph) {
    if (glyph != box && m_faces[glyph >> 16].ReadOutline(glyph & 0xFFFF, m_outline))
        return m_outline;
    // In sixteenths. The hole runs the other way round.
    m_outline = {{{1, 0}}, {{1, 11}}, {{9, 11}}, {{9, 0}, true, true},
                 {{2, 1}}, {{8, 1}},  {{8, 10}}, {{2, 10}, true, true}};
    for (sOutlinePoint& point : m_outline)
        point.position /= 16;
    return m_outline;
}

} // namespace dihedral::Internal
