#pragma once

#include <cstdint>
#include <string>

namespace dihedral::tests {

/// A drawing shader fills an RGBA32Uint target, and a compute shader's one group fills the buffer Results with a uvec4
/// for each invocation.
constexpr int randomTargetSide = 4;
constexpr int randomGroupSize = randomTargetSide * randomTargetSide;
/// Of the texture `map`, which is read at the centres of its texels.
constexpr int randomMapSide = 4;

/// GLSL of random expressions, control flow, indexing, structs and calls. Its floats stay small multiples of an eighth,
/// so every operation is exact, and two right implementations agree to the last bit.
std::string GenerateRandomShader(std::uint32_t seed);

} // namespace dihedral::tests
