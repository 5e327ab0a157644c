#pragma once

#include "cSceneCommons.h"

// Turns a scene's material into those of the standard shaders.
namespace dihedral::Internal {

struct sSceneMaterials {
    std::vector<SharedMaterial> sides; // one, or the far side and then the near one
    SharedMaterial caster;             // null if it casts no shadow
    bool isTransparent = false;
};

// What a model gives all its materials.
struct sSceneResources {
    std::span<const sSceneImage> images;
    std::span<const SharedTexture> textures; // for each image
    const cBuffer& deformations;
    cRenderState renderState;
};

// `moves` is for a primitive that is skinned or morphed.
cResult MakeSceneMaterials(const sPbrMaterial& source, bool moves, const sSceneResources& resources,
                           cSharedMaterials& shared, sSceneMaterials& materials);

} // namespace dihedral::Internal
