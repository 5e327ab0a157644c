#pragma once

#include "../Resources/cRangeAllocator.h"
#include "cCluster.h"

namespace dihedral::Internal {

// Where a retained list's records are kept for drawing.
class iRecordBuffer {
public:
    // On success the contents are lost.
    virtual cResult Resize(std::size_t bytes) = 0;
    virtual void Write(std::size_t offset, std::span<const std::byte> bytes) = 0;

protected:
    ~iRecordBuffer() = default;
};

// Gives each cluster a range of that buffer. A buffer that has become too small or too large is replaced by an empty
// one, of the next generation. Nothing is copied: each cluster is stored again when it is next needed.
class cClusterStore {
public:
    explicit cClusterStore(iRecordBuffer& buffer) : m_buffer(buffer) {}

    // These keep count of the room that the list needs. Objects and clusters come with +1, and go with -1.
    cResult CheckRoomFor(std::uint32_t rowsPerObject) const;
    void CountObjects(const sGroup& group, int change) { m_objectRows += change * std::int64_t{group.rowsPerObject}; }
    void CountClusters(const sGroup& group, int change) { m_paddingRows += change * std::int64_t{PaddingOf(group)}; }

    std::uint32_t Generation() const { return m_generation; }
    bool Has(const cCluster& cluster) const { return !cluster.isStale && cluster.storedIn == m_generation; }
    // Replaces the buffer if it does not suit the list's size.
    cResult Fit();
    // For a tidy cluster. It may replace the buffer too.
    cResult Store(cCluster& cluster);
    // For a cluster that it has.
    void Rewrite(const cCluster& cluster, std::uint32_t place);
    void Release(cCluster& cluster);

private:
    static std::uint32_t PaddingOf(const sGroup& group);
    std::uint32_t UnitsNeeded() const;
    cResult Replace();
    void Write(const cCluster& cluster, std::uint32_t first, std::uint32_t count);

    iRecordBuffer& m_buffer;
    cRangeAllocator m_ranges; // in units of one plain record
    std::uint32_t m_generation = 1;
    std::int64_t m_objectRows = 0;
    std::int64_t m_paddingRows = 0;
};

} // namespace dihedral::Internal
