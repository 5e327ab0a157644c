#pragma once

#include <glm/vec2.hpp>

namespace dihedral {

/// A camera for 2D, with x to the right and y down, which follows the viewport's size. By default a unit is a pixel,
/// counted from the top left. It sees z from -1 at the back to 1 at the front.
struct sPixelCamera {
    glm::vec2 position{0}; ///< The point of the world that shows at the anchor.
    glm::vec2 anchor{0};   ///< A share of the viewport, rounded down to a whole pixel: 0.5 is its middle.
    float zoom = 1;        ///< Pixels to a unit.
};

} // namespace dihedral
