#pragma once

#include "../Resources/cGeneratedMips.h"

#include <deque>

namespace dihedral::Internal {

// A copy of pixels for a texture, cut into strips that each take a short time to write.
class cSlicedPixels {
public:
    // The region's sizes are not 0. Without pixels it gets zeros.
    void Add(eFormat format, const sTextureRegion& region, std::span<const std::byte> pixels);
    // Makes the smaller mips of an RGBA8 or RGBA8Srgb layer from its first.
    void AddMips(const sImageShape& shape, eAlpha alpha, std::uint32_t layer, std::span<const std::byte> first);

    std::size_t HeldBytes() const { return m_heldBytes; }
    bool IsEmpty() const { return m_strips.empty(); }
    // Writes about a slice, and frees it.
    void WriteNext(iTexture& texture);

private:
    struct sStrip {
        sTextureRegion region;
        std::size_t size;
        std::vector<std::byte> pixels;
    };

    std::deque<sStrip> m_strips;
    std::size_t m_heldBytes = 0;
};

} // namespace dihedral::Internal
