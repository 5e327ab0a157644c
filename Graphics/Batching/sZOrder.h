#pragma once

#include <glm/vec3.hpp>

#include <algorithm>
#include <compare>
#include <cstdint>

namespace dihedral::Internal {

// A point's place along the Z-order curve, which finishes each cell of an octree before it enters the next. So points
// that are near along it are near in space. The grid has 42 bits an axis, in steps of 1/16,384.
struct sZOrder {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    // The point is finite.
    static sZOrder Of(const glm::vec3& point) {
        // The origin lies a third of the way into a cell of every size, so that no large cell ends at the ground.
        constexpr double origin = 0x155'5555'5555;
        sZOrder place;
        for (int axis = 0; axis < 3; ++axis) {
            const auto steps = static_cast<std::uint64_t>(
                static_cast<std::int64_t>(std::clamp(point[axis] * 0x1p14 + origin, 0.0, 0x1p42 - 1)));
            place.high |= ToEveryThirdBit(steps >> 21) << axis;
            place.low |= ToEveryThirdBit(steps & 0x1F'FFFF) << axis;
        }
        return place;
    }

    static std::uint64_t ToEveryThirdBit(std::uint64_t bits) {
        bits = (bits | bits << 32) & 0x001F'0000'0000'FFFF;
        bits = (bits | bits << 16) & 0x001F'0000'FF00'00FF;
        bits = (bits | bits << 8) & 0x100F'00F0'0F00'F00F;
        bits = (bits | bits << 4) & 0x10C3'0C30'C30C'30C3;
        return (bits | bits << 2) & 0x1249'2492'4924'9249;
    }

    // It is greater the larger the smallest cell that holds both.
    sZOrder Difference(const sZOrder& other) const { return {high ^ other.high, low ^ other.low}; }
    auto operator<=>(const sZOrder&) const = default; // NOLINT(modernize-use-nullptr): it mistakes the implied 0
};

} // namespace dihedral::Internal
