#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace dihedral {

/// `vector` at length 1, or `fallback` if it has no direction. Doubles hold the square of any float.
inline glm::vec3 UnitOr(glm::dvec3 vector, glm::vec3 fallback) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? glm::vec3(vector / length) : fallback;
}

/// Of a counter-clockwise triangle.
inline glm::vec3 FaceNormal(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    return UnitOr(glm::cross(b - a, c - a), {0, 0, 1});
}

/// A file's normal at length 1, or zero if it has no direction. One that is already unit keeps its exact value.
inline glm::vec3 CleanNormal(glm::vec3 normal) {
    return std::abs(glm::dot(normal, normal) - 1) < 1e-5f ? normal : UnitOr(normal, glm::vec3(0));
}

template <glm::length_t size>
bool IsFinite(const glm::vec<size, float>& vector) {
    return vector * 0.0f == glm::vec<size, float>(0);
}

} // namespace dihedral
