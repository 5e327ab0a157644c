#pragma once

#include <Dihedral/Engine/Meshes/sMeshDescriptor.h>

#include <vector>

namespace dihedral {

/// Gives a mesh one array of vertices and 32-bit indices, whatever it came with. One that is used again keeps its
/// memory.
class cMeshJoiner {
public:
    /// Afterwards `mesh` may refer to this object. It may throw std::bad_alloc.
    cResult Join(sMeshDescriptor& mesh);

private:
    cResult WidenIndices(sMeshDescriptor& mesh);
    cResult Interleave(sMeshDescriptor& mesh);

    std::vector<std::uint32_t> m_indices;
    std::vector<std::byte> m_vertices;
    sVertexLayout m_layout;
};

/// Checks `vertices` against `layout`, or against sVertex without one, and counts them.
cResult CountVertices(cBytes vertices, const sVertexLayout* layout, std::uint32_t& count);

} // namespace dihedral
