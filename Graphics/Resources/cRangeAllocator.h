#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace dihedral::Internal {

// Hands out ranges of a buffer, lowest address first, and joins freed neighbours.
class cRangeAllocator {
public:
    std::uint32_t Capacity() const { return m_capacity; }
    std::uint32_t Used() const { return m_used; }
    // The free units at the very end, which growth would extend.
    std::uint32_t FreeAtEnd() const;

    std::optional<std::uint32_t> Allocate(std::uint32_t size);
    // Never allocates memory.
    void Free(std::uint32_t offset, std::uint32_t size);
    void Grow(std::uint32_t capacity);

private:
    struct sHole {
        std::uint32_t offset;
        std::uint32_t size;
    };

    void AddHole(sHole hole);

    std::vector<sHole> m_holes; // by offset
    std::uint32_t m_capacity = 0;
    std::uint32_t m_used = 0;
    std::size_t m_rangeCount = 0;
    // The first m_skipCount holes are all smaller than m_skipSize, so a run of allocations passes them only once.
    std::size_t m_skipCount = 0;
    std::uint32_t m_skipSize = 0;
};

} // namespace dihedral::Internal
