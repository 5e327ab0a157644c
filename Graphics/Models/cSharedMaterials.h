#pragma once

#include "cModelTextures.h"

#include <Dihedral/Graphics/cMaterial.h>

#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>

namespace dihedral::Internal {

struct sNamedMap {
    std::string_view name; // in the shader
    sPlacedTexture map;    // left out if it has no texture
};

// All that a material is made from.
struct sMaterialRecipe {
    cShader shader;
    cRenderState renderState;
    std::string_view name;
    cConstants<eBlockScope::Material> constants{};
    std::span<const sNamedMap> maps{};
    std::string_view bufferName{};
    const cBuffer* buffer = nullptr;
};

using SharedMaterial = std::shared_ptr<const cMaterial>;

// Takes a model's meshes and materials. A material stands for its textures too, whose uploads come before its own.
struct sResourceVisitor {
    std::function<void(const cMesh&)> mesh;
    std::function<void(const cMaterial&)> material;

    void VisitMaterials(std::span<const SharedMaterial> sides, const SharedMaterial& caster) const {
        for (const SharedMaterial& side : sides)
            material(*side);
        if (caster)
            material(*caster);
    }
};

// Gives a model's parts one effect for each shader and render state, and one material for each recipe, so that they
// batch. Each lasts only while a part has it.
class cSharedMaterials {
public:
    // Changes `material` only on success. The recipe's shader, textures and buffer must outlast the material.
    cResult Find(const sMaterialRecipe& recipe, SharedMaterial& material);

private:
    struct sKnownEffect {
        const std::byte* shader;
        cRenderState renderState;
        std::weak_ptr<const cEffect> effect;
    };

    cResult FindEffect(const sMaterialRecipe& recipe, std::shared_ptr<const cEffect>& effect);
    std::string KeyOf(const sMaterialRecipe& recipe, const cEffect& effect);

    std::mutex m_mutex;
    std::vector<sKnownEffect> m_effects;
    std::vector<sSampler> m_samplers; // keys hold their numbers
    std::unordered_map<std::string, std::weak_ptr<const cMaterial>> m_materials;
    std::size_t m_sizeAfterSweep = 0;
};

} // namespace dihedral::Internal
