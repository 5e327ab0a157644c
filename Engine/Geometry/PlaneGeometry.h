#pragma once

#include <glm/vec2.hpp>

namespace dihedral {

/// Twice the signed area of a triangle: positive if it runs counter-clockwise.
inline double Turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Whether the path from `a` through `b` to `c` stops or reverses at `b`.
inline bool DoublesBack(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return Turn(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
}

} // namespace dihedral
