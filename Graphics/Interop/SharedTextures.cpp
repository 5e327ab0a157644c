#include "SharedTextures.h"

namespace dihedral::Internal {
namespace {

// As for a render target, nothing is assumed about its pixels.
std::unique_ptr<cGeneratedMips> MipsOfSharedTexture(sTextureSpecification texture) {
    texture.isRenderTarget = true;
    return texture.generatesMips ? std::make_unique<cGeneratedMips>(texture, eAlpha::Independent) : nullptr;
}

} // namespace

cResult FindSharing(sDevice& device, eApi api, cContextSharing*& sharing) {
    sharing = device.backend->Sharing();
    if (const eApi running = device.backend->Info().api; sharing == nullptr || running != api)
        return cResult::Failure(Checks::wrongApi, "Graphics runs on ", NameOf(running), ", not ", NameOf(api));
    return {};
}

cResult ShareTexture(sDevice& device, const cTexture& texture, const iTexture*& native) {
    sTextureState* state = nullptr;
    DIHEDRAL_TRY(Usable(texture, "texture", state));
    DIHEDRAL_TRY(state->OpenForReading(native));
    if (state->isShared)
        return {};
    {
        const std::lock_guard lock(ReloadMutex());
        state->generatedMips = MipsOfSharedTexture(*state);
    }
    state->isShared = true;
    if (state->page != nullptr) {
        state->page->Remove(*state);
        device.materials.Invalidate();
    }
    return {};
}

cResult WrapGameTexture(sDevice& device, cContextSharing& sharing, std::uintptr_t handle,
                        const sWrapDescriptor& descriptor, cTexture& texture) {
    const std::string label = LabelOf("texture", descriptor.name);
    if (descriptor.format >= eFormat::Count)
        return cResult::Failure(Checks::formatSupport, label, ": the format is outside its enumeration");
    sWrappedTexture wrapped;
    DIHEDRAL_TRY(sharing.WrapTexture(handle, descriptor.format, wrapped).Within(label));
    sTextureSpecification& specification = wrapped.specification;
    const sFormatSupport support = device.textures.Support(specification.shape.format);
    specification.isRenderTarget &= support.renderTarget;
    specification.isStorage &= support.storage && !specification.shape.HasCubes() && specification.samples == 1;
    specification.generatesMips &= support.generateMips && specification.shape.mips > 1;

    const auto state =
        device.resources.Make<sTextureState>("texture", descriptor.name, specification, device.waitingDraws);
    state->generatedMips = MipsOfSharedTexture(specification);
    state->isShared = state->isGames = true;
    state->abilities = wrapped.abilities;
    state->native.Reset(std::move(wrapped.native));
    sAccess::Assign(texture, state);
    return {};
}

} // namespace dihedral::Internal
