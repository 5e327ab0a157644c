#pragma once

#include <cstdint>

namespace dihedral {

/// In pixels from the top left of the target.
struct sRectangle {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;

    bool operator==(const sRectangle&) const = default;
};

} // namespace dihedral
