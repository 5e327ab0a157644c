#pragma once

#include "Results.h"

#include <Dihedral/Engine/Geometry/cPolyhedron.h>

#include <catch2/catch_approx.hpp>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <numbers>
#include <random>
#include <utility>

namespace dihedral::tests {

inline constexpr double pi = std::numbers::pi;

inline bool IsNear(glm::vec3 a, glm::vec3 b) {
    return glm::distance(a, b) < 1e-5f;
}

inline cPolyhedron SolidOf(const sMeshData& mesh) {
    cPolyhedron solid;
    REQUIRE(solid.InitializeFromMesh(mesh));
    return solid;
}

inline void CheckSolid(const cPolyhedron& solid, double volume, double tolerance = 1e-5) {
    CHECK(solid.IsClosed());
    CHECK(solid.IsConsistentlyWound());
    CHECK(solid.Volume() == Catch::Approx(volume).epsilon(tolerance));
}

inline double OutlineArea(std::span<const glm::vec2> outline) {
    double sum = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 a(outline[i]);
        const glm::dvec2 b(outline[(i + 1) % outline.size()]);
        sum += a.x * b.y - a.y * b.x;
    }
    return sum / 2;
}

/// A counter-clockwise outline that is concave, but does not cross itself.
inline std::vector<glm::vec2> RandomStar(std::mt19937& random, std::size_t corners) {
    std::vector<glm::vec2> outline;
    for (std::size_t i = 0; i < corners; ++i) {
        const double angle = 2 * pi * static_cast<double>(i) / static_cast<double>(corners);
        outline.emplace_back(glm::dvec2(std::cos(angle), std::sin(angle)) *
                             (1 + static_cast<double>(random() % 900) / 100));
    }
    return outline;
}

} // namespace dihedral::tests
