#pragma once

#include <Dihedral/Engine/Meshes/cMeshJoiner.h>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace dihedral {

/// The order of a front face's corners: clockwise on Direct3D, counter-clockwise on OpenGL.
enum class eWinding : std::uint8_t { Clockwise, CounterClockwise };

/// Its value is the number of indices that one primitive takes.
enum class ePrimitive : std::uint8_t { Point = 1, Line, Triangle };

/// A rectangle in space. `u` and `v` are the unit directions of its sides.
struct sFlatOutline {
    glm::vec3 center{0};
    glm::vec3 u{1, 0, 0};
    glm::vec3 v{0, 1, 0};
    glm::vec2 halfSize{0};
};

/// What encloses some of a mesh's vertices.
struct sMeshBounds {
    glm::vec4 sphere{0};                   ///< The centre and the radius.
    std::optional<sFlatOutline> outline{}; ///< If they all lie in one plane.
};

/// Turns a mesh into what one API draws, and is the only place that converts. Every topology becomes an indexed list,
/// so all of them batch. Each primitive keeps its first vertex first, and v is flipped so that 0 is the top row.
/// A builder that is used again keeps its memory.
class cMeshBuilder {
public:
    /// The most bytes that a mesh's vertices, or its indices, may take.
    static constexpr std::uint64_t largestBuffer = std::uint64_t{1} << 30;

    /// `winding` is that of the output.
    explicit cMeshBuilder(eWinding winding) : m_winding(winding) {}

    /// Checks the mesh and plans the output. What `mesh` refers to must stay alive until the output is written.
    cResult Build(const sMeshDescriptor& mesh);

    /// These and the rest describe the last Build, which must have succeeded.
    ePrimitive Primitive() const { return m_primitive; }
    /// The mesh's own, followed by the attributes of any second array.
    const sVertexLayout& Layout() const { return m_mesh.Layout(); }
    std::uint32_t VertexCount() const { return m_vertexCount; }
    std::uint32_t IndexCount() const { return static_cast<std::uint32_t>(m_list.size()); }
    /// 2 for up to 65,535 vertices, otherwise 4.
    std::uint32_t IndexSize() const { return m_vertexCount <= 0xFFFF ? 2 : 4; }
    /// As ranges of the output indices.
    std::span<const sSubmesh> Submeshes() const { return m_submeshes; }
    /// The centre and radius of a sphere around the vertices. The radius is infinite unless inPosition is a Float2 or
    /// a Float3.
    glm::vec4 BoundingSphere() const { return Bounds().sphere; }
    sMeshBounds Bounds() const;
    /// Of the vertices that one of Submeshes() uses.
    sMeshBounds Bounds(const sSubmesh& submesh) const;

    /// Writes `VertexCount()` vertices in `Layout()`.
    void WriteVertices(std::byte* output) const;
    /// Writes `IndexCount()` indices of `IndexSize()` bytes.
    void WriteIndices(std::byte* output) const;

private:
    std::uint32_t InputCount() const;
    std::uint32_t Input(std::uint32_t position) const;
    cResult CheckIndices() const;
    cResult ExpandList();
    cResult ExpandStrips();
    cResult ExpandPolygons();
    cResult MapSubmeshes();

    eWinding m_winding;
    cMeshJoiner m_joiner;
    sMeshDescriptor m_mesh;
    ePrimitive m_primitive = ePrimitive::Triangle;
    std::uint32_t m_vertexCount = 0;
    std::span<const std::uint32_t> m_list; // counter-clockwise: the mesh's own indices, or m_expanded
    std::vector<std::uint32_t> m_expanded;
    std::vector<std::uint32_t> m_sources; // for strips and polygons, where in the input each primitive starts
    std::vector<glm::vec3> m_corners;
    std::vector<sSubmesh> m_submeshes;
};

} // namespace dihedral
