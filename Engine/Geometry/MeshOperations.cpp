#include <Dihedral/Engine/Geometry/MeshOperations.h>

#include "Directions.h"
#include "PlaneGeometry.h"

#include <span>

namespace dihedral {
namespace {

struct sTangentSum {
    glm::vec3 direction{0};
    float handedness = 0;     ///< 0 until a triangle decides it.
    std::uint32_t mirror = 0; ///< The copy with the other handedness. A copy is never vertex 0.
};

// The vertex, or its copy, that can take a triangle of this handedness.
std::uint32_t VertexWithHandedness(std::uint32_t index, float handedness, sMeshData& mesh,
                                   std::vector<sTangentSum>& sums) {
    if (sums[index].handedness != -handedness)
        return index;
    if (sums[index].mirror == 0) {
        mesh.vertices.push_back(mesh.vertices[index]);
        sums.emplace_back();
        sums[index].mirror = static_cast<std::uint32_t>(sums.size() - 1);
    }
    return sums[index].mirror;
}

void AddTriangleTangent(std::size_t firstIndex, sMeshData& mesh, std::vector<sTangentSum>& sums) {
    const sVertex a = mesh.vertices[mesh.indices[firstIndex]];
    const sVertex b = mesh.vertices[mesh.indices[firstIndex + 1]];
    const sVertex c = mesh.vertices[mesh.indices[firstIndex + 2]];
    const double uvArea = Turn(a.uv, b.uv, c.uv);
    if (uvArea == 0)
        return;
    const float handedness = uvArea > 0 ? 1.0f : -1.0f;
    const glm::vec3 alongU =
        (b.position - a.position) * (c.uv.y - a.uv.y) - (c.position - a.position) * (b.uv.y - a.uv.y);
    const glm::vec3 direction = UnitOr(alongU * handedness, glm::vec3(0));
    for (std::uint32_t& index : std::span(mesh.indices).subspan(firstIndex, 3)) {
        index = VertexWithHandedness(index, handedness, mesh, sums);
        sums[index].direction += direction;
        sums[index].handedness = handedness;
    }
}

glm::vec3 AtRightAngles(glm::vec3 direction, glm::vec3 normal) {
    glm::vec3 across = glm::cross(normal, direction);
    if (glm::dot(across, across) < 1e-8f)
        across = glm::cross(normal, std::abs(normal.x) < 0.9f ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1));
    return UnitOr(glm::cross(across, normal), {1, 0, 0});
}

} // namespace

bool IsWholeTriangles(sSubmesh range, const sMeshData& mesh) {
    return range.firstIndex % 3 == 0 && range.indexCount % 3 == 0 &&
           std::uint64_t{range.firstIndex} + range.indexCount <= mesh.indices.size();
}

cResult CheckMeshData(const sMeshData& mesh) {
    const auto refuse = [](const auto&... parts) { return cResult::Failure(eResult::InvalidArgument, parts...); };
    return CatchOutOfMemory([&]() -> cResult {
        if (mesh.indices.size() % 3 != 0)
            return refuse(mesh.indices.size(), " indices do not make whole triangles");
        for (const std::uint32_t index : mesh.indices)
            if (index >= mesh.vertices.size())
                return refuse("index ", index, " is past the ", mesh.vertices.size(), " vertices");
        for (const auto& [first, count] : mesh.submeshes)
            if (!IsWholeTriangles({first, count}, mesh))
                return refuse("the submesh of ", count, " indices from ", first, " is not whole triangles of the ",
                              mesh.indices.size(), " indices");
        for (const sVertex& vertex : mesh.vertices)
            if (!IsFinite(vertex.position) || !IsFinite(vertex.normal) || !IsFinite(vertex.color) ||
                !IsFinite(vertex.uv) || !IsFinite(vertex.tangent))
                return refuse("vertex ", &vertex - mesh.vertices.data(), " holds a number that is not finite");
        return {};
    });
}

cResult GenerateTangents(sMeshData& mesh) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(CheckMeshData(mesh));
        std::vector<sTangentSum> sums(mesh.vertices.size());
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
            AddTriangleTangent(i, mesh, sums);
        for (std::size_t i = 0; i < sums.size(); ++i)
            mesh.vertices[i].tangent = {AtRightAngles(sums[i].direction, mesh.vertices[i].normal),
                                        sums[i].handedness < 0 ? -1 : 1};
        return {};
    });
}

} // namespace dihedral
