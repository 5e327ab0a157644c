#include "Pixels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace dihedral {
namespace {

std::uint32_t LoadBits(const std::byte* source, std::size_t size) {
    static_assert(std::endian::native == std::endian::little);
    std::uint32_t bits = 0;
    std::memcpy(&bits, source, size);
    return bits;
}

float Normalise(std::uint32_t bits, std::uint32_t width) {
    const std::uint32_t largest = (1u << width) - 1;
    return static_cast<float>(bits & largest) / static_cast<float>(largest);
}

// The unsigned part of a 16-, 11- or 10-bit float. All three have five bits of exponent.
float UnpackSmallFloat(std::uint32_t bits, int mantissaBits) {
    const std::uint32_t one = 1u << mantissaBits;
    const std::uint32_t mantissa = bits & (one - 1);
    const int exponent = static_cast<int>((bits >> mantissaBits) & 31);
    if (exponent == 31)
        return mantissa == 0 ? std::numeric_limits<float>::infinity() : std::numeric_limits<float>::quiet_NaN();
    return std::ldexp(static_cast<float>(exponent == 0 ? mantissa : one + mantissa),
                      std::max(exponent, 1) - 15 - mantissaBits);
}

float UnpackChannel(eFormat format, std::uint32_t bits, std::uint32_t size) {
    const eScalar scalar = Describe(format).scalar;
    if (scalar == eScalar::Uint)
        return static_cast<float>(bits);
    const std::uint32_t spareBits = 32 - size * 8;
    const auto withSign = static_cast<float>(static_cast<std::int32_t>(bits << spareBits) >> spareBits);
    if (scalar == eScalar::Int)
        return withSign;
    if (Describe(format).isSignedFraction)
        return std::max(withSign / static_cast<float>(INT32_MAX >> spareBits), -1.0f);
    if (size == sizeof(float))
        return std::bit_cast<float>(bits);
    if (format == eFormat::R16Float || format == eFormat::RG16Float || format == eFormat::RGBA16Float)
        return ((bits & 0x8000) != 0 ? -1.0f : 1.0f) * UnpackSmallFloat(bits, 10);
    return Normalise(bits, size * 8);
}

} // namespace

eFormat LinearTwin(eFormat format) {
    // eFormat lists each sRGB format just after its twin.
    return Describe(format).isSrgb ? static_cast<eFormat>(static_cast<int>(format) - 1) : format;
}

glm::vec4 UnpackPixel(eFormat format, const std::byte* pixel) {
    const sFormatInfo& info = Describe(format);
    const std::uint32_t word = LoadBits(pixel, std::min(info.bytesPerBlock, 4u));
    switch (format) {
    case eFormat::RGB10A2:
        return {Normalise(word, 10), Normalise(word >> 10, 10), Normalise(word >> 20, 10), Normalise(word >> 30, 2)};
    case eFormat::RG11B10Float:
        return {UnpackSmallFloat(word, 6), UnpackSmallFloat(word >> 11, 6), UnpackSmallFloat(word >> 22, 5), 1};
    case eFormat::Depth24Stencil8: return {Normalise(word, 24), word >> 24, 0, 1};
    case eFormat::Depth32FloatStencil8: return {std::bit_cast<float>(word), LoadBits(pixel + 4, 1), 0, 1};
    default: break;
    }
    const std::uint32_t size = info.bytesPerBlock / info.channels;
    glm::vec4 value{0, 0, 0, 1};
    for (std::uint32_t channel = 0; channel < info.channels; ++channel)
        value[static_cast<int>(channel)] = UnpackChannel(format, LoadBits(pixel + channel * size, size), size);
    return value;
}

} // namespace dihedral
