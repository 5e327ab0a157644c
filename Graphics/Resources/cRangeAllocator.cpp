#include "cRangeAllocator.h"

#include <algorithm>

namespace dihedral::Internal {

std::uint32_t cRangeAllocator::FreeAtEnd() const {
    return !m_holes.empty() && m_holes.back().offset + m_holes.back().size == m_capacity ? m_holes.back().size : 0;
}

std::optional<std::uint32_t> cRangeAllocator::Allocate(std::uint32_t size) {
    // There is never more than one hole for each range, and one at the end.
    if (m_holes.capacity() < m_rangeCount + 2)
        m_holes.reserve(m_rangeCount * 2 + 16);

    auto hole = m_holes.begin() + static_cast<std::ptrdiff_t>(size >= m_skipSize ? m_skipCount : 0);
    hole = std::find_if(hole, m_holes.end(), [&](const sHole& candidate) { return candidate.size >= size; });
    m_skipCount = static_cast<std::size_t>(hole - m_holes.begin());
    m_skipSize = size;
    if (hole == m_holes.end())
        return std::nullopt;

    const std::uint32_t offset = hole->offset;
    *hole = {offset + size, hole->size - size};
    if (hole->size == 0)
        m_holes.erase(hole);
    m_used += size;
    ++m_rangeCount;
    return offset;
}

void cRangeAllocator::Free(std::uint32_t offset, std::uint32_t size) {
    m_used -= size;
    --m_rangeCount;
    AddHole({offset, size});
}

void cRangeAllocator::Grow(std::uint32_t capacity) {
    AddHole({m_capacity, capacity - m_capacity});
    m_capacity = capacity;
}

void cRangeAllocator::AddHole(sHole hole) {
    m_skipCount = 0;
    const auto next = std::partition_point(m_holes.begin(), m_holes.end(),
                                           [&](const sHole& other) { return other.offset < hole.offset; });
    const bool joinsNext = next != m_holes.end() && hole.offset + hole.size == next->offset;
    if (joinsNext)
        hole.size += next->size;
    if (next != m_holes.begin() && next[-1].offset + next[-1].size == hole.offset) {
        next[-1].size += hole.size;
        if (joinsNext)
            m_holes.erase(next);
    } else if (joinsNext) {
        *next = hole;
    } else {
        m_holes.insert(next, hole);
    }
}

} // namespace dihedral::Internal
