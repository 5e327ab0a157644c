#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace dihedral {

/// Reorders triangles so that the GPU shades fewer vertices twice. None crosses one of `cuts`, which are places in
/// `indices`, both ends among them.
void OrderForVertexCache(std::span<std::uint32_t> indices, std::size_t vertexCount, std::vector<std::size_t> cuts);

} // namespace dihedral
