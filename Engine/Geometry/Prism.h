#pragma once

#include <Dihedral/Engine/Geometry/cPolyhedron.h>

namespace dihedral {

/// Extrudes a base of N points in the x-y plane to z = `height`. Positions 0 to N-1 are the base and N to 2N-1 the
/// cap. Face j is the wall j, next(j), next(j) + N, j + N; the base and the cap follow, and each face has its own
/// normal. next(j) is j + 1, or j - 1 where a clockwise base or a negative height needs that to face outward.
/// A point equal to the one before it, or a last point equal to the first, is dropped. A base that crosses or
/// touches itself or has no area is refused, as is a height of zero.
cResult MakePrism(std::span<const glm::vec2> polyline, float height, cPolyhedron& prism);

} // namespace dihedral
