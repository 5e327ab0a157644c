#pragma once

#include <array>
#include <cstddef>

namespace dihedral {

/// An element of an array that GLSL spaces `stride` bytes apart, such as a float in a uniform block.
template <typename T, std::size_t stride>
struct sPadded {
    constexpr sPadded() = default;
    constexpr sPadded(const T& initial) : value(initial) {}
    constexpr operator const T&() const { return value; }

    T value{};
    std::array<std::byte, stride - sizeof(T)> padding{};
};

} // namespace dihedral
