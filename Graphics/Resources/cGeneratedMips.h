#pragma once

#include "../../Engine/Images/cMipChain.h"
#include "../Backend/Natives.h"

#include <functional>
#include <map>

namespace dihedral::Internal {

inline sTextureRegion WholeMip(const sImageShape& shape, std::uint32_t mip, std::uint32_t layer) {
    const glm::uvec3 size = shape.MipSize(mip);
    return {.width = size.x, .height = size.y, .mip = mip, .layer = layer, .depth = size.z};
}

// Makes a texture's smaller mips from its first, and keeps them in step with it from then on. The processor makes those
// of a new picture, since GPUs round differently, and some leave pixels out where a side is odd. The GPU, which is far
// quicker, follows changes, unless alpha is opacity and some pixel is clear.
class cGeneratedMips {
public:
    // Reads one layer of the first mip back from the GPU.
    using Reader = std::function<cResult(std::uint32_t layer, sImage& image)>;

    // Whether the processor can make its mips.
    static bool IsPicture(const sTextureSpecification& texture);
    // What `alpha` comes to for a texture: never Automatic, and Independent where only the GPU can make the mips.
    static eAlpha Resolve(const sTextureSpecification& texture, eAlpha alpha);

    cGeneratedMips(const sTextureSpecification& specification, eAlpha alpha);

    eAlpha Alpha() const { return m_alpha; }
    // For a new texture, all of whose mips another thread has made.
    void Adopt(bool hasClearPixels);
    // For after another thread's pixels have replaced `region`, which is a whole layer if alpha is opacity. `mips` has
    // that layer's mips, or is null.
    void FollowUpload(iTexture& texture, const sTextureRegion& region, bool hasClearPixels, const iTexture* mips);
    // For a texture that has just been given `pixels`, the first mip of each layer. Without them, the GPU does it.
    void GenerateFrom(iTexture& texture, std::span<const std::byte> pixels);
    cResult Generate(iTexture& texture, const Reader& read);
    // For after the GPU has copied pixels into `mip`.
    cResult FollowCopy(iTexture& texture, std::uint32_t mip, const Reader& read);
    // Writes a region whose sizes are not 0, and what follows from it. On failure the texture is unchanged.
    cResult Write(iTexture& texture, const sTextureRegion& region, std::span<const std::byte> pixels,
                  const Reader& read);

private:
    static cMipChain::Writer WriterOf(iTexture& texture, std::uint32_t layer);
    cResult KeepChain(std::uint32_t layer, bool needsOldPixels, const Reader& read);

    sImageShape m_shape;
    eAlpha m_alpha;
    bool m_isWrittenByGpu;
    bool m_isPicture;
    bool m_mayHaveClearPixels;
    bool m_areInStep = false;
    std::map<std::uint32_t, cMipChain> m_chains; // of the layers that have been updated; most textures never are
};

} // namespace dihedral::Internal
