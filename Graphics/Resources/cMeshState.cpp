#include "cMeshState.h"

#include "cUndo.h"

namespace dihedral::Internal {

cResult cMeshState::Replace(const sMeshDescriptor& descriptor) {
    m_collector.CollectAfterLists();
    const std::size_t oldCount = m_ranges.size();
    cUndo dropNewRanges([&] { ReleaseRanges(oldCount, m_ranges.size()); });
    if (const cResult result = m_pool.Add(descriptor, Name(), m_nextRank, m_ranges); !result)
        return result.Within(Label());
    dropNewRanges.Cancel();
    ReleaseRanges(0, oldCount);
    return {};
}

cResult cMeshState::Update(sMeshDescriptor descriptor) {
    // Old contents normally wait for the frame's end, so that new ones land beside them and not where the GPU is
    // reading. Repeated updates must not pile up, though.
    if (m_updatedInEpoch == m_collector.Epoch())
        m_collector.CollectIfIdle();
    m_updatedInEpoch = m_collector.Epoch();

    if (descriptor.layout == nullptr && descriptor.secondLayout == nullptr) {
        const std::uint32_t layout = m_pool.GeometryKey(m_pool.Range(WholeRange()).geometryKey).layout;
        descriptor.layout = layout != 0 ? &m_pool.Layout(layout) : &sVertexLayout::Standard();
    }
    return Replace(descriptor);
}

void cMeshState::Release() {
    ReleaseRanges(0, m_ranges.size());
    m_collector.CollectIfIdle();
}

void cMeshState::ReleaseRanges(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
        m_pool.Ranges()[m_ranges[i]].name = nullptr;
        m_pool.Ranges().Release(m_ranges[i]);
    }
    m_ranges.erase(m_ranges.begin() + static_cast<std::ptrdiff_t>(first),
                   m_ranges.begin() + static_cast<std::ptrdiff_t>(end));
}

} // namespace dihedral::Internal
