#pragma once

#include <Dihedral/Engine/Formats/sModelData.h>
#include <Dihedral/Engine/Scenes/cPose.h>
#include <Dihedral/Engine/Scenes/sSceneData.h>

namespace dihedral {

/// Of one primitive.
inline constexpr std::uint32_t mostJointsOrTargets = 65'535;
/// Primitives, counted for each node and instance that draws them.
inline constexpr std::uint32_t mostSceneParts = 16'000'000;

/// For making a scene in code. It turns v down, and gives both sets the same coordinates.
sSceneVertex PackVertex(const sVertex& vertex);

/// Checks that each index and range leads somewhere, and that every number is finite. A scene that was read passes.
cResult CheckScene(const sSceneData& scene);

/// The triangles that a pose shows, skinned, morphed and in the model's space, with a submesh for each material in use.
/// Materials keep their colours, and a base colour map if that has a file of its own. The result may be empty.
cResult FlattenScene(const sSceneData& scene, const cPose& pose, sModelData& model);

/// Does what a game would otherwise do as it loads: orders the triangles for the GPU, and gives the images their mips.
/// With `compressesImages`, those whose sides are multiples of 4 become BC1, BC3 with alpha, or BC5 for normals.
/// After a failure the scene is still valid, and partly baked.
cResult BakeScene(sSceneData& scene, bool compressesImages);

} // namespace dihedral
