#include <Dihedral/Engine/Geometry/Triangulation.h>

#include "cEarClipper.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace dihedral {
namespace {

// Measuring from the first corner keeps the precision of a face far from the origin.
inline glm::dvec3 FanCross(std::span<const glm::vec3> corners, std::size_t second) {
    const glm::dvec3 origin(corners[0]);
    return glm::cross(glm::dvec3(corners[second]) - origin, glm::dvec3(corners[second + 1]) - origin);
}

// Dropping an axis, unlike rotating, keeps corners that are exactly in line exactly in line.
std::vector<glm::vec2> FlattenCounterClockwise(std::span<const glm::vec3> corners, glm::dvec3 normal) {
    const glm::dvec3 size = glm::abs(normal);
    const int dropped = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    int across = (dropped + 1) % 3;
    int up = (dropped + 2) % 3;
    if (normal[dropped] < 0)
        std::swap(across, up);
    std::vector<glm::vec2> outline;
    outline.reserve(corners.size());
    for (const glm::vec3& corner : corners)
        outline.emplace_back(corner[across], corner[up]);
    return outline;
}

} // namespace

glm::dvec3 AreaVector(std::span<const glm::vec3> corners) {
    glm::dvec3 sum(0);
    for (std::size_t i = 1; i + 1 < corners.size(); ++i)
        sum += FanCross(corners, i);
    return sum * 0.5;
}

// The fan's signed areas add up to the face, so it covers nothing else unless one of them is negative.
bool IsCoveredByFan(std::span<const glm::vec3> corners) {
    if (corners.size() < 4 || (corners.size() == 4 && glm::dot(FanCross(corners, 1), FanCross(corners, 2)) >= 0))
        return true;
    const glm::dvec3 normal = AreaVector(corners);
    if (!std::isfinite(glm::dot(normal, normal)))
        return true;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i)
        if (glm::dot(FanCross(corners, i), normal) < 0)
            return false;
    return true;
}

void Triangulate(std::span<const glm::vec3> corners, std::vector<std::uint32_t>& triangles) {
    if (IsCoveredByFan(corners)) {
        for (std::uint32_t i = 1; i + 1 < corners.size(); ++i)
            triangles.insert(triangles.end(), {0, i, i + 1});
    } else if (corners.size() == 4) {
        triangles.insert(triangles.end(), {0, 1, 3, 1, 2, 3});
    } else {
        cEarClipper(FlattenCounterClockwise(corners, AreaVector(corners))).Clip(triangles);
    }
}

} // namespace dihedral
