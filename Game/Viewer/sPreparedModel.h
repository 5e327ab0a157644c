#pragma once

#include <Dihedral/Engine/Formats/sModelData.h>
#include <Dihedral/Engine/Geometry/MeshOperations.h>
#include <Dihedral/Engine/Scenes/sSceneData.h>

#include <limits>

namespace mygame::viewer {

/// Where a model was before it was moved into the unit sphere.
struct sExtent {
    glm::dvec3 centre{0};
    double radius = 0;     ///< 0 for a point.
    glm::vec3 halfSize{0}; ///< Of its box, within the unit sphere.
};

/// A model with all that the viewer works out before it draws. It lies in the unit sphere about the origin, so that the
/// GPU's arithmetic is equally exact for every file.
struct sPreparedModel {
    std::string name{};
    std::filesystem::path path{}; ///< Empty for a sample.
    dihedral::sModelData data{};
    std::optional<dihedral::sSceneData> scene{}; ///< If the file has one, `data` is its triangles at rest.
    sExtent extent{};
    glm::vec3 flatSide{0}; ///< The normal of a flat model, and otherwise zero.
    dihedral::sNormalRepairs repairs{};
    /// The normals as the file has them: two vertices for each, whose `normal` leads from `position` to the line's end.
    std::vector<dihedral::sVertex> normalLines{};
    std::vector<dihedral::sVertex> bareEdges{}; ///< Two vertices for each, if the model has no area to draw.
    dihedral::sMeshData coarse{};               ///< Empty unless the model is too heavy to draw while it moves.
};

inline constexpr std::size_t anyNumberOfTriangles = std::numeric_limits<std::size_t>::max();

/// Completes a model that has its name, and its data or its scene. One with more than `triangleBudget` gets a coarse
/// version. Needs no GPU.
dihedral::cResult Prepare(sPreparedModel& model, std::size_t triangleBudget);

} // namespace mygame::viewer
