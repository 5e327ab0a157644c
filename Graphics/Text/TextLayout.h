#pragma once

#include "cTypeface.h"

#include <Dihedral/Graphics/sTextStyle.h>

namespace dihedral::Internal {

struct sPlacedGlyph {
    GlyphId glyph = 0;
    glm::vec2 origin{0}; // on the baseline, which is at a whole y
};

// Text as glyphs around the point that it is anchored to, with y down.
struct sTextLayout {
    std::vector<sPlacedGlyph> glyphs; // but for blank ones
    glm::vec2 size{0};
    float emSize = 0;
};

// Checks the style and the length of the text.
cResult LayOutText(cTypeface& typeface, std::string_view text, const sTextStyle& style, sTextLayout& layout);

} // namespace dihedral::Internal
