// The only file that sees stb. All of it has internal linkage, so a game can link its own copy.

#include "Codecs.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace dihedral {
namespace {

// stb allocates whatever a chunk claims or a stream inflates to, so each block is held to what the image needs.
struct sAllocationLimit {
    std::uint64_t bytes = 0;
    bool wasHit = false;
};
thread_local sAllocationLimit g_allocationLimit;

void* ReallocateWithinLimit(void* block, std::size_t size) {
    if (size > g_allocationLimit.bytes) {
        g_allocationLimit.wasHit = true;
        return nullptr;
    }
    // Zeroed, since a damaged file can leave pixels unwritten.
    return block != nullptr ? std::realloc(block, size) : std::calloc(size, 1);
}

// stb's writer aborts if it is handed null.
void* ReallocateOrThrow(void* block, std::size_t size) {
    if (void* grown = std::realloc(block, size))
        return grown;
    throw std::bad_alloc();
}

} // namespace
} // namespace dihedral

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_PSD
#define STBI_NO_PIC
#define STBI_NO_PNM
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MALLOC(size) dihedral::ReallocateWithinLimit(nullptr, size)
#define STBI_REALLOC(block, size) dihedral::ReallocateWithinLimit(block, size)
#define STBI_FREE(block) std::free(block)
#include <stb_image.h>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(size) dihedral::ReallocateOrThrow(nullptr, size)
#define STBIW_REALLOC(block, size) dihedral::ReallocateOrThrow(block, size)
#define STBIW_FREE(block) std::free(block)
#include <stb_image_write.h>

namespace dihedral {
namespace {

struct sFreeBlock {
    void operator()(void* block) const { std::free(block); }
};
using StbBlock = std::unique_ptr<void, sFreeBlock>;

struct sFileKind {
    std::string_view name;
    std::string_view signature;
    std::uint64_t pixelsPerByte = 0; // the most that its compression can reach
};

constexpr sFileKind signedKinds[] = {
    {"PNG", "\x89PNG", 8 * 1032}, // one bit a pixel, at deflate's best
    {"JPEG", "\xFF\xD8", 8 * 64}, // one bit for a block of 8x8
    {"GIF", "GIF8", 4096},        // the longest LZW string
    {"BMP", "BM", 8},             // one bit a pixel
    {"HDR", "#?R", 16},           // 127 pixels in four runs of two bytes
};
constexpr sFileKind tgaKind{"TGA", "", 64}; // 128 pixels in a run of two bytes

const sFileKind& KindOf(std::span<const std::byte> file) {
    for (const sFileKind& kind : signedKinds)
        if (HasSignature(file, kind.signature))
            return kind;
    return tgaKind;
}

// Given memory, stb reads zeros past the end and reports success. Through callbacks, that can be seen.
struct sWatchedStream {
    std::span<const std::byte> rest;
    bool isHdr = false;
    bool wasOverrun = false;
    const char* readAheadBuffer = nullptr;
};

int ReadStream(void* user, char* destination, int wanted) {
    sWatchedStream& stream = *static_cast<sWatchedStream*>(user);
    // The first read fills stb's own buffer, which may come up short. Any other destination needs all it asks for.
    if (stream.readAheadBuffer == nullptr)
        stream.readAheadBuffer = destination;
    const std::size_t count = std::min(stream.rest.size(), static_cast<std::size_t>(wanted));
    if (count < static_cast<std::size_t>(destination == stream.readAheadBuffer ? 1 : wanted))
        stream.wasOverrun = true;
    if (count == 0 && stream.isHdr) {
        // Before version 2.28, stb never leaves an HDR row that is made of zeros.
        *destination = 1;
        return 1;
    }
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

void LimitAllocations(std::size_t fileSize, const sImageShape& shape) {
    // Buffers grow by doubling, JPEG pads to whole blocks, and a pixel takes up to 16 bytes.
    const std::uint64_t paddedPixels = (std::uint64_t{shape.width} + 32) * (shape.height + 32);
    g_allocationLimit = {.bytes = (1u << 20) + 2 * std::uint64_t{fileSize} + 32 * paddedPixels};
}

cResult DecodePixels(std::span<const std::byte> file, const sFileKind& kind, sImage& image) {
    constexpr stbi_io_callbacks callbacks{ReadStream, SkipStream, IsStreamAtEnd};
    sWatchedStream stream{.rest = file, .isHdr = kind.name == "HDR"};
    LimitAllocations(file.size(), image.shape);
    int width = 0;
    int height = 0;
    int channels = 0;
    StbBlock pixels;
    if (image.shape.format == eFormat::RGBA32Float)
        pixels.reset(stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4));
    else if (image.shape.format == eFormat::RGBA16)
        pixels.reset(stbi_load_16_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4));
    else
        pixels.reset(stbi_load_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4));

    if (stream.wasOverrun)
        return cResult::Failure(eResult::InvalidFile, "the ", kind.name, " file is cut short at ", file.size(),
                                " bytes");
    if (g_allocationLimit.wasHit)
        return cResult::Failure(eResult::InvalidFile, "the ", kind.name,
                                " file claims more data than its header accounts for");
    if (!pixels) {
        const std::string_view reason = stbi_failure_reason() != nullptr ? stbi_failure_reason() : "damaged";
        if (reason == "outofmem")
            throw std::bad_alloc();
        return cResult::Failure(reason == "too large" ? eResult::LimitExceeded : eResult::InvalidFile,
                                "cannot decode the ", kind.name, " file: ", reason);
    }
    if (static_cast<std::uint32_t>(width) != image.shape.width ||
        static_cast<std::uint32_t>(height) != image.shape.height)
        return cResult::Failure(eResult::InvalidFile, "the ", kind.name, " header is damaged");
    const auto* first = static_cast<const std::byte*>(pixels.get());
    image.bytes.assign(first, first + static_cast<std::size_t>(image.shape.Bytes()));
    return {};
}

} // namespace

cResult DecodeWithStb(std::span<const std::byte> file, eImageContent content, sImage& image) {
    const sFileKind& kind = KindOf(file);
    if (file.size() > INT_MAX)
        return cResult::Failure(eResult::LimitExceeded, "has ", file.size(), " bytes, and the limit is ", INT_MAX);
    const auto* data = reinterpret_cast<const stbi_uc*>(file.data());
    const int size = static_cast<int>(file.size());

    int width = 0;
    int height = 0;
    int channels = 0;
    LimitAllocations(file.size(), {});
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0) {
        if (&kind == &tgaKind)
            return cResult::Failure(eResult::InvalidFile, "not a PNG, JPEG, TGA, BMP, GIF, HDR or DDS file");
        // Only a real attempt says what is wrong with the header. With no pixels allowed for, it stays small.
        image.shape = {};
        DIHEDRAL_TRY(DecodePixels(file, kind, image));
    }

    // A BMP stored top row first has a negative height.
    image.shape = {.width = static_cast<std::uint32_t>(width),
                   .height = static_cast<std::uint32_t>(std::abs(std::int64_t{height})),
                   .format = FormatForContent(eFormat::RGBA8, content)};
    if (kind.name == "HDR")
        image.shape.format = eFormat::RGBA32Float;
    else if (content == eImageContent::Data && stbi_is_16_bit_from_memory(data, size) != 0)
        image.shape.format = eFormat::RGBA16;
    DIHEDRAL_TRY(ValidateStoredShape(image.shape));
    if (std::uint64_t{image.shape.width} * image.shape.height > kind.pixelsPerByte * file.size())
        return cResult::Failure(eResult::InvalidFile, "the ", kind.name, " file is cut short: ", file.size(),
                                " bytes cannot hold ", image.shape.width, 'x', image.shape.height, " pixels");
    return DecodePixels(file, kind, image);
}

void EncodePng(const sImage& image, std::vector<std::byte>& file) {
    int size = 0;
    const StbBlock png(stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(image.bytes.data()), 0,
                                             static_cast<int>(image.shape.width), static_cast<int>(image.shape.height),
                                             static_cast<int>(Describe(image.shape.format).channels), &size));
    const auto* first = static_cast<const std::byte*>(png.get());
    file.assign(first, first + size);
}

} // namespace dihedral
