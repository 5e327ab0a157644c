#include "cFrame.h"

namespace dihedral::Internal {

cRecorder& cFrame::Recorder() {
    if (!m_recorder.HasView())
        m_recorder.SetView(m_encoder.Frustum());
    return m_recorder;
}

void cFrame::SendWaitingDraws() {
    // Whatever called this may be about to change the view.
    m_recorder.ForgetView();
    if (HasWaitingDraws())
        m_encoder.Draw(m_recorder.Queue(), m_recorder.IndirectArguments());
    m_recorder.Clear();
}

void cFrame::Abandon() {
    m_recorder.Clear();
    Act().EndOpenPasses();
}

void cFrame::EndFrame() {
    Act().EndFrame();
    m_statistics.culledObjects += m_recorder.TakeCulled();
    m_lastStatistics = std::exchange(m_statistics, {});
}

} // namespace dihedral::Internal
