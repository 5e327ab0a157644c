#include "VertexCache.h"

#include "cVertexRenumbering.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace dihedral {

// Each stretch is numbered afresh, because the optimiser's time grows with the number of vertices it is told of. It
// also grows with the square of the triangles at one vertex, so the hub of a large fan is passed off as several.
void OrderForVertexCache(std::span<std::uint32_t> indices, std::size_t vertexCount, std::vector<std::size_t> cuts) {
    constexpr std::uint32_t mostUses = 64;
    std::sort(cuts.begin(), cuts.end());
    cVertexRenumbering renumbering(vertexCount);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const std::span stretch = indices.subspan(cuts[i - 1], cuts[i] - cuts[i - 1]);
        const std::vector<std::uint32_t> oldNumbers = renumbering.Renumber(stretch, mostUses);
        meshopt_optimizeVertexCache(stretch.data(), stretch.data(), stretch.size(), oldNumbers.size());
        for (std::uint32_t& index : stretch)
            index = oldNumbers[index];
    }
}

} // namespace dihedral
