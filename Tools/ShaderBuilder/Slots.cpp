#include "sStage.h"

#include <algorithm>
#include <functional>

namespace dihedral::shaders {

namespace {

// Binds `name` to `slot` in the stages that use it, hides it in the others, and returns the place of one that does.
std::optional<sPlace> BindToSlot(std::span<const sStage> stages, std::string_view name, std::uint32_t slot) {
    std::optional<sPlace> place;
    for (const sStage& stage : stages) {
        const spirv_cross::ShaderResources& all = stage.declared;
        for (const auto* list :
             {&all.uniform_buffers, &all.storage_buffers, &all.sampled_images, &all.storage_images}) {
            for (const spirv_cross::Resource& resource : *list) {
                if (resource.name != name)
                    continue;
                stage.compiler->set_decoration(resource.id, spv::DecorationBinding, slot);
                if (stage.Uses(resource))
                    place = stage.PlaceOf(name);
                else
                    stage.Hide(resource);
            }
        }
    }
    return place;
}

struct sSlots {
    std::string_view what;
    std::uint32_t limit = 0;
    std::uint32_t count = 0;
};

// Adds `item` to `used`, with the next of `slots`, if a stage uses it.
template <typename Item>
cResult TakeSlot(const cSourceFiles& files, std::span<const sStage> stages, sSlots& slots, const Item& item,
                 std::vector<Item>& used) {
    const std::optional<sPlace> place = BindToSlot(stages, item.name, slots.count);
    if (place && slots.count == slots.limit)
        return files.Error(*place, item.name, " is past the limit of ", slots.limit, ' ', slots.what);
    if (place)
        used.emplace_back(item).slot = slots.count++;
    return {};
}

} // namespace

cResult AssignSlots(const cSourceFiles& files, std::span<const sStage> stages,
                    std::span<const sShaderResource> resources, sBuiltShader& built) {
    sSlots blocks{"uniform blocks", ShaderLimits::blockSlots};
    sSlots textures{"textures", ShaderLimits::textureSlots};
    sSlots storage{"buffers and images", ShaderLimits::storageSlots};
    for (const sDeclaredBlock& declared : built.blocks)
        DIHEDRAL_TRY(TakeSlot(files, stages, blocks, declared.block, built.package.blocks));
    // Direct3D's fragment stage has as many slots to write to as the colours leave, so those that need one go first.
    std::vector<sShaderResource> ordered(resources.begin(), resources.end());
    if (stages.back().kind == eShaderStage::Fragment)
        std::stable_partition(ordered.begin(), ordered.end(), std::mem_fn(&sShaderResource::IsWritten));
    for (const sShaderResource& resource : ordered) {
        const bool isTexture =
            resource.kind == eShaderResource::Texture || resource.kind == eShaderResource::ShadowTexture;
        DIHEDRAL_TRY(TakeSlot(files, stages, isTexture ? textures : storage, resource, built.package.resources));
    }
    return {};
}

} // namespace dihedral::shaders
