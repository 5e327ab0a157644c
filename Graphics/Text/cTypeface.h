#pragma once

#include "cFontFace.h"

#include <array>
#include <unordered_map>

namespace dihedral::Internal {

// The face in bits 16 and up, and the glyph of that face below them.
using GlyphId = std::uint32_t;

struct sCharacter {
    GlyphId glyph = 0;
    float advance = -1; // in ems; negative until the character has been looked up
    bool isBlank = false;
};

// A face and its fallbacks, which remembers what it has looked up in them.
class cTypeface {
public:
    // What shows for a character that no face has. Glyph 0 is no character's, and may be blank in a font.
    static constexpr GlyphId box = 0;
    static constexpr std::size_t mostFaces = 16;

    // On failure nothing changes.
    cResult AddFace(std::vector<std::byte> file, std::uint32_t index);
    const cFontFace& First() const { return m_faces[0]; }

    sCharacter Find(char32_t character) {
        return character < m_common.size() && m_common[character].advance >= 0 ? m_common[character]
                                                                               : LookUp(character);
    }
    // In ems.
    float Kerning(GlyphId left, GlyphId right) {
        sPair& pair = m_pairs[(left * 97 + right) % m_pairs.size()];
        if (pair.left != left || pair.right != right)
            pair = {left, right, LookUpKerning(left, right)};
        return pair.kerning;
    }
    // In ems. It is valid until the next call of this or of Find.
    const Outline& OutlineOf(GlyphId glyph);

private:
    struct sPair {
        GlyphId left = box;
        GlyphId right = box;
        float kerning = 0;
    };

    sCharacter LookUp(char32_t character);
    sCharacter SearchFaces(char32_t character);
    float LookUpKerning(GlyphId left, GlyphId right) const;

    std::vector<cFontFace> m_faces;
    std::array<sCharacter, 0x500> m_common; // Latin, Greek and Cyrillic
    std::unordered_map<char32_t, sCharacter> m_rare;
    std::array<sPair, 8192> m_pairs; // each holds the latest pair that maps to it
    Outline m_outline;
};

} // namespace dihedral::Internal
