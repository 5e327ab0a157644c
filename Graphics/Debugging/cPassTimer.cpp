#include "cPassTimer.h"

namespace dihedral::Internal {

cResult cPassTimer::Begin(std::string_view name) {
    sTimedFrame& frame = m_frames[m_current];
    if (m_depth++ != 0 || !m_isEnabled || frame.isPending)
        return {};
    if (!frame.timestamps)
        DIHEDRAL_TRY(m_backend.CreateTimestamps(frame.timestamps));
    if (frame.names.size() == frame.sections)
        frame.names.emplace_back();
    frame.names[frame.sections] = name;
    DIHEDRAL_TRY(frame.timestamps->Write(2 * frame.sections));
    m_isTiming = true;
    return {};
}

cResult cPassTimer::End() {
    if (--m_depth != 0 || !std::exchange(m_isTiming, false))
        return {};
    sTimedFrame& frame = m_frames[m_current];
    DIHEDRAL_TRY(frame.timestamps->Write(2 * frame.sections + 1));
    ++frame.sections;
    return {};
}

void cPassTimer::EndFrame() {
    if (sTimedFrame& frame = m_frames[m_current]; frame.sections != 0 && !frame.isPending) {
        frame.timestamps->Finish();
        frame.isPending = true;
        m_current = (m_current + 1) % m_frames.size();
    }
    // From the oldest frame to the newest.
    for (std::size_t age = 0; age < m_frames.size(); ++age) {
        sTimedFrame& frame = m_frames[(m_current + age) % m_frames.size()];
        if (!frame.isPending)
            continue;
        m_seconds.resize(2 * std::size_t{frame.sections});
        if (!frame.timestamps->Read(m_seconds))
            break;
        if (!m_seconds.empty())
            Publish(frame);
        frame.sections = 0;
        frame.isPending = false;
    }
    if (!m_isEnabled)
        m_timeCount = 0;
}

void cPassTimer::Publish(const sTimedFrame& frame) {
    m_timeCount = 0;
    for (std::size_t section = 0; section < frame.sections; ++section) {
        const std::string& name = frame.names[section];
        // Draws to the window may be sent in many pieces.
        const bool continues = m_timeCount != 0 && name == windowSectionName && m_times[m_timeCount - 1].name == name;
        if (!continues) {
            if (m_times.size() == m_timeCount)
                m_times.emplace_back();
            m_times[m_timeCount].name = name;
            m_times[m_timeCount++].seconds = 0;
        }
        m_times[m_timeCount - 1].seconds += m_seconds[2 * section + 1] - m_seconds[2 * section];
    }
}

} // namespace dihedral::Internal
