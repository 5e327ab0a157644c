#include "cCollector.h"

#include "cClaims.h"

namespace dihedral::Internal {

void cCollector::Collect() {
    if (std::exchange(m_isBusy, true))
        return;
    ++m_epoch;
    if (const std::uint32_t closings = cClaims::Closings(); std::exchange(m_seenClosings, closings) != closings) {
        m_meshes.Ranges().ReleaseClaimed();
        m_materials.Versions().ReleaseClaimed();
    }
    m_meshes.Collect(m_session);
    m_materials.Collect(m_session);
    m_isBusy = false;
}

void cCollector::CollectIfIdle() {
    if (!m_draws.Exist())
        Collect();
}

void cCollector::CollectAfterLists() {
    if ((m_meshes.Ranges().HasClaimed() || m_materials.Versions().HasClaimed()) &&
        m_seenClosings != cClaims::Closings())
        CollectIfIdle();
}

void cCollector::CollectForLastTime() {
    m_session = 0; // which no open list has
    m_meshes.Ranges().ReleaseClaimed();
    m_materials.Versions().ReleaseClaimed();
    Collect();
    m_isBusy = true;
}

} // namespace dihedral::Internal
