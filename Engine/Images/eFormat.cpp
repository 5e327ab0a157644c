#include <Dihedral/Engine/Images/eFormat.h>

#include <directx/dxgiformat.h>

#include <cstddef>
#include <iterator>

namespace dihedral {
namespace {

constexpr sFormatInfo PlainFormat(std::string_view name, DXGI_FORMAT dxgi, std::uint32_t bytes, std::uint32_t channels,
                                  eScalar scalar = eScalar::Float) {
    return {.name = name,
            .dxgiFormat = static_cast<std::uint32_t>(dxgi),
            .bytesPerBlock = bytes,
            .channels = channels,
            .scalar = scalar};
}

constexpr sFormatInfo DepthFormat(std::string_view name, DXGI_FORMAT dxgi, std::uint32_t bytes, bool hasStencil) {
    sFormatInfo info = PlainFormat(name, dxgi, bytes, hasStencil ? 2 : 1);
    info.isDepth = true;
    info.hasStencil = hasStencil;
    return info;
}

constexpr sFormatInfo BlockFormat(std::string_view name, DXGI_FORMAT dxgi, std::uint32_t bytes,
                                  std::uint32_t channels) {
    sFormatInfo info = PlainFormat(name, dxgi, bytes, channels);
    info.blockSize = 4;
    return info;
}

constexpr sFormatInfo AsSrgb(sFormatInfo info) {
    info.isSrgb = true;
    return info;
}

constexpr sFormatInfo AsSigned(sFormatInfo info) {
    info.isSignedFraction = true;
    return info;
}

// In the order of eFormat.
constexpr sFormatInfo formatTable[] = {
    PlainFormat("None", DXGI_FORMAT_UNKNOWN, 0, 0),
    PlainFormat("R8", DXGI_FORMAT_R8_UNORM, 1, 1),
    PlainFormat("RG8", DXGI_FORMAT_R8G8_UNORM, 2, 2),
    PlainFormat("RGBA8", DXGI_FORMAT_R8G8B8A8_UNORM, 4, 4),
    AsSrgb(PlainFormat("RGBA8Srgb", DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 4, 4)),
    PlainFormat("R16", DXGI_FORMAT_R16_UNORM, 2, 1),
    PlainFormat("RG16", DXGI_FORMAT_R16G16_UNORM, 4, 2),
    PlainFormat("RGBA16", DXGI_FORMAT_R16G16B16A16_UNORM, 8, 4),
    PlainFormat("RGB10A2", DXGI_FORMAT_R10G10B10A2_UNORM, 4, 4),
    PlainFormat("R16Float", DXGI_FORMAT_R16_FLOAT, 2, 1),
    PlainFormat("RG16Float", DXGI_FORMAT_R16G16_FLOAT, 4, 2),
    PlainFormat("RGBA16Float", DXGI_FORMAT_R16G16B16A16_FLOAT, 8, 4),
    PlainFormat("R32Float", DXGI_FORMAT_R32_FLOAT, 4, 1),
    PlainFormat("RG32Float", DXGI_FORMAT_R32G32_FLOAT, 8, 2),
    PlainFormat("RGBA32Float", DXGI_FORMAT_R32G32B32A32_FLOAT, 16, 4),
    PlainFormat("RG11B10Float", DXGI_FORMAT_R11G11B10_FLOAT, 4, 3),
    PlainFormat("R8Uint", DXGI_FORMAT_R8_UINT, 1, 1, eScalar::Uint),
    PlainFormat("RGBA8Uint", DXGI_FORMAT_R8G8B8A8_UINT, 4, 4, eScalar::Uint),
    PlainFormat("R16Uint", DXGI_FORMAT_R16_UINT, 2, 1, eScalar::Uint),
    PlainFormat("RGBA16Uint", DXGI_FORMAT_R16G16B16A16_UINT, 8, 4, eScalar::Uint),
    PlainFormat("R32Uint", DXGI_FORMAT_R32_UINT, 4, 1, eScalar::Uint),
    PlainFormat("RG32Uint", DXGI_FORMAT_R32G32_UINT, 8, 2, eScalar::Uint),
    PlainFormat("RGBA32Uint", DXGI_FORMAT_R32G32B32A32_UINT, 16, 4, eScalar::Uint),
    PlainFormat("R32Int", DXGI_FORMAT_R32_SINT, 4, 1, eScalar::Int),
    PlainFormat("RGBA32Int", DXGI_FORMAT_R32G32B32A32_SINT, 16, 4, eScalar::Int),
    DepthFormat("Depth16", DXGI_FORMAT_D16_UNORM, 2, false),
    DepthFormat("Depth24Stencil8", DXGI_FORMAT_D24_UNORM_S8_UINT, 4, true),
    DepthFormat("Depth32Float", DXGI_FORMAT_D32_FLOAT, 4, false),
    DepthFormat("Depth32FloatStencil8", DXGI_FORMAT_D32_FLOAT_S8X24_UINT, 8, true),
    BlockFormat("BC1", DXGI_FORMAT_BC1_UNORM, 8, 4),
    AsSrgb(BlockFormat("BC1Srgb", DXGI_FORMAT_BC1_UNORM_SRGB, 8, 4)),
    BlockFormat("BC2", DXGI_FORMAT_BC2_UNORM, 16, 4),
    AsSrgb(BlockFormat("BC2Srgb", DXGI_FORMAT_BC2_UNORM_SRGB, 16, 4)),
    BlockFormat("BC3", DXGI_FORMAT_BC3_UNORM, 16, 4),
    AsSrgb(BlockFormat("BC3Srgb", DXGI_FORMAT_BC3_UNORM_SRGB, 16, 4)),
    BlockFormat("BC4", DXGI_FORMAT_BC4_UNORM, 8, 1),
    BlockFormat("BC4Signed", DXGI_FORMAT_BC4_SNORM, 8, 1),
    BlockFormat("BC5", DXGI_FORMAT_BC5_UNORM, 16, 2),
    BlockFormat("BC5Signed", DXGI_FORMAT_BC5_SNORM, 16, 2),
    BlockFormat("BC6H", DXGI_FORMAT_BC6H_UF16, 16, 3),
    BlockFormat("BC6HSigned", DXGI_FORMAT_BC6H_SF16, 16, 3),
    BlockFormat("BC7", DXGI_FORMAT_BC7_UNORM, 16, 4),
    AsSrgb(BlockFormat("BC7Srgb", DXGI_FORMAT_BC7_UNORM_SRGB, 16, 4)),
    AsSigned(PlainFormat("R8Signed", DXGI_FORMAT_R8_SNORM, 1, 1)),
    AsSigned(PlainFormat("RG8Signed", DXGI_FORMAT_R8G8_SNORM, 2, 2)),
    AsSigned(PlainFormat("RGBA8Signed", DXGI_FORMAT_R8G8B8A8_SNORM, 4, 4)),
    AsSigned(PlainFormat("R16Signed", DXGI_FORMAT_R16_SNORM, 2, 1)),
    AsSigned(PlainFormat("RG16Signed", DXGI_FORMAT_R16G16_SNORM, 4, 2)),
    AsSigned(PlainFormat("RGBA16Signed", DXGI_FORMAT_R16G16B16A16_SNORM, 8, 4)),
    PlainFormat("R8Int", DXGI_FORMAT_R8_SINT, 1, 1, eScalar::Int),
    PlainFormat("RGBA8Int", DXGI_FORMAT_R8G8B8A8_SINT, 4, 4, eScalar::Int),
    PlainFormat("R16Int", DXGI_FORMAT_R16_SINT, 2, 1, eScalar::Int),
    PlainFormat("RGBA16Int", DXGI_FORMAT_R16G16B16A16_SINT, 8, 4, eScalar::Int),
    PlainFormat("RG32Int", DXGI_FORMAT_R32G32_SINT, 8, 2, eScalar::Int),
};
static_assert(std::size(formatTable) == static_cast<std::size_t>(eFormat::Count));

} // namespace

const sFormatInfo& Describe(eFormat format) {
    return formatTable[format < eFormat::Count ? static_cast<std::size_t>(format) : 0];
}

} // namespace dihedral
