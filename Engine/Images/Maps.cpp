#include "Maps.h"

#include "Codecs.h"
#include "Pixels.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace dihedral {
namespace {

// Reads a plain image's pixels by their place in its bytes, so those of the first mip come first.
class cPixelReader {
public:
    explicit cPixelReader(const sImage& image)
        : m_bytes(image.bytes.data()), m_format(image.shape.format), m_size(Describe(m_format).bytesPerBlock),
          m_sides(image.shape.width, image.shape.height) {}

    glm::vec4 operator[](std::size_t index) const {
        const std::byte* pixel = m_bytes + index * m_size;
        return IsRgba8(m_format) ? glm::vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.0f
                                 : UnpackPixel(m_format, pixel);
    }

    // A pixel of the first mip as it would be if that were stretched to `sides`.
    glm::vec4 Stretched(std::size_t index, glm::uvec2 sides) const {
        if (sides == m_sides)
            return (*this)[index];
        const glm::vec2 centre = glm::vec2(index % sides.x, index / sides.x) + 0.5f;
        const glm::vec2 place = glm::max(centre * glm::vec2(m_sides) / glm::vec2(sides) - 0.5f, 0.0f);
        const glm::uvec2 first = place;
        const glm::uvec2 last = glm::min(first + 1u, m_sides - 1u);
        const glm::vec2 share = glm::fract(place);
        const auto along = [&](std::size_t y) {
            return glm::mix((*this)[y * m_sides.x + first.x], (*this)[y * m_sides.x + last.x], share.x);
        };
        return glm::mix(along(first.y), along(last.y), share.y);
    }

    template <typename Test>
    bool IsFirstMipAll(Test test) const {
        for (std::size_t i = 0; i < std::size_t{m_sides.x} * m_sides.y; ++i)
            if (!test((*this)[i]))
                return false;
        return true;
    }

private:
    const std::byte* m_bytes;
    eFormat m_format;
    std::size_t m_size;
    glm::uvec2 m_sides;
};

// `pixelAt` gives the bytes of each pixel of an image of `shape`, and may read `image`.
template <typename Function>
cResult Repaint(sImage& image, const sImageShape& shape, Function pixelAt) {
    DIHEDRAL_TRY(shape.Validate());
    std::vector<std::byte> bytes(static_cast<std::size_t>(shape.Bytes()));
    constexpr std::size_t size = sizeof pixelAt(0);
    for (std::size_t i = 0; i < bytes.size() / size; ++i) {
        const auto pixel = pixelAt(i);
        std::memcpy(&bytes[i * size], &pixel, size);
    }
    image = {shape, std::move(bytes)};
    return {};
}

sImageShape WithFormat(sImageShape shape, eFormat format) {
    shape.format = format;
    return shape;
}

bool HoldsSignedFloats(eFormat format) {
    using enum eFormat;
    return format == R16Float || format == RG16Float || format == RGBA16Float || format == R32Float ||
           format == RG32Float || format == RGBA32Float || format == BC6HSigned || Describe(format).isSignedFraction;
}

bool IsGreyImage(const sImage& image) {
    const std::uint32_t channels = Describe(image.shape.format).channels;
    // JPEG's chroma leaves grey a little tinted.
    return channels == 1 || (channels > 2 && cPixelReader(image).IsFirstMipAll([](const glm::vec4& pixel) {
               return std::max(std::abs(pixel.r - pixel.b), std::abs(pixel.r - pixel.g)) <= 8.5f / 255;
           }));
}

// Leaves a compressed image as it is, unless it is grey. The first block tells most normal maps from heights.
cResult DecompressIfGrey(sImage& image) {
    const sFormatInfo& format = Describe(image.shape.format);
    if (!format.IsCompressed() || format.channels == 2)
        return {};
    sImage plain{{std::min(image.shape.width, 4u), std::min(image.shape.height, 4u), image.shape.format},
                 {image.bytes.begin(), image.bytes.begin() + format.bytesPerBlock}};
    DIHEDRAL_TRY(DecompressBlocks(plain));
    if (!IsGreyImage(plain))
        return {};
    plain = image;
    DIHEDRAL_TRY(DecompressBlocks(plain));
    if (IsGreyImage(plain))
        image = std::move(plain);
    return {};
}

cResult ConvertHeightsToNormals(sImage& image) {
    const std::size_t width = image.shape.width;
    const std::size_t height = image.shape.height;
    const cPixelReader pixels(image);
    std::vector<float> heights(width * height);
    for (std::size_t i = 0; i < heights.size(); ++i)
        heights[i] = pixels[i].r;
    const auto before = [](std::size_t place, std::size_t size) { return (place == 0 ? size : place) - 1; };
    const auto after = [](std::size_t place, std::size_t size) { return place + 1 == size ? 0 : place + 1; };
    const float steepness = static_cast<float>(width) / 100 / 2;
    // Gentle slopes need more than 8 bits.
    return Repaint(image, {image.shape.width, image.shape.height, eFormat::RG16}, [&](std::size_t i) {
        const std::size_t x = i % width, y = i / width;
        const glm::vec2 slope(heights[i - x + before(x, width)] - heights[i - x + after(x, width)],
                              heights[after(y, height) * width + x] - heights[before(y, height) * width + x]);
        const glm::vec3 normal = glm::normalize(glm::vec3(slope * steepness, 1));
        return std::array{PackFraction<std::uint16_t>(normal.x * 0.5f + 0.5f),
                          PackFraction<std::uint16_t>(normal.y * 0.5f + 0.5f)};
    });
}

// Floats can hold normals from -1 or from 0, and do not say which. The right reading gives them unit length.
bool AreNormalsSigned(const sImage& image) {
    const bool hasZ = Describe(image.shape.format).channels > 2;
    const auto misfit = [hasZ](const glm::vec3& normal) {
        return hasZ ? std::abs(glm::length(normal) - 1) : std::max(glm::length(glm::vec2(normal)) - 1.01f, 0.0f);
    };
    const cPixelReader pixels(image);
    double lead = 0;
    for (std::size_t i = 0; i < std::size_t{image.shape.width} * image.shape.height; ++i) {
        const glm::vec3 stored = pixels[i];
        lead += misfit(stored * 2.0f - 1.0f) - misfit(stored);
    }
    return lead > 0;
}

cResult MakeNormalMap(sImage& image) {
    // Normals are never sRGB, whatever a header says.
    NormaliseIntegers(image);
    image.shape.format = LinearTwin(image.shape.format);
    if (image.shape.format == eFormat::BC5Signed) {
        ShiftSignedBlocks(image.bytes);
        image.shape.format = eFormat::BC5;
    } else if (image.shape.format == eFormat::BC6HSigned) {
        DIHEDRAL_TRY(DecompressBlocks(image));
    }
    if (image.shape.type == eTextureType::Texture2D) {
        DIHEDRAL_TRY(DecompressIfGrey(image));
        if (!Describe(image.shape.format).IsCompressed() && IsGreyImage(image))
            return ConvertHeightsToNormals(image);
    }
    if (!HoldsSignedFloats(image.shape.format) || !AreNormalsSigned(image))
        return {};
    const cPixelReader pixels(image);
    return Repaint(image, WithFormat(image.shape, eFormat::RGBA8),
                   [&](std::size_t i) { return PackRgba8(pixels[i] * 0.5f + 0.5f); });
}

} // namespace

void KeepChannels(sImage& image, std::uint32_t channels) {
    using enum eFormat;
    // With one channel, two and four.
    constexpr std::array<std::array<eFormat, 3>, 6> families{{{R8, RG8, RGBA8},
                                                              {R16, RG16, RGBA16},
                                                              {R8Signed, RG8Signed, RGBA8Signed},
                                                              {R16Signed, RG16Signed, RGBA16Signed},
                                                              {R16Float, RG16Float, RGBA16Float},
                                                              {R32Float, RG32Float, RGBA32Float}}};
    const sFormatInfo& format = Describe(image.shape.format);
    const auto isItsFamily = [&](const auto& family) {
        return std::ranges::count(family, LinearTwin(image.shape.format)) != 0;
    };
    const auto family = std::ranges::find_if(families, isItsFamily);
    if (channels > 2 || channels >= format.channels || family == families.end())
        return;
    const std::size_t whole = format.bytesPerBlock;
    const std::size_t kept = whole / format.channels * channels;
    const std::size_t count = image.bytes.size() / whole;
    for (std::size_t i = 0; i < count; ++i)
        std::memmove(&image.bytes[i * kept], &image.bytes[i * whole], kept);
    image.bytes.resize(count * kept);
    image.bytes.shrink_to_fit();
    image.shape.format = (*family)[channels - 1];
}

void KeepFirstMip(sImage& image) {
    image.shape.mips = 1;
    image.bytes.resize(static_cast<std::size_t>(image.shape.Bytes()));
}

cResult SpreadGrey(sImage& image) {
    const cPixelReader pixels(image);
    const auto grey = [&](std::size_t i) { return glm::vec4(glm::vec3(pixels[i].r), 1); };
    if (HoldsSignedFloats(image.shape.format))
        return Repaint(image, WithFormat(image.shape, eFormat::RGBA32Float), grey);
    return Repaint(image, WithFormat(image.shape, eFormat::RGBA8Srgb),
                   [&](std::size_t i) { return PackRgba8(grey(i)); });
}

void NormaliseIntegers(sImage& image) {
    switch (eFormat& format = image.shape.format) {
    case eFormat::R8Uint: format = eFormat::R8; break;
    case eFormat::RGBA8Uint: format = eFormat::RGBA8; break;
    case eFormat::R16Uint: format = eFormat::R16; break;
    case eFormat::RGBA16Uint: format = eFormat::RGBA16; break;
    default: break;
    }
}

cResult FitToContent(sImage& image, eImageContent content) {
    if (content == eImageContent::Normals)
        return MakeNormalMap(image);
    const sFormatInfo& format = Describe(image.shape.format);
    if (!IsColor(content) || format.channels != 1 || format.scalar != eScalar::Float || format.isDepth)
        return {};
    DIHEDRAL_TRY(DecompressBlocks(image));
    return SpreadGrey(image);
}

cResult TakeOpacity(const sImage& mask, sImage& color) {
    const bool hasColor = !color.bytes.empty();
    const bool isWide = !IsRgba8(color.shape.format);
    const glm::uvec2 sides(std::max(mask.shape.width, color.shape.width),
                           std::max(mask.shape.height, color.shape.height));
    const cPixelReader opacities(mask);
    const cPixelReader colors(color);
    const int channel = opacities.IsFirstMipAll([](const glm::vec4& pixel) { return pixel.a >= 1; }) ? 0 : 3;
    return Repaint(color, {sides.x, sides.y, isWide ? eFormat::RGBA8Srgb : color.shape.format}, [&](std::size_t i) {
        const glm::vec3 stored = hasColor ? colors.Stretched(i, sides) : glm::vec3(1);
        return PackRgba8({isWide ? glm::convertLinearToSRGB(stored) : stored, opacities.Stretched(i, sides)[channel]});
    });
}

} // namespace dihedral
