#include "cFrame.h"

namespace dihedral::Internal {

cRecorder& cFrame::Recorder() {
    if (!m_recorder.HasView())
        m_recorder.SetView(m_encoder.RecordingView());
    return m_recorder;
}

void cFrame::SendWaitingDraws() {
    if (m_isUploading)
        return;
    // Whatever called this may be about to change the view.
    m_recorder.ForgetView();
    m_errors.Attempt([&] { m_recorder.QueueTransparentParts(); });
    SendQueue();
    m_recorder.Clear();
}

void cFrame::UploadDrawData() {
    m_isUploading = true;
    for (const auto& data : m_drawData)
        m_errors.Attempt([&] { return data->Upload(); });
    m_isUploading = false;
}

void cFrame::SendQueue() {
    UploadDrawData();
    for (const cDrawQueue* queue : {&m_recorder.SolidParts(), &m_recorder.Queue()}) {
        if (!queue->IsEmpty())
            m_encoder.Draw(*queue, m_recorder.IndirectArguments());
    }
    m_recorder.ClearQueue();
}

void cFrame::Abandon() {
    m_recorder.Clear();
    m_drawData.clear();
    Act().EndOpenPasses();
}

void cFrame::EndFrame() {
    Act().EndFrame();
    for (const auto& data : m_drawData)
        data->EndFrame();
    std::erase_if(m_drawData, [](const auto& data) { return data.use_count() == 1; });
    if (m_peak.HasFallen(m_statistics.uploadedBytes)) {
        m_errors.Attempt([&] {
            m_recorder.ReleaseMemory();
            m_renderer.ReleaseMemory();
        });
    }
    m_statistics.culledObjects += m_recorder.TakeCulled();
    m_lastStatistics = std::exchange(m_statistics, {});
}

} // namespace dihedral::Internal
