// The only file that sees stb. All of it has internal linkage, so a game can link its own copy.

#include "Codecs.h"
#include "StbGaps.h"
#include "cStbHeap.h"

#include "../FileContents.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <cstring>

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_PSD
#define STBI_NO_PIC
#define STBI_NO_PNM
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MALLOC(size) dihedral::cStbHeap::Reallocate(nullptr, size)
#define STBI_REALLOC(block, size) dihedral::cStbHeap::Reallocate(block, size)
#define STBI_FREE(block) dihedral::cStbHeap::Free(block)
#include <stb_image.h>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(size) dihedral::cStbHeap::Reallocate(nullptr, size)
#define STBIW_REALLOC(block, size) dihedral::cStbHeap::Reallocate(block, size)
#define STBIW_FREE(block) dihedral::cStbHeap::Free(block)
#include <stb_image_write.h>

namespace dihedral {
namespace {

struct sFileKind {
    std::string_view name;
    std::string_view signature;
    std::uint64_t (*leastBytes)(std::uint64_t pixels, std::span<const std::byte> start); // at its best compression
};

std::uint64_t ByteAt(std::span<const std::byte> file, std::size_t offset) {
    return offset < file.size() ? std::to_integer<std::uint64_t>(file[offset]) : 0;
}

// Deflate shrinks by at most 1,032 to 1.
std::uint64_t LeastPngBytes(std::uint64_t pixels, std::span<const std::byte> start) {
    if (AsText(start).find("IHDR") != 12)
        return pixels / (8 * 1032);
    const std::uint64_t colorType = ByteAt(start, 25);
    const std::uint64_t channels = colorType == 3 ? 1 : 1 + (colorType & 2) + (colorType & 4) / 4;
    return pixels * channels * ByteAt(start, 24) / (8 * 1032);
}

// The oldest header is 12 bytes long.
std::uint64_t LeastBmpBytes(std::uint64_t pixels, std::span<const std::byte> start) {
    return pixels * ByteAt(start, ByteAt(start, 14) == 12 ? 24 : 28) / 8;
}

// Types from 8 have runs, of a count and up to 128 equal pixels.
std::uint64_t LeastTgaBytes(std::uint64_t pixels, std::span<const std::byte> start) {
    const std::uint64_t pixelBytes = ByteAt(start, 16) / 8;
    return ByteAt(start, 2) >= 8 ? pixels * (1 + pixelBytes) / 128 : pixels * pixelBytes;
}

template <std::uint64_t pixelsPerByte>
std::uint64_t LeastBytesAt(std::uint64_t pixels, std::span<const std::byte>) {
    return pixels / pixelsPerByte;
}

constexpr sFileKind signedKinds[] = {
    {"PNG", "\x89PNG", LeastPngBytes},   {"JPEG", "\xFF\xD8", LeastBytesAt<8 * 64>}, // one bit for a block of 8x8
    {"GIF", "GIF8", LeastBytesAt<4096>},                                             // the longest LZW string
    {"BMP", "BM", LeastBmpBytes},        {"HDR", "#?R", LeastBytesAt<16>}, // 127 pixels in four runs of two bytes
};
constexpr sFileKind tgaKind{"TGA", "", LeastTgaBytes};

const sFileKind& KindOf(std::span<const std::byte> file) {
    for (const sFileKind& kind : signedKinds)
        if (AsText(file).starts_with(kind.signature))
            return kind;
    return tgaKind;
}

// Given memory, stb reads zeros past the end and reports success. Through callbacks, that can be stopped.
struct sWatchedStream {
    struct sOverrun {};

    std::span<const std::byte> rest;
    const char* readAheadBuffer = nullptr;
};

int ReadStream(void* user, char* destination, int wanted) {
    sWatchedStream& stream = *static_cast<sWatchedStream*>(user);
    // The first read fills stb's own buffer, which may come up short. Any other destination needs all it asks for.
    if (stream.readAheadBuffer == nullptr)
        stream.readAheadBuffer = destination;
    const std::size_t count = std::min(stream.rest.size(), static_cast<std::size_t>(wanted));
    if (count < static_cast<std::size_t>(destination == stream.readAheadBuffer ? 1 : wanted))
        throw sWatchedStream::sOverrun{};
    std::memcpy(destination, stream.rest.data(), count);
    stream.rest = stream.rest.subspan(count);
    return static_cast<int>(count);
}

void SkipStream(void* user, int count) {
    std::span<const std::byte>& rest = static_cast<sWatchedStream*>(user)->rest;
    rest = rest.subspan(std::min(rest.size(), static_cast<std::size_t>(count)));
}

int IsStreamAtEnd(void* user) {
    return static_cast<sWatchedStream*>(user)->rest.empty() ? 1 : 0;
}

// Buffers grow by doubling, JPEG pads to whole blocks, and a pixel takes up to 16 bytes.
std::uint64_t LargestNeededBlock(std::size_t fileSize, const sImageShape& shape) {
    const std::uint64_t paddedPixels = (std::uint64_t{shape.width} + 32) * (shape.height + 32);
    return (1u << 20) + 2 * std::uint64_t{fileSize} + 32 * paddedPixels;
}

cResult DecodePixels(std::span<const std::byte> file, sImage& image) {
    constexpr stbi_io_callbacks callbacks{ReadStream, SkipStream, IsStreamAtEnd};
    const std::string_view kind = KindOf(file).name;
    const cStbHeap heap(LargestNeededBlock(file.size(), image.shape));
    sWatchedStream stream{.rest = file};
    int width = 0;
    int height = 0;
    int channels = 0;
    const void* pixels = nullptr;
    try {
        if (image.shape.format == eFormat::RGBA32Float)
            pixels = stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4);
        else if (image.shape.format == eFormat::RGBA16)
            pixels = stbi_load_16_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4);
        else
            pixels = stbi_load_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4);
    } catch (const sWatchedStream::sOverrun&) {
        return cResult::Failure(eResult::InvalidFile, "the ", kind, " file is cut short at ", file.size(), " bytes");
    } catch (const cStbHeap::sBlockTooLarge&) {
        return cResult::Failure(eResult::InvalidFile, "the ", kind,
                                " file claims more data than its header accounts for");
    }
    if (pixels == nullptr) {
        const std::string_view reason = stbi_failure_reason() != nullptr ? stbi_failure_reason() : "damaged";
        // No allocation fails without throwing, so "outofmem" means a size past what stb counts to.
        const bool isTooLarge = reason == "too large" || reason == "outofmem";
        return cResult::Failure(isTooLarge ? eResult::LimitExceeded : eResult::InvalidFile, "cannot decode the ", kind,
                                " file: ", isTooLarge ? "too large" : reason);
    }
    if (static_cast<std::uint32_t>(width) != image.shape.width ||
        static_cast<std::uint32_t>(height) != image.shape.height)
        return cResult::Failure(eResult::InvalidFile, "the ", kind, " header is damaged");
    const auto* first = static_cast<const std::byte*>(pixels);
    image.bytes.assign(first, first + static_cast<std::size_t>(image.shape.Bytes()));
    return {};
}

// Leaves `shape` empty if `start` holds no header that stb understands.
cResult ReadStbShape(std::span<const std::byte> start, std::uint64_t fileSize, eImageContent content,
                     sImageShape& shape) {
    if (fileSize > INT_MAX)
        return cResult::Failure(eResult::LimitExceeded, "has ", fileSize, " bytes, and the limit is ", INT_MAX);
    const sFileKind& kind = KindOf(start);
    DIHEDRAL_TRY(kind.name == "BMP" ? CheckBmpVariant(start) : &kind == &tgaKind ? CheckTgaVariant(start) : cResult{});
    const auto* data = reinterpret_cast<const stbi_uc*>(start.data());
    const int size = static_cast<int>(start.size());
    const cStbHeap heap(UINT64_MAX);
    int width = 0;
    int height = 0;
    int channels = 0;
    shape = {};
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
        return &kind != &tgaKind
                   ? cResult{}
                   : cResult::Failure(eResult::InvalidFile, "not a PNG, JPEG, TGA, BMP, GIF, HDR or DDS file");

    // A BMP stored top row first has a negative height.
    shape = {.width = static_cast<std::uint32_t>(width),
             .height = static_cast<std::uint32_t>(std::abs(std::int64_t{height})),
             .format = FormatForContent(eFormat::RGBA8, content)};
    if (kind.name == "HDR")
        shape.format = eFormat::RGBA32Float;
    else if (!IsColor(content) && stbi_is_16_bit_from_memory(data, size) != 0)
        shape.format = eFormat::RGBA16;
    DIHEDRAL_TRY(BlameFile(shape.Validate()));
    if (kind.leastBytes(std::uint64_t{shape.width} * shape.height, start) > fileSize)
        return cResult::Failure(eResult::InvalidFile, "the ", kind.name, " file is cut short: ", fileSize,
                                " bytes cannot hold ", shape.width, 'x', shape.height, " pixels");
    return {};
}

} // namespace

cResult CheckStbStart(std::span<const std::byte> start, std::uint64_t fileSize, eImageContent content) {
    sImageShape shape;
    const cResult result = ReadStbShape(start, fileSize, content, shape);
    // A header in text may be cut off just before its width.
    return shape.format == eFormat::RGBA32Float && shape.width == 0 ? cResult{} : result;
}

// Only a real attempt says what is wrong with a header. With no pixels allowed for, it stays small.
cResult DecodeWithStb(std::span<const std::byte> file, eImageContent content, sImage& image) {
    DIHEDRAL_TRY(ReadStbShape(file, file.size(), content, image.shape));
    DIHEDRAL_TRY(DecodePixels(file, image));
    if (&KindOf(file) == &tgaKind)
        DIHEDRAL_TRY(SettleTgaAlpha(file, image));
    return BlameFile(image.shape.Validate());
}

void EncodePng(const sImage& image, std::vector<std::byte>& file) {
    const cStbHeap heap(UINT64_MAX);
    int size = 0;
    const auto* png = reinterpret_cast<const std::byte*>(stbi_write_png_to_mem(
        reinterpret_cast<const unsigned char*>(image.bytes.data()), 0, static_cast<int>(image.shape.width),
        static_cast<int>(image.shape.height), static_cast<int>(Describe(image.shape.format).channels), &size));
    file.assign(png, png + size);
}

} // namespace dihedral
