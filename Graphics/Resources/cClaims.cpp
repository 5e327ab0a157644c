#include "cClaims.h"

#include "NeverDestroyed.h"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace dihedral::Internal {
namespace {

// It belongs to the process, since lists are recorded on any thread and may outlive the device.
struct sOpenClaims {
    std::mutex mutex;
    std::atomic<cClaims*> first = nullptr;
    std::atomic<std::uint32_t> closings = 0;
};

} // namespace

void cClaims::Open(std::uint32_t session) {
    auto& open = NeverDestroyed<sOpenClaims>();
    const std::lock_guard lock(open.mutex);
    m_session = session;
    m_previous = nullptr;
    m_next = open.first.exchange(this);
    if (m_next != nullptr)
        m_next->m_previous = this;
}

void cClaims::Close() {
    if (m_session == 0)
        return;
    auto& open = NeverDestroyed<sOpenClaims>();
    const std::lock_guard lock(open.mutex);
    if (m_previous != nullptr)
        m_previous->m_next = m_next;
    else
        open.first = m_next;
    if (m_next != nullptr)
        m_next->m_previous = m_previous;
    ++open.closings;

    m_session = 0;
    if (m_stamp == eStamp::Last) {
        for (sMarks* marks : {&m_ranges, &m_materials})
            std::fill(marks->stamps.begin(), marks->stamps.end(), eStamp::None);
        m_stamp = eStamp::None;
    }
    m_stamp = static_cast<eStamp>(static_cast<int>(m_stamp) + 1);
}

void cClaims::Claim(eKind kind, std::uint32_t slot) {
    if (TryClaim(kind, slot))
        return;
    constexpr std::uint32_t spareSlots = 1024;
    sMarks& marks = kind == eKind::Range ? m_ranges : m_materials;
    const std::lock_guard lock(NeverDestroyed<sOpenClaims>().mutex);
    marks.stamps.resize(std::size_t{slot} + slot / 2 + spareSlots);
    marks.count = static_cast<std::uint32_t>(marks.stamps.size());
    marks.stamps[slot] = m_stamp;
}

bool cClaims::IsClaimed(std::uint32_t session, eKind kind, std::uint32_t slot) {
    auto& open = NeverDestroyed<sOpenClaims>();
    if (open.first == nullptr)
        return false;
    const std::lock_guard lock(open.mutex);
    for (const cClaims* claims = open.first; claims != nullptr; claims = claims->m_next) {
        const sMarks& marks = kind == eKind::Range ? claims->m_ranges : claims->m_materials;
        if (claims->m_session == session && slot < marks.count && marks.stamps[slot] == claims->m_stamp)
            return true;
    }
    return false;
}

std::uint32_t cClaims::Closings() {
    return NeverDestroyed<sOpenClaims>().closings;
}

} // namespace dihedral::Internal
