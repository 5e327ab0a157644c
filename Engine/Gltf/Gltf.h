#pragma once

#include <Dihedral/Engine/Scenes/SceneFiles.h>

namespace dihedral {

/// Reads a .gltf or .glb into an empty scene, which a failure may leave half filled. The message names the element but
/// not the file. It may throw std::bad_alloc.
cResult ParseGltf(std::string_view bytes, const std::filesystem::path& name, const sSceneReadOptions& options,
                  sSceneData& scene);

} // namespace dihedral
