#pragma once

#include "cFontBytes.h"

#include <glm/vec2.hpp>

#include <vector>

namespace dihedral::Internal {

struct sOutlinePoint {
    glm::vec2 position{0}; // y is up
    bool isOnCurve = true; // if not, it is the control point of a quadratic curve
    bool endsContour = false;
};
using Outline = std::vector<sOutlinePoint>;

// A font's loca and glyf tables.
struct sGlyphTables {
    cFontBytes locations;
    cFontBytes glyphs;
    std::uint32_t count = 0;
    bool hasLongLocations = false;
};

// In the font's units. False if the glyph is damaged, or has too many points or components.
bool ReadOutline(const sGlyphTables& tables, std::uint32_t glyph, Outline& outline);

} // namespace dihedral::Internal
