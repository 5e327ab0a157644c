#include "Codecs.h"
#include "Maps.h"

#include "../FileContents.h"

#include <directx/dxgiformat.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace dihedral {
namespace {

using ChannelMasks = std::array<std::uint32_t, 4>; // red, green, blue, alpha

// The layouts of DDS_PIXELFORMAT, DDS_HEADER (with the signature before it) and DDS_HEADER_DXT10.
struct sDdsPixelFormat {
    std::uint32_t size, flags, fourCc, bitCount;
    ChannelMasks masks;
};
struct sDdsHeader {
    std::uint32_t signature, size, flags, height, width, pitch, depth, mipCount, reserved[11];
    sDdsPixelFormat pixelFormat;
    std::uint32_t caps, caps2, unused[3];
};
struct sDdsExtension {
    std::uint32_t dxgiFormat, dimension, miscFlags, arraySize, alphaMode;
};
static_assert(sizeof(sDdsHeader) == 128 && sizeof(sDdsExtension) == 20);

constexpr std::uint32_t ddsHasDepth = 0x800000;
constexpr std::uint32_t ddsPixelsHaveAlpha = 0x1 | 0x2;
constexpr std::uint32_t ddsPixelsAreAlphaOnly = 0x2;
constexpr std::uint32_t ddsPixelsHaveFourCc = 0x4;
constexpr std::uint32_t ddsPixelsAreRgb = 0x40;
constexpr std::uint32_t ddsPixelsAreLuminance = 0x20000;
constexpr std::uint32_t ddsCapsCube = 0x200;
constexpr std::uint32_t ddsCapsAllFaces = 0xFC00;
constexpr std::uint32_t ddsCapsVolume = 0x200000;
constexpr std::uint32_t ddsDimensionBuffer = 1;
constexpr std::uint32_t ddsDimension1D = 2;
constexpr std::uint32_t ddsDimension3D = 4;
constexpr std::uint32_t ddsMiscCube = 0x4;

// How the file holds a pixel: as `format` does, or in `packedBytes` that the masks expand to 8-bit RGBA.
struct sDdsEncoding {
    eFormat format = eFormat::None;
    std::uint32_t packedBytes = 0;
    ChannelMasks masks{};
};

constexpr std::uint32_t DdsFourCc(std::string_view letters) {
    return static_cast<std::uint32_t>(letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24);
}

eFormat FormatOfFourCc(std::uint32_t fourCc) {
    switch (fourCc) {
    case DdsFourCc("DXT1"): return eFormat::BC1;
    case DdsFourCc("DXT2"):
    case DdsFourCc("DXT3"): return eFormat::BC2;
    case DdsFourCc("DXT4"):
    case DdsFourCc("DXT5"): return eFormat::BC3;
    case DdsFourCc("ATI1"):
    case DdsFourCc("BC4U"): return eFormat::BC4;
    case DdsFourCc("BC4S"): return eFormat::BC4Signed;
    case DdsFourCc("ATI2"):
    case DdsFourCc("BC5U"): return eFormat::BC5;
    case DdsFourCc("BC5S"): return eFormat::BC5Signed;
    // These are Direct3D 9's D3DFORMAT values.
    case 36: return eFormat::RGBA16;
    case 111: return eFormat::R16Float;
    case 112: return eFormat::RG16Float;
    case 113: return eFormat::RGBA16Float;
    case 114: return eFormat::R32Float;
    case 115: return eFormat::RG32Float;
    case 116: return eFormat::RGBA32Float;
    default: return eFormat::None;
    }
}

std::string SpellFourCc(std::uint32_t fourCc) {
    const auto letters = std::bit_cast<std::array<char, 4>>(fourCc);
    const bool isText = std::all_of(letters.begin(), letters.end(), [](char c) { return c >= ' ' && c <= '~'; });
    return isText ? std::string(letters.data(), letters.size()) : Concat(fourCc);
}

cResult ChooseMaskedEncoding(const sDdsPixelFormat& pixels, eImageContent content, sDdsEncoding& encoding) {
    if ((pixels.flags & (ddsPixelsAreRgb | ddsPixelsAreLuminance | ddsPixelsAreAlphaOnly)) == 0)
        return cResult::Failure(eResult::Unsupported, "the DDS pixel flags, ", pixels.flags,
                                ", say neither RGB, luminance nor alpha");
    if (pixels.bitCount == 0 || pixels.bitCount > 32 || pixels.bitCount % 8 != 0)
        return cResult::Failure(eResult::Unsupported, "DDS pixels of ", pixels.bitCount, " bits are not supported");

    ChannelMasks masks = pixels.masks;
    if ((pixels.flags & ddsPixelsHaveAlpha) == 0)
        masks[3] = 0;
    if (pixels.bitCount == 16 && masks == ChannelMasks{0xFFFF, 0, 0, 0}) {
        encoding = {eFormat::R16};
        return {};
    }
    if (pixels.bitCount == 32 && masks == ChannelMasks{0xFFFF, 0xFFFF0000, 0, 0}) {
        encoding = {eFormat::RG16};
        return {};
    }
    const bool isLuminance = (pixels.flags & ddsPixelsAreLuminance) != 0;
    // Pillow writes masks that lie outside its pixels, which are a byte of grey and then perhaps one of alpha.
    if (isLuminance && pixels.bitCount <= 16 && (masks[0] | masks[3]) >> pixels.bitCount != 0)
        masks = {0xFF, 0, 0, pixels.bitCount == 16 ? 0xFF00u : 0};
    // Other tools call grey RGB, with a red mask alone.
    if (isLuminance || (masks[1] == 0 && masks[2] == 0))
        masks[1] = masks[2] = masks[0];
    if (masks == ChannelMasks{})
        return cResult::Failure(eResult::InvalidFile, "the DDS channel masks are all zero");
    for (const std::uint32_t mask : masks) {
        // Writers disagree on whether red or blue comes first in 10:10:10:2, so the masks cannot be trusted.
        if (std::popcount(mask) > 8)
            return cResult::Failure(eResult::Unsupported, "a DDS channel of ", std::popcount(mask),
                                    " bits is ambiguous in the old header; save the file with a DX10 header");
        if (std::countl_zero(mask) < static_cast<int>(32 - pixels.bitCount))
            return cResult::Failure(eResult::InvalidFile, "the DDS channel mask ", mask, " does not fit in ",
                                    pixels.bitCount, " bits");
    }
    encoding = {FormatForContent(eFormat::RGBA8, content), pixels.bitCount / 8, masks};
    return {};
}

sDdsEncoding EncodingOfDxgiFormat(std::uint32_t dxgiFormat, eImageContent content) {
    constexpr ChannelMasks bgra{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    constexpr ChannelMasks bgrx{0xFF0000, 0xFF00, 0xFF, 0};
    const eFormat unstated = FormatForContent(eFormat::RGBA8, content);
    switch (dxgiFormat) {
    case DXGI_FORMAT_B8G8R8A8_UNORM: return {eFormat::RGBA8, 4, bgra};
    case DXGI_FORMAT_B8G8R8A8_UNORM_SRGB: return {eFormat::RGBA8Srgb, 4, bgra};
    case DXGI_FORMAT_B8G8R8A8_TYPELESS: return {unstated, 4, bgra};
    case DXGI_FORMAT_B8G8R8X8_UNORM: return {eFormat::RGBA8, 4, bgrx};
    case DXGI_FORMAT_B8G8R8X8_UNORM_SRGB: return {eFormat::RGBA8Srgb, 4, bgrx};
    case DXGI_FORMAT_B8G8R8X8_TYPELESS: return {unstated, 4, bgrx};
    case DXGI_FORMAT_B5G6R5_UNORM: return {unstated, 2, {0xF800, 0x7E0, 0x1F, 0}};
    case DXGI_FORMAT_B5G5R5A1_UNORM: return {unstated, 2, {0x7C00, 0x3E0, 0x1F, 0x8000}};
    case DXGI_FORMAT_B4G4R4A4_UNORM: return {unstated, 2, {0xF00, 0xF0, 0xF, 0xF000}};
    case DXGI_FORMAT_A8_UNORM: return {unstated, 1, {0, 0, 0, 0xFF}};
    case DXGI_FORMAT_R8G8B8A8_TYPELESS: return {unstated};
    case DXGI_FORMAT_BC1_TYPELESS: return {FormatForContent(eFormat::BC1, content)};
    case DXGI_FORMAT_BC2_TYPELESS: return {FormatForContent(eFormat::BC2, content)};
    case DXGI_FORMAT_BC3_TYPELESS: return {FormatForContent(eFormat::BC3, content)};
    case DXGI_FORMAT_BC4_TYPELESS: return {eFormat::BC4};
    case DXGI_FORMAT_BC5_TYPELESS: return {eFormat::BC5};
    case DXGI_FORMAT_BC6H_TYPELESS: return {eFormat::BC6H};
    case DXGI_FORMAT_BC7_TYPELESS: return {FormatForContent(eFormat::BC7, content)};
    default: break;
    }
    for (int index = 0; index < static_cast<int>(eFormat::Count); ++index)
        if (Describe(static_cast<eFormat>(index)).dxgiFormat == dxgiFormat)
            return {static_cast<eFormat>(index)};
    return {};
}

template <typename Header>
cResult TakeDdsHeader(std::span<const std::byte>& rest, Header& header) {
    if (rest.size() < sizeof header)
        return cResult::Failure(eResult::InvalidFile, "the DDS file is cut short within its header");
    std::memcpy(&header, rest.data(), sizeof header);
    rest = rest.subspan(sizeof header);
    return {};
}

cResult ReadOldDdsLayout(const sDdsHeader& header, eImageContent content, sImageShape& shape, sDdsEncoding& encoding) {
    if ((header.caps2 & ddsCapsCube) != 0) {
        if ((header.caps2 & ddsCapsAllFaces) != ddsCapsAllFaces)
            return cResult::Failure(eResult::Unsupported, "the DDS cube has ",
                                    std::popcount(header.caps2 & ddsCapsAllFaces), " of its 6 faces");
        shape.type = eTextureType::Cube;
    } else if ((header.caps2 & ddsCapsVolume) != 0 || ((header.flags & ddsHasDepth) != 0 && header.depth > 1)) {
        shape.type = eTextureType::Texture3D;
        shape.depth = header.depth;
    }
    if ((header.pixelFormat.flags & ddsPixelsHaveFourCc) == 0)
        return ChooseMaskedEncoding(header.pixelFormat, content, encoding);
    encoding = {FormatForContent(FormatOfFourCc(header.pixelFormat.fourCc), content)};
    if (encoding.format == eFormat::None)
        return cResult::Failure(eResult::Unsupported, "the DDS format ", SpellFourCc(header.pixelFormat.fourCc),
                                " is not supported");
    return {};
}

cResult ReadExtendedDdsLayout(const sDdsHeader& header, std::span<const std::byte>& rest, eImageContent content,
                              sImageShape& shape, sDdsEncoding& encoding) {
    sDdsExtension extension{};
    DIHEDRAL_TRY(TakeDdsHeader(rest, extension));
    // Some tools leave it at 0 for a 2D image.
    if (extension.dimension == ddsDimensionBuffer || extension.dimension > ddsDimension3D)
        return cResult::Failure(eResult::InvalidFile, "the DDS dimension, ", extension.dimension, ", is no texture's");
    if (extension.dimension == ddsDimension1D)
        shape.height = 1;
    if (extension.dimension == ddsDimension3D) {
        shape.type = eTextureType::Texture3D;
        shape.depth = header.depth;
    } else if ((extension.miscFlags & ddsMiscCube) != 0) {
        shape.type = eTextureType::Cube;
    }
    if (extension.arraySize > 1) {
        if (shape.type == eTextureType::Texture3D)
            return cResult::Failure(eResult::Unsupported, "an array of ", extension.arraySize,
                                    " volumes is not supported");
        shape.type = shape.HasCubes() ? eTextureType::CubeArray : eTextureType::Array;
        shape.depth = extension.arraySize;
    }
    encoding = EncodingOfDxgiFormat(extension.dxgiFormat, content);
    if (encoding.format == eFormat::None)
        return cResult::Failure(eResult::Unsupported, "DXGI_FORMAT ", extension.dxgiFormat, " is not supported");
    return {};
}

void ExpandPackedPixels(const std::byte* source, const sDdsEncoding& encoding, std::span<std::byte> rgba) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const std::uint32_t mask = encoding.masks[channel];
        const int shift = mask == 0 ? 0 : std::countr_zero(mask);
        const std::uint64_t largest = mask >> shift;
        const std::uint64_t missing = channel == 3 ? 255 : 0;
        for (std::size_t pixel = 0; pixel < rgba.size() / 4; ++pixel) {
            std::uint32_t packed = 0;
            std::memcpy(&packed, source + pixel * encoding.packedBytes, encoding.packedBytes);
            std::uint64_t value = (packed & mask) >> shift;
            if (largest != 255)
                value = mask == 0 ? missing : (value * 255 + largest / 2) / largest;
            rgba[pixel * 4 + channel] = static_cast<std::byte>(value);
        }
    }
}

// Leaves `rest` at the pixels, and checks that a file with `unread` more bytes than `rest` holds them.
cResult ReadDdsLayout(std::span<const std::byte>& rest, std::uint64_t unread, eImageContent content, sImageShape& shape,
                      sDdsEncoding& encoding) {
    sDdsHeader header{};
    DIHEDRAL_TRY(TakeDdsHeader(rest, header));
    if (header.size != sizeof header - sizeof header.signature)
        return cResult::Failure(eResult::InvalidFile, "the DDS header gives its size as ", header.size, ", not 124");

    // Writers often leave out the flags that say which fields are set, so the fields speak for themselves.
    shape = {.width = header.width, .height = header.height, .mips = std::max(header.mipCount, 1u)};
    if ((header.pixelFormat.flags & ddsPixelsHaveFourCc) != 0 && header.pixelFormat.fourCc == DdsFourCc("DX10"))
        DIHEDRAL_TRY(ReadExtendedDdsLayout(header, rest, content, shape, encoding));
    else
        DIHEDRAL_TRY(ReadOldDdsLayout(header, content, shape, encoding));
    shape.format = content == eImageContent::SrgbColor ? FormatForContent(encoding.format, content) : encoding.format;
    DIHEDRAL_TRY(BlameFile(shape.Validate()));

    const bool isPacked = encoding.packedBytes != 0;
    const std::uint64_t stored = isPacked ? shape.Bytes() / 4 * encoding.packedBytes : shape.Bytes();
    const std::uint64_t present = rest.size() + unread;
    if (stored > present)
        return cResult::Failure(eResult::InvalidFile, "the DDS file is cut short: its header promises ", stored,
                                " bytes of pixels, and ", present, " follow");
    // Padded rows read as tight ones would shear the picture.
    const std::uint32_t rowBytes = shape.width * encoding.packedBytes;
    if (present > stored && header.pitch > rowBytes && header.pitch == (rowBytes + 3) / 4 * 4 && shape.height > 1)
        return cResult::Failure(eResult::Unsupported, "the DDS rows are padded from ", rowBytes, " to ", header.pitch,
                                " bytes; save the file with 32 bits a pixel");
    return {};
}

} // namespace

cResult CheckDdsStart(std::span<const std::byte> start, std::uint64_t fileSize, eImageContent content) {
    sImageShape shape;
    sDdsEncoding encoding;
    return ReadDdsLayout(start, fileSize - start.size(), content, shape, encoding);
}

cResult DecodeDds(std::span<const std::byte> file, eImageContent content, sImage& image) {
    std::span<const std::byte> pixels = file;
    sDdsEncoding encoding;
    DIHEDRAL_TRY(ReadDdsLayout(pixels, 0, content, image.shape, encoding));
    const auto size = static_cast<std::size_t>(image.shape.Bytes());
    if (encoding.packedBytes == 0) {
        image.bytes.assign(pixels.data(), pixels.data() + size);
    } else {
        image.bytes.resize(size);
        ExpandPackedPixels(pixels.data(), encoding, image.bytes);
    }
    if (IsColor(content) && (encoding.format == eFormat::R8 || encoding.format == eFormat::R16))
        return SpreadGrey(image);
    return {};
}

} // namespace dihedral
