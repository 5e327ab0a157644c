#pragma once

#include <cstdint>

namespace dihedral {

/// Names one initialisation of one cWindow, and never another. Any thread may keep it, also past the window's end.
enum class eWindowId : std::uint32_t { None };

} // namespace dihedral
