#pragma once

#include "cAccessor.h"

namespace dihedral::Gltf {

/// A primitive's vertices and indices, from accessors or from Draco's data.
class cAttributes {
public:
    cAttributes(const cSource& source, const cgltf_primitive& primitive) : m_source(source), m_primitive(primitive) {}

    /// Gives the indices, which are in range, or the vertices' own numbers if it has none.
    cResult Open(std::vector<std::uint32_t>& indices);
    /// Then the indices are a list of triangles, whatever the primitive's mode.
    bool IsFromDraco() const { return !m_draco.attributes.empty(); }
    std::size_t VertexCount() const { return m_vertexCount; }

    /// Leaves `values` empty if there is no such attribute, and otherwise with one for each vertex. Ask once for each.
    cResult Find(cgltf_attribute_type kind, int set, cgltf_type least, cgltf_type most, cAccessor& values);
    /// The same for a morph target's.
    cResult FindInTarget(const cgltf_morph_target& target, cgltf_attribute_type kind, cAccessor& values) const;

    /// The file's vertex behind each of the primitive's. While it is empty, they are the same.
    std::vector<std::uint32_t> origins;
    std::size_t Origin(std::size_t vertex) const { return origins.empty() ? vertex : origins[vertex]; }

private:
    cResult OpenDraco(std::vector<std::uint32_t>& indices);
    cResult CheckCount(const cgltf_attribute& attribute, const cResult& opened, const cAccessor& values) const;

    const cSource& m_source;
    const cgltf_primitive& m_primitive;
    std::size_t m_vertexCount = 0;
    sDracoMesh m_draco;
};

/// Adds joints and morph targets to a primitive that has its vertices. If `isFlat`, each triangle has three of its own,
/// and its normal follows the targets.
cResult ReadMotions(const cSource& source, const cgltf_primitive& from, cAttributes& attributes, bool isFlat,
                    sPrimitiveData& primitive);

} // namespace dihedral::Gltf
