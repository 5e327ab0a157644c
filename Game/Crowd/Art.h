#pragma once

#include <Dihedral/Engine/Scenes/sSceneData.h>

// The crowd's art, made in the form that a glTF file is read into.
namespace mygame::crowd {

/// Adds a placed and coloured shape to a primitive.
void AddShape(dihedral::sPrimitiveData& primitive, const dihedral::sMeshData& shape, const glm::mat4& place,
              glm::vec3 color);

/// A toy guard who faces +Z, with a skin of eleven joints and the clips Walk, Cheer and Dance. Each number looks
/// different.
dihedral::sSceneData MakeGuard(std::uint32_t number);

/// A round, paved court with a fountain in the middle, and an arcade with lamps at `radius`.
dihedral::cResult MakeCourtyard(float radius, dihedral::sSceneData& scene);

} // namespace mygame::crowd
