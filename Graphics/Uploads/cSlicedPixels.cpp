#include "cSlicedPixels.h"

#include "cSlicedBytes.h"

namespace dihedral::Internal {

void cSlicedPixels::Add(eFormat format, const sTextureRegion& region, std::span<const std::byte> pixels) {
    const sFormatInfo& info = Describe(format);
    const auto rowBytes = static_cast<std::size_t>(info.RowBytes(region.width));
    const auto stripHeight = static_cast<std::uint32_t>(sliceBytes / rowBytes) * info.blockSize;
    m_heldBytes += pixels.size();
    for (std::uint32_t z = 0; z < region.depth; ++z) {
        for (std::uint32_t y = 0; y < region.height; y += stripHeight) {
            sTextureRegion strip = region;
            strip.y += y;
            strip.z += z;
            strip.height = std::min(stripHeight, region.height - y);
            strip.depth = 1;
            const std::size_t size = rowBytes * info.RowCount(strip.height);
            const std::span<const std::byte> own = pixels.first(pixels.empty() ? 0 : size);
            m_strips.push_back({strip, size, {own.begin(), own.end()}});
            pixels = pixels.subspan(own.size());
        }
    }
}

void cSlicedPixels::AddMips(const sImageShape& shape, eAlpha alpha, std::uint32_t layer,
                            std::span<const std::byte> first) {
    cMipChain::Make(shape, alpha, first,
                    [&](std::uint32_t mip, const cMipChain::sArea&, std::span<const std::byte> pixels) {
                        Add(shape.format, WholeMip(shape, mip, layer), pixels);
                    });
}

void cSlicedPixels::WriteNext(iTexture& texture) {
    // A call of the driver takes as long as this much of a copy.
    constexpr std::size_t leastBytesOfWrite = 16 << 10;
    for (std::size_t written = 0; !IsEmpty() && written + m_strips.front().size <= sliceBytes; m_strips.pop_front()) {
        const sStrip& strip = m_strips.front();
        texture.Write(strip.region, strip.pixels.empty() ? ZeroSlice(strip.size) : strip.pixels);
        written += std::max(strip.size, leastBytesOfWrite);
    }
}

} // namespace dihedral::Internal
