#include "StbGaps.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace dihedral {
namespace {

constexpr std::size_t tgaHeaderBytes = 18;

// A little-endian number, or 0 past the end.
std::uint32_t HeaderField(std::span<const std::byte> file, std::size_t offset, std::size_t size = 1) {
    std::uint32_t value = 0;
    if (offset + size <= file.size())
        std::memcpy(&value, &file[offset], size);
    return value;
}

template <typename... Parts>
cResult RefuseVariant(const Parts&... variant) {
    return cResult::Failure(eResult::Unsupported, variant..., " is not supported; save the image as a PNG");
}

// Whether the top bit differs among `count` 16-bit colours, which may be in run-length packets.
bool HasMixedTopBits(std::span<const std::byte> colors, std::size_t count, bool hasPackets) {
    std::array<bool, 2> isSeen{};
    for (std::size_t offset = 0; count > 0 && offset < colors.size();) {
        const std::uint32_t packet = hasPackets ? HeaderField(colors, offset++) : 0;
        const std::size_t length = std::min<std::size_t>((packet & 0x7F) + 1, count);
        for (std::size_t stored = (packet & 0x80) != 0 ? 1 : length; stored > 0; --stored, offset += 2)
            isSeen[HeaderField(colors, offset, 2) >> 15] = true;
        count -= length;
    }
    return isSeen[0] && isSeen[1];
}

} // namespace

cResult CheckBmpVariant(std::span<const std::byte> start) {
    constexpr std::uint32_t fileHeaderBytes = 14, os2HeaderBytes = 12, plainHeaderBytes = 40, bitFields = 3;
    const std::uint32_t pixelsAt = HeaderField(start, 10, 4);
    const std::uint32_t headerBytes = HeaderField(start, 14, 4);
    if (headerBytes > 124 || headerBytes < os2HeaderBytes || start.size() < fileHeaderBytes + headerBytes)
        return {};
    const bool isOs2 = headerBytes == os2HeaderBytes;
    const std::uint32_t bits = HeaderField(start, isOs2 ? 24 : 28, 2);
    const std::uint32_t compression = isOs2 ? 0 : HeaderField(start, 30, 4);
    if (compression == 1 || compression == 2)
        return RefuseVariant("a run-length encoded (RLE", compression == 1 ? 8 : 4, ") BMP");
    // stb leaves out the palette's last four colours.
    if (isOs2 && bits < 16)
        return RefuseVariant("an OS/2 BMP with a palette");
    // stb looks for the masks after this header, which has them inside.
    if (headerBytes == 56 && compression == bitFields)
        return RefuseVariant("a BMP with channel masks in a 56-byte header");
    // stb skips the gap twice.
    const std::uint32_t maskBytes = headerBytes == plainHeaderBytes && compression == bitFields ? 12 : 0;
    if (const std::uint32_t end = fileHeaderBytes + headerBytes + maskBytes;
        bits >= 16 && compression <= bitFields && pixelsAt > end)
        return RefuseVariant("a BMP with a gap of ", pixelsAt - end, " bytes before its pixels");
    return {};
}

cResult CheckTgaVariant(std::span<const std::byte> start) {
    // A TGA has no signature, so these fields must tell it from other files.
    const std::uint32_t hasPalette = HeaderField(start, 1);
    const std::uint32_t type = HeaderField(start, 2) & ~8u; // 1 indexed, 2 colour, 3 grey
    const std::uint32_t bits = HeaderField(start, 16);
    if (start.size() < tgaHeaderBytes || hasPalette > 1 || type < 1 || type > 3 || bits < 8 || bits > 32)
        return {};
    const std::uint32_t descriptor = HeaderField(start, 17);
    if ((descriptor & 0x10) != 0)
        return RefuseVariant("a TGA that is stored right to left");
    if ((descriptor & 0xC0) != 0)
        return RefuseVariant("a TGA with interleaved rows");
    if (hasPalette != 0 && type != 1)
        return RefuseVariant("a TGA with a palette that its pixels do not use");
    if (const std::uint32_t first = HeaderField(start, 3, 2); hasPalette != 0 && first != 0)
        return RefuseVariant("a TGA whose palette starts at index ", first);
    return {};
}

cResult SettleTgaAlpha(std::span<const std::byte> file, sImage& decoded) {
    const std::uint32_t type = HeaderField(file, 2);
    const bool isIndexed = (type & 7) == 1;
    const std::uint32_t colorBits = HeaderField(file, isIndexed ? 7 : 16);
    const bool declaresAlpha = (HeaderField(file, 17) & 0xF) != 0;
    const std::size_t pixels = decoded.bytes.size() / 4;

    // stb drops this bit. Writers that mean no alpha by it leave it the same everywhere.
    if (colorBits == 16 && (type & 7) != 3 && declaresAlpha) {
        const std::span<const std::byte> colors =
            file.subspan(std::min(tgaHeaderBytes + HeaderField(file, 0), file.size()));
        if (HasMixedTopBits(colors, isIndexed ? HeaderField(file, 5, 2) : pixels, type == 10))
            return RefuseVariant("a 16-bit TGA with an alpha bit");
    }
    // Many writers store alpha without declaring it, so only a channel of zeros is taken for padding.
    if (colorBits == 32 && !declaresAlpha) {
        for (std::size_t pixel = 0; pixel < pixels; ++pixel)
            if (decoded.bytes[pixel * 4 + 3] != std::byte{0})
                return {};
        for (std::size_t pixel = 0; pixel < pixels; ++pixel)
            decoded.bytes[pixel * 4 + 3] = std::byte{0xFF};
    }
    return {};
}

} // namespace dihedral
