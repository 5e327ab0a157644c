#pragma once

#include "Results.h"
#include "cGltfBuilder.h"
#include "cLogWatch.h"
#include "cScratchFolder.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Engine/Scenes/SceneFiles.h>
#include <Dihedral/Engine/Scenes/SceneOperations.h>

#include <glm/geometric.hpp>

namespace dihedral::tests {

/// One node with one primitive, which has these members.
inline std::string OneMesh(std::string_view primitive = R"("attributes":{"POSITION":0})") {
    return Concat(R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{)", primitive, "}]}]");
}

inline sSceneData ParsedScene(std::string_view file) {
    sSceneData scene;
    REQUIRE(ParseScene(file, "a.glb", scene));
    CHECK(CheckScene(scene));
    return scene;
}

inline cPose RestPose(const sSceneData& scene) {
    cRig rig;
    cPose pose;
    REQUIRE(rig.Initialize(scene.rig));
    REQUIRE(pose.Initialize(rig));
    return pose;
}

inline void CheckPoint(glm::vec3 point, glm::vec3 expected) {
    INFO(point.x << ' ' << point.y << ' ' << point.z << ", not " << expected.x << ' ' << expected.y << ' '
                 << expected.z);
    CHECK(glm::distance(point, expected) < 2e-4f);
}

/// Of each triangle in turn.
inline void CheckCorners(const sSceneData& scene, const cPose& pose, const std::vector<glm::vec3>& expected) {
    sModelData model;
    REQUIRE(FlattenScene(scene, pose, model));
    REQUIRE(model.mesh.indices.size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        CheckPoint(model.mesh.vertices[model.mesh.indices[i]].position, expected[i]);
}

inline void CheckCorners(std::string_view file, const std::vector<glm::vec3>& expected) {
    const sSceneData scene = ParsedScene(file);
    CheckCorners(scene, RestPose(scene), expected);
}

} // namespace dihedral::tests
