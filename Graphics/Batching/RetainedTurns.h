#pragma once

#include <Dihedral/Graphics/cRenderState.h>

#include <optional>

namespace dihedral::Internal {

// A retained list draws render states in turns, lowest first, so that each finds the depth and stencil that it tests. A
// state has no turn if the order of its own draws shows, ties in depth aside.
std::optional<std::uint32_t> RetainedTurnOf(const cRenderState& state);

} // namespace dihedral::Internal
