#pragma once

#include <cstdint>

namespace dihedral {

/// What the colours are that a pass's shaders write, and that it blends and clears to.
enum class eColorSpace : std::uint8_t {
    Linear,  ///< Amounts of light, which the window and sRGB targets encode after blending.
    Display, ///< Encoded already, so they are blended and stored as they are, as a paint program does.
};

} // namespace dihedral
