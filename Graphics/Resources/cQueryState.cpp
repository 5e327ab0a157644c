#include "cQueryState.h"

namespace dihedral::Internal {

cResult cQueryState::Begin(iBackend& backend) {
    if (m_unread == ringSize)
        Samples();
    m_unread = std::min(m_unread, ringSize - 1);
    std::unique_ptr<iQuery>& next = m_ring[(m_oldest + m_unread) % ringSize];
    if (!next)
        DIHEDRAL_TRY(backend.CreateQuery(next).Within(Label()));
    next->Begin();
    return {};
}

void cQueryState::End() {
    m_ring[(m_oldest + m_unread++) % ringSize]->End();
}

std::optional<std::uint64_t> cQueryState::Samples() {
    for (std::uint64_t samples = 0; m_unread != 0 && m_ring[m_oldest]->Read(samples); --m_unread) {
        m_samples = samples;
        m_oldest = (m_oldest + 1) % ringSize;
    }
    return m_samples;
}

void cQueryState::Release() {
    m_ring = {};
    m_unread = 0;
}

} // namespace dihedral::Internal
