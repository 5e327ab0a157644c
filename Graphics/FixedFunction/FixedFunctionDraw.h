#pragma once

#include <cstdint>
#include <span>

namespace dihedral {

/// Draws triangles in one colour in whatever OpenGL context is current, and leaves its state as it was.
void DrawFixedFunction(std::span<const float> coordinates, std::span<const std::uint32_t> indices);

} // namespace dihedral
