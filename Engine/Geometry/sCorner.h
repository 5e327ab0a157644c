#pragma once

#include <cstdint>

namespace dihedral {

inline constexpr std::uint32_t noIndex = UINT32_MAX;
inline constexpr std::uint32_t maxFaceCorners = 1'000'000;

/// A corner of a face, as indices into separate lists.
struct sCorner {
    std::uint32_t position = 0;
    std::uint32_t normal = noIndex;
    std::uint32_t uv = noIndex;

    bool operator==(const sCorner&) const = default;
};

} // namespace dihedral
