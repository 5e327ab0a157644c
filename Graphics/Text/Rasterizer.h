#pragma once

#include "Outlines.h"

namespace dihedral::Internal {

// How much of each pixel a glyph covers, top row first, with a clear pixel all round.
struct sGlyphImage {
    std::vector<std::uint8_t> coverage;
    glm::ivec2 size{0};
    glm::ivec2 corner{0}; // the top left, from the glyph's origin with y down
    float emSize = 0;     // in its pixels
};

// The outline is in ems and not empty, and `shift` moves it to the right by part of a pixel. The em is smaller than
// asked where a side would pass `longestSide`, which is from 16 to 2,000.
void RasterizeGlyph(const Outline& outline, float emSize, float shift, int longestSide, sGlyphImage& image);

} // namespace dihedral::Internal
