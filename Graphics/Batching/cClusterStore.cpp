#include "cClusterStore.h"

#include "../Types/Arithmetic.h"

namespace dihedral::Internal {
namespace {

constexpr std::uint32_t rowsPerUnit = ShaderLimits::objectRows;
constexpr std::uint32_t spareUnits = 64;

} // namespace

cResult cClusterStore::CheckRoomFor(std::uint32_t rowsPerObject) const {
    const std::uint64_t bytes = static_cast<std::uint64_t>(m_objectRows + rowsPerObject) * sizeof(sRow);
    if (bytes > cMeshBuilder::largestBuffer)
        return cResult::Failure(Checks::limit, "its objects would take ", bytes, " bytes, and the limit is ",
                                cMeshBuilder::largestBuffer);
    return {};
}

// A cluster starts at a multiple of its own stride, so that a base instance can address it, and ends with a whole unit.
std::uint32_t cClusterStore::PaddingOf(const sGroup& group) {
    return group.rowsPerObject == rowsPerUnit ? 0 : group.rowsPerObject + rowsPerUnit;
}

std::uint32_t cClusterStore::UnitsNeeded() const {
    return static_cast<std::uint32_t>((m_objectRows + m_paddingRows) / rowsPerUnit);
}

cResult cClusterStore::Fit() {
    const std::uint32_t needed = UnitsNeeded();
    return needed > m_ranges.Capacity() || needed + needed / 2 + 4 * spareUnits < m_ranges.Capacity() ? Replace()
                                                                                                      : cResult{};
}

cResult cClusterStore::Replace() {
    const std::uint32_t needed = UnitsNeeded();
    cRangeAllocator ranges;
    ranges.Grow(needed + needed / 4 + spareUnits);
    DIHEDRAL_TRY(m_buffer.Resize(std::size_t{ranges.Capacity()} * sizeof(sObjectRecord)));
    m_ranges = std::move(ranges);
    ++m_generation;
    return {};
}

cResult cClusterStore::Store(cCluster& cluster) {
    const std::uint32_t stride = cluster.group.rowsPerObject;
    const std::uint32_t units = (cluster.Places() * stride + PaddingOf(cluster.group)) / rowsPerUnit;
    if (cluster.storedIn != m_generation || m_ranges.Size(cluster.ticket) != units) {
        Release(cluster);
        std::optional<std::uint32_t> ticket;
        while (!(ticket = m_ranges.Allocate(units)))
            DIHEDRAL_TRY(Replace());
        cluster.ticket = *ticket;
        cluster.storedIn = m_generation;
        cluster.firstStored = RoundUp(m_ranges.Offset(*ticket) * rowsPerUnit, stride) / stride;
    }
    Write(cluster, 0, cluster.Places());
    cluster.isStale = false;
    return {};
}

void cClusterStore::Rewrite(const cCluster& cluster, std::uint32_t place) {
    if (cluster.IsSorted(place))
        Write(cluster, place, 1);
}

void cClusterStore::Write(const cCluster& cluster, std::uint32_t first, std::uint32_t count) {
    const std::size_t stride = cluster.group.rowsPerObject;
    m_buffer.Write((cluster.firstStored + first) * stride * sizeof(sRow),
                   std::as_bytes(std::span(cluster.Rows(first), count * stride)));
}

void cClusterStore::Release(cCluster& cluster) {
    if (std::exchange(cluster.storedIn, 0) == m_generation)
        m_ranges.Free(cluster.ticket);
}

} // namespace dihedral::Internal
