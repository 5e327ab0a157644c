#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace dihedral {

/// A face's normal by Newell's method, as long as the face's area. It is zero for a face with no area.
glm::dvec3 AreaVector(std::span<const glm::vec3> corners);

/// Whether the fan of triangles from corner 0 stays inside a face, as it does in any convex one.
bool IsCoveredByFan(std::span<const glm::vec3> corners);

/// Appends a face's triangles as indices into `corners`: always `corners.size() - 2` of them, wound as the face is.
/// A convex face becomes the fan from corner 0, and a concave one is cut inside its outline. Repeated corners give
/// triangles of no area. An outline that crosses itself has no inside, so its triangles may overlap.
void Triangulate(std::span<const glm::vec3> corners, std::vector<std::uint32_t>& triangles);

} // namespace dihedral
