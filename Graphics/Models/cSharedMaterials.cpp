#include "cSharedMaterials.h"

#include <algorithm>

namespace dihedral::Internal {
namespace {

// Holding the cEffect lets later materials share it.
struct sMaterialWithEffect {
    std::shared_ptr<const cEffect> effect;
    cMaterial material;
};

cResult FollowRecipe(const sMaterialRecipe& recipe, const cEffect& effect, cMaterial& material) {
    DIHEDRAL_TRY(material.Initialize(effect, recipe.name));
    if (recipe.constants.Identity() != nullptr)
        DIHEDRAL_TRY(material.SetConstants(recipe.constants));
    for (const auto& [name, map] : recipe.maps) {
        if (map.texture != nullptr)
            DIHEDRAL_TRY(material.SetTexture(name, *map.texture, map.sampler));
    }
    return recipe.buffer != nullptr ? material.SetBuffer(recipe.bufferName, *recipe.buffer) : cResult{};
}

} // namespace

cResult cSharedMaterials::Find(const sMaterialRecipe& recipe, SharedMaterial& material) {
    const std::lock_guard lock(m_mutex);
    if (m_materials.size() > 2 * m_sizeAfterSweep) {
        std::erase_if(m_materials, [](const auto& entry) { return entry.second.expired(); });
        m_sizeAfterSweep = m_materials.size();
    }
    std::shared_ptr<const cEffect> effect;
    DIHEDRAL_TRY(FindEffect(recipe, effect));
    std::weak_ptr<const cMaterial>& known = m_materials[KeyOf(recipe, *effect)];
    SharedMaterial found = known.lock();
    if (!found) {
        const auto made = std::make_shared<sMaterialWithEffect>();
        made->effect = effect;
        DIHEDRAL_TRY(FollowRecipe(recipe, *effect, made->material));
        known = found = SharedMaterial(made, &made->material);
    }
    material = std::move(found);
    return {};
}

cResult cSharedMaterials::FindEffect(const sMaterialRecipe& recipe, std::shared_ptr<const cEffect>& effect) {
    std::erase_if(m_effects, [](const sKnownEffect& known) { return known.effect.expired(); });
    for (const sKnownEffect& known : m_effects) {
        if (known.shader == recipe.shader.Bytes().data() && known.renderState == recipe.renderState &&
            (effect = known.effect.lock()))
            return {};
    }
    const auto made = std::make_shared<cEffect>();
    DIHEDRAL_TRY(made->Initialize({.shader = recipe.shader, .renderState = recipe.renderState}));
    m_effects.push_back({recipe.shader.Bytes().data(), recipe.renderState, made});
    effect = made;
    return {};
}

std::string cSharedMaterials::KeyOf(const sMaterialRecipe& recipe, const cEffect& effect) {
    std::string key;
    const auto append = [&](std::span<const std::byte> bytes) {
        key.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    };
    const auto appendNumber = [&](std::uintptr_t number) { append(std::as_bytes(std::span(&number, 1))); };
    appendNumber(reinterpret_cast<std::uintptr_t>(&effect));
    appendNumber(reinterpret_cast<std::uintptr_t>(recipe.buffer));
    for (const sNamedMap& named : recipe.maps) {
        auto sampler = std::find(m_samplers.begin(), m_samplers.end(), named.map.sampler);
        if (sampler == m_samplers.end())
            sampler = m_samplers.insert(sampler, named.map.sampler);
        appendNumber(reinterpret_cast<std::uintptr_t>(named.map.texture));
        appendNumber(static_cast<std::uintptr_t>(sampler - m_samplers.begin()));
    }
    append(recipe.constants.Bytes());
    key += recipe.name;
    return key;
}

} // namespace dihedral::Internal
