#pragma once

#include "cTextureFactory.h"

#include <Dihedral/Graphics/eColorSpace.h>

namespace dihedral::Internal {

// An sAttachment, with the texture's state in place of the texture.
struct sTargetPart {
    eFormat format = eFormat::None;
    std::shared_ptr<sTextureState> texture;
    std::uint32_t mip = 0;
    std::uint32_t layer = 0;
};

// The same for an sRenderTargetDescriptor.
struct sTargetParts {
    glm::uvec2 size{0};
    std::vector<sTargetPart> colors;
    sTargetPart depth;
    std::uint32_t samples = 1;
    bool resolveDepth = false;
    bool readOnlyDepth = false;
};

// Behind a cRenderTarget, and behind a window.
struct sTargetState : cResourceState {
    using cResourceState::cResourceState;

    // Checks the parts, and makes the textures that they do not bring.
    cResult Initialize(iBackend& backend, cTextureFactory& textures, const sTargetParts& parts);
    bool DrawsInto(const sTextureState& texture, const sTextureView& view = {}) const;
    // Whether the texture is the target's own, and not one that was attached.
    bool HasMade(const std::shared_ptr<sTextureState>& texture) const;
    cResult CheckColorSpace(eColorSpace space) const;
    // `clear`, with what the target starts as for the values that it lacks. What is the game's is kept instead.
    sClear WithInitialContents(const sClear& clear) const;
    // Before a pass that keeps the colours: brings the samples up to date with whatever else has changed the textures.
    cResult LoadSamples(iBackend& backend) const;
    // After a pass: brings the colour textures of a multisampled target up to date, and notes that they have changed.
    void Resolve(iBackend& backend) const;
    const iTarget& Native(eColorSpace space) const {
        return space == eColorSpace::Display && unencoded ? *unencoded : *native;
    }
    void Release() override;

    std::uint64_t serial = cLastWriters::NewWriter();
    glm::uvec2 size{0};
    sTargetFormats formats;
    std::vector<std::shared_ptr<sTextureState>> colors;
    std::vector<sSubresource> colorPlaces;
    std::shared_ptr<sTextureState> depth; // null if there is none, or if it is multisampled and not resolved
    sSubresource depthPlace;
    bool isDepthReadOnly = false;
    std::vector<std::shared_ptr<sTextureState>> colorSamples;
    std::shared_ptr<sTextureState> depthSamples;
    std::vector<const sTextureState*> made;
    std::unique_ptr<iTarget> native;
    std::unique_ptr<iTarget> unencoded; // the same textures; null if none of them is sRGB
    std::unique_ptr<iMirror> mirror;    // if its textures are a copy of a framebuffer of the game's
};

} // namespace dihedral::Internal
