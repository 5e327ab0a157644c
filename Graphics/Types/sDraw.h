#pragma once

#include <Dihedral/Graphics/cConstants.h>

#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>

#include <cstdint>

namespace dihedral {

/// As sDraw::submesh: all of the indices.
constexpr std::uint32_t wholeMesh = 0xFFFFFFFF;

/// One object to draw.
struct sDraw {
    glm::mat4 transform{1};                      ///< Finite, with a last row of (0, 0, 0, 1). It may mirror.
    glm::vec4 color{1};                          ///< Linear. Shaders read it as ObjectColor().
    cConstants<eBlockScope::Object> constants{}; ///< The struct generated for the shader's Object block.
    std::uint32_t submesh = wholeMesh;
    /// Copies that share all of the above and differ in gl_InstanceIndex, for shaders that place them from a buffer.
    /// Ordinary objects do not need this to be fast.
    std::uint32_t instances = 1;
};

/// What a compute shader writes for cMesh::DrawIndirect. Both count from the start of the mesh or submesh, wherever
/// batching has put it; the draw stops at its end.
struct sIndirectDraw {
    std::uint32_t indexCount = 0;
    std::uint32_t instances = 0;
};

} // namespace dihedral
