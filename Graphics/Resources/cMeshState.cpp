#include "cMeshState.h"

#include "NeverDestroyed.h"
#include "cUndo.h"

namespace dihedral::Internal {
namespace {

struct sHolderMutex : std::mutex {};

} // namespace

void cMeshState::PrepareForVersion() {
    // Old contents normally wait for the frame's end, so that new ones land beside them and not where the GPU is
    // reading. Repeated updates must not pile up, though.
    if (m_rangeCount == 0) {
        m_nextRank = m_pool.NewRank();
    } else if (std::exchange(m_updatedInEpoch, m_collector.Epoch()) == m_collector.Epoch()) {
        m_collector.CollectIfIdle();
        m_updatedInEpoch = m_collector.Epoch();
    }
    ReleaseRanges(m_rangeCount, m_ranges.size()); // of an upload that failed
    m_collector.CollectAfterLists();
}

cResult cMeshState::Replace(const sMeshDescriptor& descriptor) {
    PrepareForVersion();
    const cUndo dropIfUnfinished([&] { ReleaseRanges(m_rangeCount, m_ranges.size()); });
    if (const cResult result = m_pool.Add(descriptor, Name(), m_nextRank, m_ranges); !result)
        return result.Within(Label());
    EndVersion();
    return {};
}

cResult cMeshState::Update(sMeshDescriptor descriptor) {
    if (descriptor.layout == nullptr && descriptor.secondLayout == nullptr) {
        const std::uint32_t layout = m_pool.GeometryKey(m_pool.Range(WholeRange()).geometryKey).layout;
        descriptor.layout = layout != 0 ? &m_pool.Layout(layout) : &sVertexLayout::Standard();
    }
    return Replace(descriptor);
}

cResult cMeshState::BeginVersion(const sMeshShape& shape) {
    PrepareForVersion();
    return m_pool.Place(shape, Name(), m_nextRank, m_ranges).Within(Label());
}

void cMeshState::WriteVertices(std::size_t offset, std::span<const std::byte> bytes) {
    const cAllocation vertices = m_pool.VerticesOf(m_pool.Range(m_ranges[m_rangeCount]));
    vertices.Set().Write(vertices, offset, bytes);
}

void cMeshState::WriteIndices(std::size_t offset, std::span<const std::byte> bytes) {
    const cAllocation indices = m_pool.IndicesOf(m_pool.Range(m_ranges[m_rangeCount]));
    indices.Set().Write(indices, offset, bytes);
}

void cMeshState::EndVersion() {
    m_submeshSpheres.resize(m_ranges.size() - m_rangeCount - 1);
    ReleaseRanges(0, m_rangeCount);
    m_rangeCount = m_ranges.size();
    for (std::uint32_t submesh = 0; submesh < SubmeshCount(); ++submesh)
        m_submeshSpheres[submesh] = m_pool.Range(SubmeshRange(submesh)).sphere;
    const sMeshRange& whole = m_pool.Range(WholeRange());
    const std::lock_guard lock(NeverDestroyed<sHolderMutex>());
    m_handle = {whole.sphere, WholeRange(), m_session};
    if (!HasUploads()) {
        // The pool's layouts last as long as the device, so this pointer need not own one.
        m_given = {{std::shared_ptr<void>(), &m_pool.Layout(m_pool.GeometryKey(whole.geometryKey).layout)},
                   whole.sphere,
                   SubmeshCount()};
    }
    UpdateHolder();
}

void cMeshState::AfterUpload() {
    const std::lock_guard lock(NeverDestroyed<sHolderMutex>());
    UpdateHolder();
}

void cMeshState::SetHolder(sMeshHandle* handle) {
    const std::lock_guard lock(NeverDestroyed<sHolderMutex>());
    m_holder = handle;
    if (handle != nullptr)
        *handle = {};
    UpdateHolder();
}

cMeshState::sGiven cMeshState::Given() const {
    const std::lock_guard lock(NeverDestroyed<sHolderMutex>());
    return m_given;
}

void cMeshState::NoteUpload(sGiven given) {
    const std::lock_guard lock(NeverDestroyed<sHolderMutex>());
    if (!m_given.layout || *m_given.layout != *given.layout || m_given.submeshCount != given.submeshCount)
        m_needsItsUploads = true;
    m_given = std::move(given);
    UpdateHolder();
}

// A handle without a session sends every draw to the state, so nothing reads the rest while that is written.
void cMeshState::UpdateHolder() {
    const bool hasUploads = HasUploads();
    if (!hasUploads)
        m_needsItsUploads.store(false, std::memory_order_release);
    if (m_holder == nullptr)
        return;
    if (hasUploads) {
        m_holder->SetSession(0);
    } else if (m_holder->Session() != m_handle.session || m_holder->range != m_handle.range) {
        m_holder->sphere = m_handle.sphere;
        m_holder->range = m_handle.range;
        m_holder->SetSession(m_handle.session);
    }
}

void cMeshState::Release() {
    ReleaseRanges(0, m_ranges.size());
    m_rangeCount = 0;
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
