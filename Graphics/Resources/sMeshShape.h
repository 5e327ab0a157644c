#pragma once

#include <Dihedral/Engine/Meshes/cMeshBuilder.h>

namespace dihedral::Internal {

// All of a built mesh but its vertices and indices.
struct sMeshShape {
    const sVertexLayout* layout = nullptr;
    ePrimitive primitive = ePrimitive::Triangle;
    std::uint32_t vertexCount = 0;
    std::uint32_t indexCount = 0;
    std::uint32_t indexSize = 0;
    sMeshBounds bounds;
    std::vector<std::pair<sSubmesh, sMeshBounds>> submeshes;

    void Describe(const cMeshBuilder& built) {
        layout = &built.Layout();
        primitive = built.Primitive();
        vertexCount = built.VertexCount();
        indexCount = built.IndexCount();
        indexSize = built.IndexSize();
        bounds = built.Bounds();
        submeshes.clear();
        for (const sSubmesh& submesh : built.Submeshes())
            submeshes.emplace_back(submesh, built.Bounds(submesh));
    }
};

} // namespace dihedral::Internal
