#pragma once

#include <cstdint>

namespace dihedral::Extension {

/// When a part of an object is drawn, so that its transparent parts lie over what is solid. In a pass without depth, or
/// one in the order of submission, every part is InOrder.
enum class eDrawTurn : std::uint8_t {
    InOrder,     ///< As any draw.
    Solid,       ///< In a pass that sorts from the back, before what it sorts.
    Transparent, ///< In a pass that batches, after the solid draws, and sorted from the back.
};

} // namespace dihedral::Extension
