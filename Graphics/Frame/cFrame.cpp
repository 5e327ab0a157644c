#include "cFrame.h"

namespace dihedral::Internal {

cRecorder& cFrame::Recorder() {
    if (!m_recorder.HasView())
        m_recorder.SetView(m_encoder.RecordingView());
    return m_recorder;
}

void cFrame::SendWaitingDraws() {
    // Whatever called this may be about to change the view.
    m_recorder.ForgetView();
    m_errors.Attempt([&] { m_recorder.QueueTransparentParts(); });
    SendQueue();
    m_recorder.Clear();
}

void cFrame::SendQueue() {
    for (const cDrawQueue* queue : {&m_recorder.SolidParts(), &m_recorder.Queue()}) {
        if (!queue->IsEmpty())
            m_encoder.Draw(*queue, m_recorder.IndirectArguments());
    }
    m_recorder.ClearQueue();
}

void cFrame::Abandon() {
    m_recorder.Clear();
    Act().EndOpenPasses();
}

void cFrame::EndFrame() {
    Act().EndFrame();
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
