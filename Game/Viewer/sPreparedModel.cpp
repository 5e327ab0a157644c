#include "sPreparedModel.h"

#include <Dihedral/Engine/Log.h>
#include <Dihedral/Engine/Scenes/SceneOperations.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace mygame::viewer {

using namespace dihedral;

namespace {

// More would hide the model, and each other.
constexpr std::size_t mostLines = 20'000;
// In the unit sphere, less than this covers about a pixel.
constexpr double leastVisibleArea = 1e-5;
constexpr float widestSoundNormal = glm::radians(80.0f);

sExtent MoveIntoUnitSphere(sMeshData& mesh) {
    glm::vec3 lowest(std::numeric_limits<float>::max());
    glm::vec3 highest = -lowest;
    for (const std::uint32_t index : mesh.indices) {
        lowest = glm::min(lowest, mesh.vertices[index].position);
        highest = glm::max(highest, mesh.vertices[index].position);
    }
    const glm::dvec3 halfSize = (glm::dvec3(highest) - glm::dvec3(lowest)) / 2.0;
    const glm::dvec3 centre = glm::dvec3(lowest) + halfSize;
    const double radius = glm::length(halfSize);
    const double scale = radius > 0 ? 1 / radius : 0;
    // The clamp is for vertices that no face uses.
    for (sVertex& vertex : mesh.vertices)
        vertex.position = (glm::dvec3(glm::clamp(vertex.position, lowest, highest)) - centre) * scale;
    return {centre, radius, halfSize * scale};
}

void WarnIfCoarselyStored(const sPreparedModel& model) {
    const glm::dvec3 offset = glm::abs(model.extent.centre);
    const double step = std::max({offset.x, offset.y, offset.z}) * std::numeric_limits<float>::epsilon();
    if (model.extent.radius > 0 && step > model.extent.radius / 100)
        Log(eLogLevel::Warning,
            Concat(model.name, ": it is so far from the origin for its size that 32-bit coordinates lose its detail"));
}

struct sSurfaceSums {
    double area = 0;
    glm::dvec3 facing{0}; // as long as the area, if all the faces are parallel
};

sSurfaceSums SumSurface(const sMeshData& mesh) {
    sSurfaceSums sums;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return glm::dvec3(mesh.vertices[mesh.indices[i + k]].position); };
        const glm::dvec3 face = glm::cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0;
        sums.area += glm::length(face);
        sums.facing += glm::dot(face, sums.facing) < 0 ? -face : face;
    }
    return sums;
}

// Visits every number below `count`, or if there are too many, a choice that follows no row or column of a grid.
template <typename Visit>
void SampleEvenly(std::size_t count, Visit visit) {
    const std::size_t samples = std::min(count, mostLines);
    const double spacing = static_cast<double>(count) / static_cast<double>(samples);
    for (std::size_t i = 0; i < samples; ++i) {
        const auto place = static_cast<double>(i);
        visit(static_cast<std::size_t>((place + glm::fract(place * place * 0.618034)) * spacing));
    }
}

std::vector<sVertex> ListNormalLines(const sMeshData& mesh, double area) {
    const double spacing = std::sqrt(area / static_cast<double>(std::min(mesh.vertices.size(), mostLines)));
    const auto length = static_cast<float>(std::clamp(1.5 * spacing, 0.03, 0.15));
    std::vector<sVertex> lines;
    SampleEvenly(mesh.vertices.size(), [&](std::size_t i) {
        const sVertex& vertex = mesh.vertices[i];
        lines.push_back({.position = vertex.position, .normal = glm::vec3(0)});
        lines.push_back({.position = vertex.position, .normal = vertex.normal * length});
    });
    return lines;
}

std::vector<sVertex> ListEdges(const sMeshData& mesh) {
    std::vector<sVertex> edges;
    SampleEvenly(mesh.indices.size() / 3, [&](std::size_t triangle) {
        for (const std::size_t corner : {0, 1, 1, 2, 2, 0})
            edges.push_back({.position = mesh.vertices[mesh.indices[3 * triangle + corner]].position});
    });
    return edges;
}

cResult MendNormals(sPreparedModel& model) {
    sMeshData& mesh = model.data.mesh;
    DIHEDRAL_TRY(FitNormalsToFaces(mesh, widestSoundNormal, model.repairs));
    // Where so many are wrong, the rest fit only by chance.
    if (model.repairs.replaced <= mesh.indices.size() / 5)
        return {};
    Log(eLogLevel::Warning, Concat(model.name, ": its normals do not fit its faces, so it is shaded flat"));
    model.repairs = {.replaced = mesh.indices.size()};
    sNormalRepairs rest;
    return FitNormalsToFaces(mesh, 0, rest);
}

// A scene of points and lines alone gets triangles of no area, to be measured by.
cResult FlattenAtRest(const sSceneData& scene, sModelData& data) {
    cRig rig;
    cPose pose;
    DIHEDRAL_TRY(rig.Initialize(scene.rig));
    DIHEDRAL_TRY(pose.Initialize(rig));
    DIHEDRAL_TRY(FlattenScene(scene, pose, data));
    if (!data.mesh.indices.empty())
        return {};
    sSceneData dots = scene;
    for (sPrimitiveData& primitive : dots.primitives) {
        primitive.topology = eTopology::Triangles;
        for (const std::uint32_t index : std::exchange(primitive.indices, {}))
            primitive.indices.insert(primitive.indices.end(), 3, index);
    }
    DIHEDRAL_TRY(FlattenScene(dots, pose, data));
    return data.mesh.indices.empty() ? cResult::Failure(eResult::InvalidFile, "its scene has nothing to draw")
                                     : cResult{};
}

cResult MakeCoarse(sPreparedModel& model, std::size_t triangles) {
    DIHEDRAL_TRY(SimplifyMesh(model.data.mesh, triangles, model.coarse));
    sNormalRepairs repairs;
    return FitNormalsToFaces(model.coarse, widestSoundNormal, repairs);
}

} // namespace

cResult Prepare(sPreparedModel& model, std::size_t triangleBudget) {
    const cResult result = CatchOutOfMemory([&]() -> cResult {
        if (model.scene)
            DIHEDRAL_TRY(FlattenAtRest(*model.scene, model.data));
        sMeshData& mesh = model.data.mesh;
        model.extent = MoveIntoUnitSphere(mesh);
        WarnIfCoarselyStored(model);
        const sSurfaceSums surface = SumSurface(mesh);
        if (surface.area < leastVisibleArea && !model.scene) {
            Log(eLogLevel::Warning, Concat(model.name, ": its faces are too small to see, so their edges are shown"));
            model.bareEdges = ListEdges(mesh);
        } else if (glm::length(surface.facing) > 0.99 * surface.area) {
            model.flatSide = glm::normalize(surface.facing);
        }
        model.normalLines = ListNormalLines(mesh, surface.area);
        // A scene is shown as its file has it.
        if (!model.scene)
            DIHEDRAL_TRY(MendNormals(model));
        return mesh.indices.size() / 3 > triangleBudget ? MakeCoarse(model, triangleBudget / 4) : cResult{};
    });
    return result.Within(model.name);
}

} // namespace mygame::viewer
