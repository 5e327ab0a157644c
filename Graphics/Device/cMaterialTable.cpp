#include "sDevice.h"

namespace dihedral::Internal {

cResult CheckResource(const sShaderResource& declared, const sResourceBinding& bound) {
    const auto mismatch = [&](const auto&... why) {
        return cResult::Failure(Checks::resourceMismatch, bound.resource->Label(), " cannot be '", declared.name,
                                "': ", why...);
    };
    if (IsBuffer(declared)) {
        const auto& buffer = static_cast<const sBufferState&>(*bound.resource);
        return buffer.size >= declared.minimumBytes
                   ? cResult{}
                   : mismatch("it has ", buffer.size, " bytes, and the shader needs at least ", declared.minimumBytes);
    }

    const auto& texture = static_cast<const sTextureState&>(*bound.resource);
    const sFormatInfo& format = Describe(texture.shape.format);
    if (texture.shape.type != declared.textureType)
        return mismatch("it is ", NameOf(texture.shape.type), ", and the shader declares ",
                        NameOf(declared.textureType));
    if (format.scalar != declared.scalar)
        return mismatch("it is ", format.name, ", and the shader reads ", NameOf(declared.scalar), " values");
    if (declared.kind == eShaderResource::ShadowTexture && !format.isDepth)
        return mismatch("it is ", format.name, ", and a shadow sampler needs a depth format");
    if (declared.kind != eShaderResource::Image)
        return {};
    if (!texture.isStorage)
        return mismatch("it was not initialised with .storage = true");
    if (texture.shape.format != declared.imageFormat)
        return mismatch("it is ", format.name, ", and the shader declares ", Describe(declared.imageFormat).name);
    return texture.CheckSubresource(bound.mip, 0);
}

std::string sMaterialVersion::Label() const {
    const std::string effectLabel = LabelOf("effect", effect->name);
    return name == nullptr || *name == effect->name ? effectLabel
                                                    : Concat(LabelOf("material", *name), " of ", effectLabel);
}

sMaterialVersion& sMaterialState::Revise(sDevice& device, const std::shared_ptr<sEffect>& effect) {
    cMaterialTable& table = device.materials;
    const std::uint32_t slot = table.Acquire();
    sMaterialVersion& version = table[slot];
    try {
        if (effect) {
            version.effect = effect;
            version.resources.resize(effect->Package().resources.size());
        } else {
            version = table[Version()];
        }
    } catch (...) {
        table.Release(slot);
        throw;
    }
    version.name = &Name();
    version.isCullable = version.effect->Package().staysWithinBounds;
    version.preparedInFlush = version.constants.stagedInFlush = 0;

    const bool wasBound =
        binding.session != 0 && device.binding.session != 0 && device.binding.key.Material() == Version();
    const sBinding old = binding;
    const sShaderBlock* objectBlock = version.effect->objectBlock;
    if (package != version.effect->program->package)
        package = version.effect->program->package;
    binding = {cDrawKey(slot, objectBlock != nullptr ? objectBlock->size / 16 : 0), objectBlock, device.session,
               version.isCullable};
    if (wasBound)
        device.binding = binding;
    if (old.session != 0) {
        table[old.key.Material()].name = nullptr;
        table.Release(old.key.Material());
        device.CollectIfIdle();
    }
    return version;
}

void sMaterialState::Release(sDevice& device) {
    if (binding.session == 0)
        return;
    device.materials[Version()].name = nullptr;
    device.materials.Release(Version());
    binding = {};
    device.CollectIfIdle();
}

} // namespace dihedral::Internal
