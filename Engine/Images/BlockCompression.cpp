#include "Codecs.h"

#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <cstring>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

namespace dihedral {
namespace {

// A block that hangs over the edge of a small mip repeats the edge.
void CompressBlock(const std::byte* pixels, glm::uvec2 size, glm::uvec2 corner, eFormat format, std::byte* block) {
    const std::size_t channels = format == eFormat::BC5 ? 2 : 4;
    std::array<unsigned char, 64> tile{};
    for (std::uint32_t i = 0; i < 16; ++i) {
        const std::size_t x = std::min(corner.x + i % 4, size.x - 1), y = std::min(corner.y + i / 4, size.y - 1);
        std::memcpy(&tile[i * channels], pixels + (y * size.x + x) * 4, channels);
    }
    auto* const output = reinterpret_cast<unsigned char*>(block);
    if (format == eFormat::BC5)
        stb_compress_bc5_block(output, tile.data());
    else
        stb_compress_dxt_block(output, tile.data(), Describe(format).bytesPerBlock == 16 ? 1 : 0, STB_DXT_HIGHQUAL);
}

} // namespace

sImage CompressBlocks(const sImage& image, eFormat format) {
    sImage packed{image.shape, {}};
    packed.shape.format = format;
    packed.bytes.resize(static_cast<std::size_t>(packed.shape.Bytes()));
    std::byte* block = packed.bytes.data();
    for (std::uint32_t mip = 0; mip < image.shape.mips; ++mip) {
        const glm::uvec2 size = image.shape.MipSize(mip);
        const std::byte* const pixels = image.bytes.data() + image.shape.Offset(mip, 0);
        for (std::uint32_t y = 0; y < size.y; y += 4)
            for (std::uint32_t x = 0; x < size.x; x += 4, block += Describe(format).bytesPerBlock)
                CompressBlock(pixels, size, {x, y}, format, block);
    }
    return packed;
}

} // namespace dihedral
