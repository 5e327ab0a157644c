#include "cRetainedState.h"

namespace dihedral::Internal {
namespace {

// Draws into the current pass, and keeps the time that this takes apart from the list's own.
class cPassOutput final : public iRetainedOutput {
public:
    cPassOutput(cPassEncoder& encoder, const std::unique_ptr<iBuffer>& records)
        : m_encoder(encoder), m_records(records) {}

    void Draw(const sBatches& work) override {
        const cClock clock;
        m_encoder.Draw(work, *m_records);
        m_seconds += clock.Seconds();
    }
    void Draw(const cDrawQueue& queue) override {
        const cClock clock;
        m_encoder.Draw(queue, {});
        m_seconds += clock.Seconds();
    }
    double Seconds() const { return m_seconds; }

private:
    cPassEncoder& m_encoder;
    const std::unique_ptr<iBuffer>& m_records;
    double m_seconds = 0;
};

} // namespace

cResult cRetainedState::Draw(cPassEncoder& encoder, const cMaterialState* replacement) {
    const sRecordingView view = encoder.RecordingView();
    cPassOutput output(encoder, m_buffer);
    const cClock clock;
    DIHEDRAL_TRY(m_objects->Draw(view.frustum, replacement, view.order != eDrawOrder::BackToFront, output,
                                 m_statistics.culledObjects));
    m_statistics.batchingSeconds += clock.Seconds() - output.Seconds();
    return {};
}

void cRetainedState::Release() {
    m_objects.reset();
    m_buffer.reset();
    m_collector.CollectIfIdle();
}

cResult cRetainedState::Resize(std::size_t bytes) {
    DIHEDRAL_TRY(m_backend.CreateBuffer(eBufferUse::Vertices, bytes, Name(), m_buffer));
    m_bufferBytes = bytes;
    return {};
}

void cRetainedState::Write(std::size_t offset, std::span<const std::byte> bytes) {
    m_buffer->Write(offset, bytes);
    m_statistics.uploadedBytes += bytes.size();
}

} // namespace dihedral::Internal
