#pragma once

#include "cCollector.h"

#include <Dihedral/Graphics/sMeshHandle.h>

namespace dihedral::Internal {

// Behind a cMesh: the ranges of the pool that are its current version.
class cMeshState : public cResourceState {
public:
    cMeshState(const sResourceOrigin& origin, cMeshPool& pool, cCollector& collector)
        : cResourceState(origin), m_pool(pool), m_collector(collector), m_session(origin.list.Session()) {}

    // The old contents go only once the new ones are in place.
    cResult Replace(const sMeshDescriptor& descriptor);
    // The same for a mesh that has contents, whose layout stays if the descriptor gives none.
    cResult Update(sMeshDescriptor descriptor);

    sMeshHandle Handle() const { return {m_pool.Range(WholeRange()).sphere, WholeRange(), m_session}; }
    std::uint32_t SubmeshCount() const { return static_cast<std::uint32_t>(m_ranges.size() - 1); }
    std::uint32_t WholeRange() const { return m_ranges[0]; }
    std::uint32_t SubmeshRange(std::uint32_t submesh) const { return m_ranges[submesh + 1]; }

private:
    void Release() override;
    void ReleaseRanges(std::size_t first, std::size_t end);

    cMeshPool& m_pool;
    cCollector& m_collector;
    std::uint32_t m_session;
    std::uint64_t m_nextRank = m_pool.NewRank();
    std::vector<std::uint32_t> m_ranges; // the whole mesh's, then each submesh's
    std::optional<std::uint64_t> m_updatedInEpoch;
};

} // namespace dihedral::Internal
