#pragma once

#include "cSharedMaterials.h"

// Turns a model's material into those of the standard shaders.
namespace dihedral::Internal {

// What is less opaque than this is cut out of a solid material, and casts no shadow.
constexpr float cutOutAlpha = 0.5f;

cResult MakeLitMaterial(const sMaterialData& source, const sMaterialTextures& textures, const cRenderState& renderState,
                        std::string_view name, cSharedMaterials& shared, SharedMaterial& material);
cResult MakeCasterMaterial(const sMaterialData& source, const sMaterialTextures& textures, eCull cull,
                           std::string_view name, cSharedMaterials& shared, SharedMaterial& material);

} // namespace dihedral::Internal
