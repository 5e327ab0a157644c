#include "../Geometry/Directions.h"
#include "../Geometry/LargeArrays.h"
#include "../Images/Pixels.h"
#include "../Scenes/Packing.h"
#include "../Scenes/SceneChecks.h"
#include "Elements.h"
#include "cAttributes.h"

#include <Dihedral/Engine/Geometry/MeshOperations.h>

#include <algorithm>
#include <numeric>

namespace dihedral::Gltf {
namespace {

cResult MakeList(cgltf_primitive_type mode, sPrimitiveData& primitive) {
    if (mode == cgltf_primitive_type_invalid)
        return Invalid("its mode is not one of glTF's");
    const std::size_t corners = mode == cgltf_primitive_type_points ? 1 : mode < cgltf_primitive_type_triangles ? 2 : 3;
    primitive.topology = corners == 1 ? eTopology::Points : corners == 2 ? eTopology::Lines : eTopology::Triangles;
    const std::vector<std::uint32_t>& given = primitive.indices;
    if (corners == 1 || mode == cgltf_primitive_type_lines || mode == cgltf_primitive_type_triangles)
        return given.size() % corners == 0
                   ? cResult{}
                   : Invalid("its ", given.size(), " corners are not whole ", corners == 2 ? "lines" : "triangles");
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + corners <= given.size(); ++i) {
        if (corners == 2)
            list.insert(list.end(), {given[i], given[i + 1]});
        else if (mode == cgltf_primitive_type_triangle_fan)
            list.insert(list.end(), {given[i + 1], given[i + 2], given[0]});
        else
            list.insert(list.end(), {given[i], given[i + 1 + i % 2], given[i + 2 - i % 2]});
    }
    if (mode == cgltf_primitive_type_line_loop && !list.empty())
        list.insert(list.end(), {given.back(), given.front()});
    primitive.indices = std::move(list);
    return {};
}

// Flat shading needs a vertex for each corner. And primitives may each use a few of one large array.
void ChooseVertices(bool isFlat, cAttributes& attributes, std::vector<std::uint32_t>& indices) {
    std::vector<std::uint32_t>& origins = attributes.origins;
    if (isFlat) {
        origins = indices;
        std::iota(indices.begin(), indices.end(), 0u);
    } else if (indices.size() < attributes.VertexCount()) {
        origins = indices;
        std::sort(origins.begin(), origins.end());
        origins.erase(std::unique(origins.begin(), origins.end()), origins.end());
        for (std::uint32_t& index : indices)
            index =
                static_cast<std::uint32_t>(std::lower_bound(origins.begin(), origins.end(), index) - origins.begin());
    }
}

struct sVertexSources {
    cAccessor positions, normals, tangents, colors;
    std::array<cAccessor, 2> uvs;

    cResult Open(cAttributes& attributes, UvSets uvSets) {
        constexpr cgltf_type vec2 = cgltf_type_vec2, vec3 = cgltf_type_vec3, vec4 = cgltf_type_vec4;
        DIHEDRAL_TRY(attributes.Find(cgltf_attribute_type_position, 0, vec3, vec3, positions));
        DIHEDRAL_TRY(attributes.Find(cgltf_attribute_type_normal, 0, vec3, vec3, normals));
        if (normals.Count() != 0)
            DIHEDRAL_TRY(attributes.Find(cgltf_attribute_type_tangent, 0, vec4, vec4, tangents));
        DIHEDRAL_TRY(attributes.Find(cgltf_attribute_type_color, 0, vec3, vec4, colors));
        DIHEDRAL_TRY(attributes.Find(cgltf_attribute_type_texcoord, uvSets[0], vec2, vec2, uvs[0]));
        return attributes.Find(cgltf_attribute_type_texcoord, uvSets[1], vec2, vec2, uvs[1]);
    }

    void Read(std::size_t index, sSceneVertex& vertex) const {
        vertex.position = positions.Get<glm::vec3>(index);
        if (normals.Count() != 0)
            vertex.normal = PackDirection(normals.Get<glm::vec3>(index));
        if (tangents.Count() != 0) {
            const auto tangent = tangents.Get<glm::vec4>(index);
            vertex.tangent = PackDirection(tangent, tangent.w < 0 ? -1.0f : 1.0f);
        }
        if (std::array<float, 4> color{1, 1, 1, 1}; colors.Count() != 0) {
            colors.Read(index, color.data());
            std::ranges::transform(color, vertex.color.begin(), PackFraction<std::uint16_t>);
        }
        for (std::size_t set = 0; set < 2; ++set)
            if (uvs[set].Count() != 0)
                vertex.uvs[set] = uvs[set].Get<glm::vec2>(index);
    }
};

void MakeFlatNormals(std::vector<sSceneVertex>& vertices) {
    for (std::size_t i = 0; i < vertices.size(); i += 3)
        vertices[i].normal = vertices[i + 1].normal = vertices[i + 2].normal =
            PackDirection(FaceNormal(vertices[i].position, vertices[i + 1].position, vertices[i + 2].position));
}

cResult MakeTangents(std::uint32_t uvSet, sPrimitiveData& primitive) {
    sMeshData mesh{.indices = primitive.indices};
    mesh.vertices.reserve(primitive.vertices.size());
    for (const sSceneVertex& vertex : primitive.vertices)
        mesh.vertices.push_back({.position = vertex.position,
                                 .normal = Fractions(vertex.normal),
                                 .uv = vertex.uvs[uvSet] * glm::vec2(1, -1)});
    DIHEDRAL_TRY(GenerateTangents(mesh));
    // Vertices where the map is mirrored have been split.
    primitive.vertices.resize(mesh.vertices.size());
    primitive.motions.resize(primitive.motions.empty() ? 0 : mesh.vertices.size());
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::uint32_t made = mesh.indices[i], original = std::exchange(primitive.indices[i], made);
        primitive.vertices[made] = primitive.vertices[original];
        primitive.vertices[made].tangent = PackDirection(mesh.vertices[made].tangent, mesh.vertices[made].tangent.w);
        if (!primitive.motions.empty())
            primitive.motions[made] = primitive.motions[original];
    }
    return {};
}

} // namespace

cResult ReadPrimitive(const cSource& source, const cgltf_primitive& from, const sPbrMaterial& material, UvSets uvSets,
                      sPrimitiveData& primitive) {
    cAttributes attributes(source, from);
    sVertexSources sources;
    DIHEDRAL_TRY(attributes.Open(primitive.indices));
    DIHEDRAL_TRY(MakeList(attributes.IsFromDraco() ? cgltf_primitive_type_triangles : from.type, primitive));
    if (primitive.indices.empty())
        return {};
    DIHEDRAL_TRY(sources.Open(attributes, uvSets));
    const bool isSurface = primitive.topology == eTopology::Triangles;
    const bool isFlat = isSurface && sources.normals.Count() == 0;
    ChooseVertices(isFlat, attributes, primitive.indices);

    const std::size_t count = attributes.origins.empty() ? attributes.VertexCount() : attributes.origins.size();
    DIHEDRAL_TRY(source.Spend(count, sizeof(sSceneVertex)));
    ReserveLarge(primitive.vertices, count);
    for (std::size_t i = 0; i < count; ++i) {
        sSceneVertex& vertex = primitive.vertices.emplace_back();
        sources.Read(attributes.Origin(i), vertex);
        if (!IsFinite(vertex))
            return Invalid("the position or UV of vertex ", attributes.Origin(i), " is not finite");
    }
    if (isFlat)
        MakeFlatNormals(primitive.vertices);
    DIHEDRAL_TRY(ReadMotions(source, from, attributes, isFlat, primitive));
    const bool lacksTangents = isSurface && material.normalMap.image != noIndex && sources.tangents.Count() == 0;
    return lacksTangents ? MakeTangents(material.normalMap.uvSet, primitive) : cResult{};
}

} // namespace dihedral::Gltf
