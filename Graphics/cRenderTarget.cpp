#include "Device/Calls.h"

#include <Dihedral/Graphics/cRenderTarget.h>

namespace dihedral {

using namespace Internal;

namespace {

// Adds the public textures that Color and Depth give out.
struct sRenderTargetState final : sTargetState {
    using sTargetState::sTargetState;

    void Release() override {
        colorTextures.clear();
        depthTexture.CleanUp();
        sTargetState::Release();
    }

    std::vector<cTexture> colorTextures;
    cTexture depthTexture;
};

cResult PartOf(const sAttachment& attachment, sTargetPart& part) {
    part = {attachment.format, nullptr, attachment.mip, attachment.layer};
    if (attachment.texture == nullptr)
        return {};
    part.texture = sAccess::Share<sTextureState>(*attachment.texture);
    return CheckUsable(part.texture.get(), "attached texture");
}

cResult PartsOf(const sRenderTargetDescriptor& descriptor, sTargetParts& parts) {
    parts = {.size = {descriptor.width, descriptor.height}, .samples = descriptor.samples};
    for (const sAttachment& color : descriptor.colors)
        DIHEDRAL_TRY(PartOf(color, parts.colors.emplace_back()));
    return PartOf(descriptor.depth, parts.depth);
}

// Whatever samples a texture that `old` made samples the texture in the same place of `target` from now on.
void HandOverTextures(sDevice& device, const sTargetState& old, const sTargetState& target) {
    const auto handOver = [&](const std::shared_ptr<sTextureState>& from, const std::shared_ptr<sTextureState>& to) {
        if (!to || !old.HasMade(from))
            return;
        device.waitingDraws.Send();
        device.materials.ReplaceResource(*from, to);
        device.globals.ReplaceResource(*from, to);
    };
    for (std::size_t i = 0; i < std::min(old.colors.size(), target.colors.size()); ++i)
        handOver(old.colors[i], target.colors[i]);
    handOver(old.depth, target.depth);
}

const cTexture& NoTexture() {
    static const cTexture none;
    return none;
}

} // namespace

cResult cRenderTarget::Initialize(const sRenderTargetDescriptor& descriptor) {
    return WithDevice("cRenderTarget::Initialize", [&](sDevice& device) -> cResult {
        const auto state = device.resources.Make<sRenderTargetState>("render target", descriptor.name);
        sTargetParts parts;
        DIHEDRAL_TRY(PartsOf(descriptor, parts).Within(state->Label()));
        DIHEDRAL_TRY(state->Initialize(*device.backend, device.textures, parts));
        for (const std::shared_ptr<sTextureState>& color : state->colors)
            sAccess::Assign(state->colorTextures.emplace_back(), color);
        sAccess::Assign(state->depthTexture, state->depth);
        if (IsInitialized())
            HandOverTextures(device, *sAccess::State<sTargetState>(*this), *state);
        sAccess::Assign(*this, state);
        return {};
    });
}

const cTexture& cRenderTarget::Color(std::uint32_t index) const {
    const auto* state = sAccess::State<sRenderTargetState>(*this);
    return state != nullptr && index < state->colorTextures.size() ? state->colorTextures[index] : NoTexture();
}

const cTexture& cRenderTarget::Depth() const {
    return IsInitialized() ? sAccess::State<sRenderTargetState>(*this)->depthTexture : NoTexture();
}

glm::uvec2 cRenderTarget::Size() const {
    return IsInitialized() ? sAccess::State<sRenderTargetState>(*this)->size : glm::uvec2(0);
}

} // namespace dihedral
