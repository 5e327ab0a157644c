#pragma once

#include <cstdint>

namespace dihedral::Internal {

// Laid out as both APIs' indirect draws expect.
struct sDrawCommand {
    std::uint32_t indexCount;
    std::uint32_t instanceCount;
    std::uint32_t firstIndex;
    std::uint32_t baseVertex;
    std::uint32_t baseInstance;
};

} // namespace dihedral::Internal
