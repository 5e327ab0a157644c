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

void cCornerTable::Grow() {
    // Most meshes have one vertex for each position, and a few more at the seams.
    const std::size_t capacity = std::max(m_newestAtPosition.size() / 4 * 5 + 32, 3 * m_corners.size());
    ReserveLarge(m_corners, capacity);
    ReserveLarge(m_olderAtPosition, capacity);
}

std::uint32_t cCornerTable::AddCrowded(const sCorner& corner) {
    const auto [entry, isNew] = m_crowded.try_emplace({corner.position, corner.normal, corner.uv});
    if (isNew)
        entry->second = Append(corner, noIndex);
    return entry->second;
}

std::vector<sCorner> cCornerTable::Finish() {
    return std::exchange(*this, {}).m_corners;
}

} // namespace dihedral
