#include "Loading.h"

#include "TinyObj.h"
#include "Turns.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>

#include <glm/geometric.hpp>

#include <array>

namespace dihedral::Benchmark {
namespace {

/// Sums that do not depend on the order of the triangles, or on where a polygon was cut.
struct sMeshSummary {
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    std::array<glm::dvec3, 4> sums{};
    std::array<double, 4> magnitudes{};

    void Add(std::size_t sum, glm::dvec3 value) {
        sums[sum] += value;
        magnitudes[sum] += glm::length(value);
    }
};
constexpr const char* sumNames[] = {"positions", "normals", "UVs", "faces"};

template <typename Mesh>
sMeshSummary Summarize(const Mesh& mesh) {
    sMeshSummary summary{mesh.indices.size() / 3, mesh.vertices.size()};
    for (const auto& vertex : mesh.vertices) {
        const bool hasNormal = glm::length(vertex.normal) > 0;
        summary.Add(0, vertex.position);
        summary.Add(1, hasNormal ? glm::normalize(vertex.normal) : sVertex{}.normal);
        summary.Add(2, {vertex.uv, 0});
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return glm::dvec3(mesh.vertices[mesh.indices[i + k]].position); };
        summary.Add(3, glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
    }
    return summary;
}

cResult CheckAgreement(const sMeshSummary& ours, const sMeshSummary& theirs) {
    if (ours.triangles != theirs.triangles || ours.vertices != theirs.vertices)
        return cResult::Failure(eResult::InvalidFile, "Dihedral reads ", ours.triangles, " triangles and ",
                                ours.vertices, " vertices, and tinyobjloader ", theirs.triangles, " and ",
                                theirs.vertices);
    for (std::size_t i = 0; i < ours.sums.size(); ++i)
        if (!(glm::distance(ours.sums[i], theirs.sums[i]) <= 1e-5 * ours.magnitudes[i]))
            return cResult::Failure(eResult::InvalidFile, "Dihedral and tinyobjloader read different ", sumNames[i]);
    return {};
}

cResult LoadWithDihedral(const std::filesystem::path& path, sModelData& model) {
    return ReadModel(path, model, {.format = eModelFormat::Obj, .generateNormals = false});
}

cResult CompareLoads(const std::filesystem::path& path) {
    sModelData ours;
    sTinyObjMesh theirs;
    DIHEDRAL_TRY(LoadWithDihedral(path, ours));
    DIHEDRAL_TRY(LoadWithTinyObj(path, theirs));
    return CheckAgreement(Summarize(ours.mesh), Summarize(theirs)).Within(path);
}

} // namespace

cResult TimeLoading(const std::filesystem::path& path, sLoadTimes& times) {
    // The comparison warms the file cache, and gives the file's warnings once.
    DIHEDRAL_TRY(CatchOutOfMemory([&] { return CompareLoads(path); }));
    sModelData ours;
    sTinyObjMesh theirs;
    std::vector<sTiming> timings;
    DIHEDRAL_TRY(TimeInTurn({{"dihedral", [&] { return LoadWithDihedral(path, ours); }, 1, [&] { ours = {}; }},
                             {"tinyobjloader", [&] { return LoadWithTinyObj(path, theirs); }, 1, [&] { theirs = {}; }}},
                            timings));
    times = {timings[0].seconds, timings[1].seconds};
    return {};
}

} // namespace dihedral::Benchmark
