#include "cRetainedState.h"

namespace dihedral::Internal {

cResult cRetainedState::Draw(cPassEncoder& encoder, const cMaterialState* replacement) {
    DIHEDRAL_TRY(m_objects.Rebuild());
    const cFrustum frustum = encoder.RecordingView().frustum;
    const cClock clock;
    DIHEDRAL_TRY(m_objects.ListVisible(frustum, replacement, m_statistics.culledObjects));
    m_statistics.batchingSeconds += clock.Seconds();
    if (!m_objects.Visible().batches.empty())
        encoder.Draw(m_objects.Visible(), *m_buffer);
    return {};
}

void cRetainedState::Release() {
    m_objects.Release();
    m_buffer.reset();
    m_collector.CollectIfIdle();
}

cResult cRetainedState::Reserve(std::size_t bytes) {
    if (bytes <= m_bufferBytes)
        return {};
    DIHEDRAL_TRY(m_backend.CreateBuffer(eBufferUse::Vertices, bytes, Name(), m_buffer));
    m_bufferBytes = bytes;
    return {};
}

void cRetainedState::Write(std::size_t offset, std::span<const std::byte> bytes) {
    m_buffer->Write(offset, bytes);
    m_statistics.uploadedBytes += bytes.size();
}

} // namespace dihedral::Internal
