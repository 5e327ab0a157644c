#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace dihedral {

/// Lengths are in the camera's units. Text is sharpest where a unit is a pixel.
struct sTextStyle {
    float size = 16;    ///< Of the font's em, as in CSS. Above 0, and at most 16,384.
    glm::vec4 color{1}; ///< Linear.
    /// The share of each line that lies left of the position, and of all lines that lies above it. An x of 0.5 centres
    /// the lines, and 1 aligns them on the right.
    glm::vec2 anchor{0};
    float wrapWidth = 0;     ///< With 0, only '\n' ends a line.
    float lineSpacing = 1;   ///< Times the font's own.
    float letterSpacing = 0; ///< Added between characters.
};

} // namespace dihedral
