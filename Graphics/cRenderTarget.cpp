#include "Device/Calls.h"

#include <Dihedral/Graphics/cRenderTarget.h>

namespace dihedral {

using namespace Internal;

namespace {

// Adds the public textures that Color and Depth give out.
struct sRenderTargetState final : sTargetState {
    using sTargetState::sTargetState;

    void Release() override {
        textures.clear();
        sTargetState::Release();
    }

    // The colours, the depth, and then the samples of each. Those that it lacks are null.
    static constexpr std::size_t depthPlace = ShaderLimits::colorTargets, samplesPlace = depthPlace + 1;
    std::array<std::shared_ptr<sTextureState>, 2 * samplesPlace> Places() const {
        std::array<std::shared_ptr<sTextureState>, 2 * samplesPlace> places;
        std::ranges::copy(colors, places.begin());
        std::ranges::copy(colorSamples, places.begin() + samplesPlace);
        places[depthPlace] = depth;
        places[samplesPlace + depthPlace] = depthSamples;
        return places;
    }

    std::vector<cTexture> textures; // at the same places
};

cResult PartOf(const sAttachment& attachment, sTargetPart& part) {
    part = {attachment.format, nullptr, attachment.mip, attachment.layer};
    if (attachment.texture == nullptr)
        return {};
    part.texture = sAccess::Share<sTextureState>(*attachment.texture);
    sTextureState* texture = nullptr;
    return Usable(*attachment.texture, "attached texture", texture);
}

cResult PartsOf(const sRenderTargetDescriptor& descriptor, sTargetParts& parts) {
    parts = {.size = {descriptor.width, descriptor.height},
             .samples = descriptor.samples,
             .resolveDepth = descriptor.resolveDepth,
             .readOnlyDepth = descriptor.readOnlyDepth};
    for (const sAttachment& color : descriptor.colors)
        DIHEDRAL_TRY(PartOf(color, parts.colors.emplace_back()));
    return PartOf(descriptor.depth, parts.depth);
}

// Whatever samples a texture that `old` made samples the texture in the same place of `target` from now on.
void HandOverTextures(sDevice& device, const sRenderTargetState& old, const sRenderTargetState& target) {
    const auto from = old.Places();
    const auto to = target.Places();
    for (std::size_t place = 0; place < from.size(); ++place) {
        if (!to[place] || !old.HasMade(from[place]))
            continue;
        device.waitingDraws.Send();
        device.materials.ReplaceResource(*from[place], to[place]);
        device.globals.ReplaceResource(*from[place], to[place]);
    }
}

const cTexture& TextureAt(const cRenderTarget& target, std::size_t place, bool exists = true) {
    static const cTexture none;
    return exists && target.IsInitialized() ? sAccess::State<sRenderTargetState>(target)->textures[place] : none;
}

} // namespace

cResult cRenderTarget::Initialize(const sRenderTargetDescriptor& descriptor) {
    return WithDevice("cRenderTarget::Initialize", [&](sDevice& device) -> cResult {
        const auto state = device.resources.Make<sRenderTargetState>("render target", descriptor.name);
        sTargetParts parts;
        DIHEDRAL_TRY(PartsOf(descriptor, parts).Within(state->Label()));
        DIHEDRAL_TRY(state->Initialize(*device.backend, device.textures, parts));
        for (const std::shared_ptr<sTextureState>& texture : state->Places())
            sAccess::Assign(state->textures.emplace_back(), texture);
        if (IsInitialized())
            HandOverTextures(device, *sAccess::State<sRenderTargetState>(*this), *state);
        sAccess::Assign(*this, state);
        return {};
    });
}

const cTexture& cRenderTarget::Color(std::uint32_t index) const {
    return TextureAt(*this, index, index < ShaderLimits::colorTargets);
}

const cTexture& cRenderTarget::Depth() const {
    return TextureAt(*this, sRenderTargetState::depthPlace);
}

const cTexture& cRenderTarget::ColorSamples(std::uint32_t index) const {
    return TextureAt(*this, sRenderTargetState::samplesPlace + index, index < ShaderLimits::colorTargets);
}

const cTexture& cRenderTarget::DepthSamples() const {
    return TextureAt(*this, sRenderTargetState::samplesPlace + sRenderTargetState::depthPlace);
}

glm::uvec2 cRenderTarget::Size() const {
    return IsInitialized() ? sAccess::State<sRenderTargetState>(*this)->size : glm::uvec2(0);
}

} // namespace dihedral
