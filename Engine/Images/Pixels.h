#pragma once

#include <Dihedral/Engine/Images/sImage.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace dihedral {

using Rgba8 = std::array<std::uint8_t, 4>;

inline bool IsRgba8(eFormat format) {
    return format == eFormat::RGBA8 || format == eFormat::RGBA8Srgb;
}

/// The format that has the same bytes and is not sRGB.
eFormat LinearTwin(eFormat format);

/// As sImage::Pixel gives it. `format` is not compressed.
glm::vec4 UnpackPixel(eFormat format, const std::byte* pixel);

/// From a stored fraction to linear light.
inline float DecodeSrgbValue(double value) {
    return static_cast<float>(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
}

/// Clamps to between 0 and 1, and rounds. NaN gives 0.
template <typename Integer>
Integer PackFraction(float value) {
    const float halves = value > 0 ? std::min(value, 1.0f) * (2 * std::numeric_limits<Integer>::max()) : 0;
    return static_cast<Integer>((static_cast<std::uint32_t>(halves) + 1) / 2);
}

inline Rgba8 PackRgba8(const glm::vec4& value) {
    constexpr auto pack = PackFraction<std::uint8_t>;
    return {pack(value.r), pack(value.g), pack(value.b), pack(value.a)};
}

} // namespace dihedral
