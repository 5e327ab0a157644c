#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace dihedral::Internal {

// The most that one step of an upload sends to the driver. The widest row of a texture fits.
constexpr std::size_t sliceBytes = 256 << 10;

// What new textures and buffers start as.
inline std::span<const std::byte> ZeroSlice(std::size_t size) {
    static std::array<std::byte, sliceBytes> zeros; // not const, so that it takes no room in the program's file
    return std::span(zeros).first(size);
}

} // namespace dihedral::Internal
