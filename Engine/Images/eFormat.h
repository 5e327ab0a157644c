#pragma once

#include <cstdint>
#include <string_view>

namespace dihedral {

/// Pixel formats. A name without a suffix is unsigned and normalised, and a Signed one runs from -1 to 1.
enum class eFormat : std::uint8_t {
    None,
    R8,
    RG8,
    RGBA8,
    RGBA8Srgb,
    R16,
    RG16,
    RGBA16,
    RGB10A2,
    R16Float,
    RG16Float,
    RGBA16Float,
    R32Float,
    RG32Float,
    RGBA32Float,
    RG11B10Float,
    R8Uint,
    RGBA8Uint,
    R16Uint,
    RGBA16Uint,
    R32Uint,
    RG32Uint,
    RGBA32Uint,
    R32Int,
    RGBA32Int,
    Depth16,
    Depth24Stencil8, ///< In memory, depth is the low 24 bits.
    Depth32Float,
    Depth32FloatStencil8, ///< In memory, a float, the stencil byte and three unused bytes.
    BC1,
    BC1Srgb,
    BC2,
    BC2Srgb,
    BC3,
    BC3Srgb,
    BC4,
    BC4Signed,
    BC5,
    BC5Signed,
    BC6H,
    BC6HSigned,
    BC7,
    BC7Srgb,
    R8Signed,
    RG8Signed,
    RGBA8Signed,
    R16Signed,
    RG16Signed,
    RGBA16Signed,
    R8Int,
    RGBA8Int,
    R16Int,
    RGBA16Int,
    RG32Int,
    Count
};

/// What a shader sees: normalised and depth formats read as Float.
enum class eScalar : std::uint8_t { Float, Int, Uint };

/// How a format lies in memory, and what a shader reads from it.
struct sFormatInfo {
    std::string_view name;
    std::uint32_t dxgiFormat = 0;    ///< The DXGI_FORMAT value, as DDS files store it.
    std::uint32_t bytesPerBlock = 0; ///< A block is one pixel, or 4x4 of them when compressed.
    std::uint32_t blockSize = 1;     ///< The side of a block, in pixels.
    std::uint32_t channels = 0;
    eScalar scalar = eScalar::Float;
    bool isSrgb = false;
    bool isDepth = false;
    bool hasStencil = false;
    bool isSignedFraction = false; ///< Of a format that is not compressed.

    bool IsCompressed() const { return blockSize > 1; }
    /// A row is one of blocks, and a part of a block counts as a whole one.
    std::uint64_t RowBytes(std::uint32_t width) const { return std::uint64_t{RowCount(width)} * bytesPerBlock; }
    std::uint32_t RowCount(std::uint32_t height) const {
        return height / blockSize + (height % blockSize != 0 ? 1 : 0);
    }
};

/// A value outside the enumeration describes as None.
const sFormatInfo& Describe(eFormat format);

} // namespace dihedral
