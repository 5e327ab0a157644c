#include <Dihedral/Engine/Geometry/cPolyhedron.h>

#include "Directions.h"
#include "Welding.h"
#include "cCornerTable.h"
#include "cNormalGenerator.h"

#include <Dihedral/Engine/Geometry/MeshOperations.h>
#include <Dihedral/Engine/Geometry/Triangulation.h>

#include <algorithm>

namespace dihedral {
namespace {

template <typename Vector>
cResult CheckAllFinite(const std::vector<Vector>& values, const char* name) {
    for (std::size_t i = 0; i < values.size(); ++i)
        if (!IsFinite(values[i]))
            return cResult::Failure(eResult::InvalidArgument, name, ' ', i, " is not finite");
    return {};
}

cResult CheckPolyhedron(const sPolyhedronData& data) {
    std::uint64_t cornerCount = 0;
    for (std::size_t face = 0; face < data.faceSizes.size(); ++face) {
        const std::uint32_t size = data.faceSizes[face];
        if (size < 3 || size > maxFaceCorners)
            return cResult::Failure(size < 3 ? eResult::InvalidArgument : eResult::LimitExceeded, "face ", face,
                                    " has ", size, " corners, and must have from 3 to ", maxFaceCorners);
        cornerCount += size;
    }
    if (cornerCount != data.corners.size())
        return cResult::Failure(eResult::InvalidArgument, "the faces need ", cornerCount, " corners, and there are ",
                                data.corners.size());
    if (cornerCount > UINT32_MAX / 3)
        return cResult::Failure(eResult::LimitExceeded, cornerCount, " corners, and the limit is ", UINT32_MAX / 3);
    for (std::size_t i = 0; i < data.corners.size(); ++i) {
        const auto refuse = [&](const char* name, std::uint32_t index, std::size_t count) {
            return cResult::Failure(eResult::InvalidArgument, "corner ", i, " uses ", name, ' ', index, " of ", count);
        };
        const auto& [position, normal, uv] = data.corners[i];
        if (position >= data.positions.size())
            return refuse("position", position, data.positions.size());
        if (normal != noIndex && normal >= data.normals.size())
            return refuse("normal", normal, data.normals.size());
        if (uv != noIndex && uv >= data.uvs.size())
            return refuse("UV", uv, data.uvs.size());
    }
    DIHEDRAL_TRY(CheckAllFinite(data.positions, "position"));
    DIHEDRAL_TRY(CheckAllFinite(data.normals, "normal"));
    return CheckAllFinite(data.uvs, "UV");
}

} // namespace

cResult cPolyhedron::Initialize(sPolyhedronData data) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(CheckPolyhedron(data).Within("polyhedron"));
        cPolyhedron built;
        built.m_data = std::move(data);
        built.IndexFaces();
        built.Measure();
        *this = std::move(built);
        return {};
    });
}

cResult cPolyhedron::InitializeFromFaces(std::span<const std::vector<glm::vec3>> faces) {
    return CatchOutOfMemory([&] {
        sPolyhedronData data;
        for (const std::vector<glm::vec3>& face : faces) {
            for (const glm::vec3& point : face) {
                data.positions.push_back(point + 0.0f);
                data.corners.push_back({.normal = static_cast<std::uint32_t>(data.normals.size())});
            }
            data.normals.push_back(UnitOr(AreaVector(face), glm::vec3(0)));
            data.faceSizes.push_back(static_cast<std::uint32_t>(face.size()));
        }
        const std::vector<std::uint32_t> places = Weld(data.positions);
        for (std::size_t i = 0; i < places.size(); ++i)
            data.corners[i].position = places[i];
        return Initialize(std::move(data));
    });
}

cResult cPolyhedron::InitializeFromMesh(const sMeshData& mesh) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(CheckMeshData(mesh).Within("polyhedron"));
        sPolyhedronData data;
        const std::vector<std::uint32_t> positions = WeldMember(mesh.vertices, &sVertex::position, data.positions);
        const std::vector<std::uint32_t> normals = WeldMember(mesh.vertices, &sVertex::normal, data.normals);
        const std::vector<std::uint32_t> uvs = WeldMember(mesh.vertices, &sVertex::uv, data.uvs);
        data.corners.reserve(mesh.indices.size());
        for (const std::uint32_t index : mesh.indices)
            data.corners.push_back({positions[index], normals[index], uvs[index]});
        data.faceSizes.assign(mesh.indices.size() / 3, 3);
        return Initialize(std::move(data));
    });
}

std::span<const sCorner> cPolyhedron::Face(std::size_t face) const {
    if (face >= FaceCount())
        return {};
    return std::span(m_data.corners).subspan(m_faceStarts[face], m_data.faceSizes[face]);
}

void cPolyhedron::GatherFace(std::size_t face, std::vector<glm::vec3>& points) const {
    points.clear();
    for (const sCorner& corner : Face(face))
        points.push_back(m_data.positions[corner.position]);
}

void cPolyhedron::Measure() {
    if (m_data.corners.empty())
        return;
    m_bounds.min = m_bounds.max = m_data.positions[m_data.corners[0].position];
    for (const sCorner& corner : m_data.corners) {
        const glm::vec3& position = m_data.positions[corner.position];
        m_bounds = {glm::min(m_bounds.min, position), glm::max(m_bounds.max, position)};
    }
    const glm::dvec3 centre = (glm::dvec3(m_bounds.min) + glm::dvec3(m_bounds.max)) / 2.0;
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> triangles;
    for (std::size_t face = 0; face < FaceCount(); ++face) {
        GatherFace(face, points);
        triangles.clear();
        Triangulate(points, triangles);
        for (std::size_t i = 0; i < triangles.size(); i += 3) {
            const glm::vec3 triangle[] = {points[triangles[i]], points[triangles[i + 1]], points[triangles[i + 2]]};
            const glm::dvec3 area = AreaVector(triangle);
            m_area += glm::length(area);
            m_volume += glm::dot(area, glm::dvec3(triangle[0]) - centre);
        }
    }
    m_volume /= 3;

    m_isClosed = true;
    ForEachEdge([&](std::span<const sEdgeUse> uses) {
        const auto outgoing = std::count_if(uses.begin(), uses.end(), [](auto& use) { return use.isOutgoing; });
        m_isClosed &= uses.size() % 2 == 0;
        m_isConsistentlyWound &= std::abs(2 * outgoing - std::ssize(uses)) <= 1;
    });
}

cResult cPolyhedron::MakeNormals(std::uint32_t group, float creaseAngle) {
    return CatchOutOfMemory([&]() -> cResult {
        std::vector<glm::vec3> normals;
        const auto walk = [&](const cNormalGenerator::FaceVisitor& visit) {
            for (std::size_t face = 0; face < FaceCount(); ++face)
                visit(Face(face), group);
        };
        cNormalGenerator generator(m_data.positions, creaseAngle, walk, normals);
        std::vector<sCorner> corners = m_data.corners;
        for (sCorner& corner : corners)
            corner.normal = noIndex;
        for (std::size_t face = 0; face < FaceCount(); ++face)
            generator.Complete(std::span(corners).subspan(m_faceStarts[face], m_data.faceSizes[face]), group);

        std::vector<glm::vec3> used;
        std::vector<std::uint32_t> places(normals.size(), noIndex);
        for (sCorner& corner : corners) {
            if (places[corner.normal] == noIndex) {
                places[corner.normal] = static_cast<std::uint32_t>(used.size());
                used.push_back(normals[corner.normal]);
            }
            corner.normal = places[corner.normal];
        }
        m_data.normals = std::move(used);
        m_data.corners = std::move(corners);
        return {};
    });
}

cResult cPolyhedron::MakeFlatNormals() {
    return MakeNormals(flatGroup, 0);
}

cResult cPolyhedron::MakeSmoothNormals() {
    return MakeNormals(flatGroup + 1, 0);
}

cResult cPolyhedron::MakeCreasedNormals(float creaseAngle) {
    if (!(creaseAngle >= 0 && creaseAngle <= 3.1416f))
        return cResult::Failure(eResult::InvalidArgument, "the crease angle is ", creaseAngle,
                                ", and must be from 0 to pi radians");
    return MakeNormals(creasedGroup, creaseAngle);
}

cResult cPolyhedron::ToMesh(sMeshData& mesh) const {
    return CatchOutOfMemory([&]() -> cResult {
        std::vector<glm::vec3> normals(m_data.normals.size());
        std::transform(m_data.normals.begin(), m_data.normals.end(), normals.begin(), CleanNormal);
        cCornerTable table;
        table.AllowPositions(m_data.positions.size());
        sMeshData built;
        std::vector<glm::vec3> points;
        for (std::size_t face = 0; face < FaceCount(); ++face) {
            GatherFace(face, points);
            const std::size_t first = built.indices.size();
            Triangulate(points, built.indices);
            normals.push_back(UnitOr(AreaVector(points), sVertex{}.normal));
            for (std::uint32_t& index : std::span(built.indices).subspan(first)) {
                sCorner corner = Face(face)[index];
                if (corner.normal == noIndex || normals[corner.normal] == glm::vec3(0))
                    corner.normal = static_cast<std::uint32_t>(normals.size() - 1);
                index = table.Add(corner);
            }
        }
        for (const auto& [position, normal, uv] : table.Finish())
            built.vertices.push_back({.position = m_data.positions[position],
                                      .normal = normals[normal],
                                      .uv = uv == noIndex ? glm::vec2(0) : m_data.uvs[uv]});
        DIHEDRAL_TRY(GenerateTangents(built));
        mesh = std::move(built);
        return {};
    });
}

} // namespace dihedral
