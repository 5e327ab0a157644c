#pragma once

#include <cstdint>

namespace dihedral {

/// The system's own shapes of the cursor. One that the system lacks is shown as the arrow.
enum class eCursor : std::uint8_t {
    Arrow,
    Text,
    Crosshair,
    Hand,
    ResizeHorizontal,
    ResizeVertical,
    ResizeFalling, ///< From the top left to the bottom right. This and the next three need GLFW 3.4.
    ResizeRising,  ///< From the bottom left to the top right.
    Move,
    NotAllowed,
    Hidden,
};

} // namespace dihedral
