#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <vector>

namespace dihedral {

/// The standard vertex. Shaders read it as inPosition, inNormal, inColor, inUv and inTangent.
struct sVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0, 0, 1};
    glm::vec4 color{1};            ///< Linear.
    glm::vec2 uv{0};               ///< v points up.
    glm::vec4 tangent{1, 0, 0, 1}; ///< Along u. `cross(normal, tangent.xyz) * tangent.w` points along v.

    bool operator==(const sVertex&) const = default;
};

/// A range of a mesh's indices that can be drawn alone.
struct sSubmesh {
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;

    bool operator==(const sSubmesh&) const = default;
};

/// Indexed triangles, counter-clockwise seen from outside.
struct sMeshData {
    std::vector<sVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<sSubmesh> submeshes; ///< May be empty.

    bool operator==(const sMeshData&) const = default;
};

} // namespace dihedral
