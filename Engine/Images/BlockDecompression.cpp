#include "Codecs.h"
#include "Pixels.h"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <cstring>

// The build's copy has C++ linkage, so in a namespace it cannot clash with a game's own.
namespace dihedral::Bcdec {
#define BCDEC_IMPLEMENTATION
#include <bcdec.h>
} // namespace dihedral::Bcdec

namespace dihedral {
namespace {

constexpr std::uint32_t blockSide = 4;

// Writes 4 rows of 4 pixels, `rowBytes` apart. Both pointers are aligned to 8 bytes.
using BlockDecoder = void (*)(const void* block, void* pixels, int rowBytes);

template <std::size_t channels>
void DecodeSignedBlock(const void* block, void* pixels, int rowBytes) {
    alignas(8) std::array<std::byte, 8 * channels> shifted;
    std::memcpy(shifted.data(), block, shifted.size());
    ShiftSignedBlocks(shifted);
    (channels == 1 ? Bcdec::bcdec_bc4 : Bcdec::bcdec_bc5)(shifted.data(), pixels, rowBytes);
    for (std::byte& value : std::span(static_cast<std::byte*>(pixels), 16 * channels))
        value ^= std::byte{0x80};
}

template <bool isSigned>
void DecodeFloatBlock(const void* block, void* pixels, int) {
    constexpr std::uint16_t halfOfOne = 0x3C00;
    std::array<std::uint16_t, 16 * 3> rgb{};
    Bcdec::bcdec_bc6h_half(block, rgb.data(), blockSide * 3, isSigned ? 1 : 0);
    for (std::size_t i = 0; i < 16; ++i) {
        const std::array pixel{rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], halfOfOne};
        std::memcpy(static_cast<std::byte*>(pixels) + i * sizeof pixel, &pixel, sizeof pixel);
    }
}

struct sDecoding {
    eFormat plain;
    BlockDecoder decode;
};

sDecoding DecodingOf(eFormat format) {
    using enum eFormat;
    const eFormat color = Describe(format).isSrgb ? RGBA8Srgb : RGBA8;
    switch (LinearTwin(format)) {
    case BC1: return {color, Bcdec::bcdec_bc1};
    case BC2: return {color, Bcdec::bcdec_bc2};
    case BC3: return {color, Bcdec::bcdec_bc3};
    case BC4: return {R8, Bcdec::bcdec_bc4};
    case BC4Signed: return {R8Signed, DecodeSignedBlock<1>};
    case BC5: return {RG8, Bcdec::bcdec_bc5};
    case BC5Signed: return {RG8Signed, DecodeSignedBlock<2>};
    case BC6H: return {RGBA16Float, DecodeFloatBlock<false>};
    case BC6HSigned: return {RGBA16Float, DecodeFloatBlock<true>};
    default: return {color, Bcdec::bcdec_bc7};
    }
}

// Decodes one slice of one mip, and moves both pointers past it.
void DecodeSlice(eFormat format, glm::uvec2 size, const std::byte*& blocks, std::byte*& pixels) {
    const sDecoding decoding = DecodingOf(format);
    const std::size_t blockBytes = Describe(format).bytesPerBlock, pixelBytes = Describe(decoding.plain).bytesPerBlock;
    const std::size_t tileRowBytes = blockSide * pixelBytes;
    alignas(8) std::array<std::byte, 16> block{};
    alignas(8) std::array<std::byte, 16 * 8> tile{};
    for (std::size_t y = 0; y < size.y; y += blockSide) {
        for (std::size_t x = 0; x < size.x; x += blockSide, blocks += blockBytes) {
            std::memcpy(block.data(), blocks, blockBytes);
            decoding.decode(block.data(), tile.data(), static_cast<int>(tileRowBytes));
            const glm::uvec2 within = glm::min(size - glm::uvec2(x, y), blockSide);
            for (std::size_t row = 0; row < within.y; ++row)
                std::memcpy(pixels + ((y + row) * size.x + x) * pixelBytes, &tile[row * tileRowBytes],
                            within.x * pixelBytes);
        }
    }
    pixels += std::size_t{size.x} * size.y * pixelBytes;
}

} // namespace

// Each 8 bytes start with two end points. Adding 128 to both keeps their order, and so what the indices mean.
void ShiftSignedBlocks(std::span<std::byte> blocks) {
    for (std::size_t block = 0; block < blocks.size(); block += 8) {
        blocks[block] ^= std::byte{0x80};
        blocks[block + 1] ^= std::byte{0x80};
    }
}

cResult DecompressBlocks(sImage& image) {
    const sImageShape& shape = image.shape;
    if (!Describe(shape.format).IsCompressed())
        return {};
    DIHEDRAL_TRY(ValidateImage(image));
    sImage plain{shape, {}};
    plain.shape.format = DecodingOf(shape.format).plain;
    DIHEDRAL_TRY(plain.shape.Validate());
    plain.bytes.resize(static_cast<std::size_t>(plain.shape.Bytes()));

    const std::byte* blocks = image.bytes.data();
    std::byte* pixels = plain.bytes.data();
    for (std::uint32_t part = 0; part < shape.Layers() * shape.mips; ++part) {
        const glm::uvec3 size = shape.MipSize(part % shape.mips);
        for (std::uint32_t slice = 0; slice < size.z; ++slice)
            DecodeSlice(shape.format, size, blocks, pixels);
    }
    image = std::move(plain);
    return {};
}

} // namespace dihedral
