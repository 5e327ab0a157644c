#include "cCornerTable.h"

#include "LargeArrays.h"

#include <algorithm>
#include <utility>

namespace dihedral {

void cCornerTable::AllowPositions(std::size_t count) {
    if (count > m_newestAtPosition.capacity())
        ReserveLarge(m_newestAtPosition, std::max(count, 2 * m_newestAtPosition.size()));
    if (count > m_newestAtPosition.size())
        m_newestAtPosition.resize(count, noIndex);
}

inline std::uint32_t cCornerTable::Append(const sCorner& corner, std::uint32_t older) {
    if (m_corners.size() == m_corners.capacity()) {
        // Most meshes have one vertex for each position, and a few more at the seams.
        const std::size_t capacity = std::max(m_newestAtPosition.size() / 4 * 5 + 32, 4 * m_corners.size());
        ReserveLarge(m_corners, capacity);
        ReserveLarge(m_olderAtPosition, capacity);
    }
    m_corners.push_back(corner);
    m_olderAtPosition.push_back(older);
    return static_cast<std::uint32_t>(m_olderAtPosition.size() - 1);
}

std::uint32_t cCornerTable::AddUnlikeNewest(const sCorner& corner) {
    constexpr int longestChain = 16;
    std::uint32_t& newest = m_newestAtPosition[corner.position];
    int length = 0;
    for (std::uint32_t vertex = newest; vertex != noIndex; vertex = m_olderAtPosition[vertex], ++length)
        if (Matches(vertex, corner))
            return vertex;
    if (length < longestChain)
        return newest = Append(corner, newest);
    const auto [entry, isNew] = m_crowded.try_emplace({corner.position, corner.normal, corner.uv});
    if (isNew)
        entry->second = Append(corner, noIndex);
    return entry->second;
}

std::vector<sCorner> cCornerTable::Finish() {
    FreeLarge(m_newestAtPosition);
    FreeLarge(m_olderAtPosition);
    return std::exchange(*this, {}).m_corners;
}

} // namespace dihedral
