#include "cCollector.h"

#include <atomic>

namespace dihedral::Internal {
namespace {

std::atomic<std::uint64_t> g_epoch = 0;
std::atomic<std::uint32_t> g_openDrawLists = 0;

} // namespace

void cCollector::Collect() {
    if (std::exchange(m_isBusy, true))
        return;
    const std::uint64_t epoch = ++g_epoch;
    m_meshes.Collect(epoch);
    m_materials.Collect(epoch);
    m_isBusy = false;
}

void cCollector::CollectIfIdle() {
    if (!m_draws.Exist() && g_openDrawLists.load(std::memory_order_relaxed) == 0)
        Collect();
}

std::uint64_t cCollector::Epoch() {
    return g_epoch;
}

void cCollector::NoteListOpened() {
    ++g_openDrawLists;
}

void cCollector::NoteListClosed() {
    --g_openDrawLists;
}

} // namespace dihedral::Internal
