#include "cResourceState.h"

#include "NeverDestroyed.h"

#include <Dihedral/Graphics/cResource.h>

#include <mutex>

namespace dihedral::Internal {
namespace {

// Guards the orphans, each list's thread, and each resource's link to its device against other threads' reads.
std::recursive_mutex& OrphanMutex() {
    return NeverDestroyed<std::recursive_mutex>();
}

cResourceState* g_firstOrphan = nullptr;
std::uint32_t g_lastSession = 0;

} // namespace

cResourceState::cResourceState(const sResourceOrigin& origin)
    : m_list(&origin.list), m_kind(origin.kind),
      m_name(origin.name.empty() ? Concat('#', origin.list.NextSerial()) : origin.name) {
    m_list->Add(*this);
}

void cResourceState::Detach() {
    if (cResourceList* list = std::exchange(m_list, nullptr)) {
        list->Remove(*this);
        Release();
    }
}

void cResourceState::Destroy(cResourceState* state) {
    const std::lock_guard lock(OrphanMutex());
    if (state->IsAlive() && !state->m_list->IsOnItsThread()) {
        state->m_nextOrphan = std::exchange(g_firstOrphan, state);
        return;
    }
    state->Detach();
    delete state;
}

cResult Unusable(const cResourceState* state, std::string_view kind) {
    if (state == nullptr)
        return cResult::Failure(Checks::notInitialized, "the ", kind,
                                " is not initialised, or was cleaned up or moved from");
    return cResult::Failure(Checks::staleResource, state->Label(),
                            " was emptied by Graphics::CleanUp; initialise it again");
}

cResourceList::cResourceList() : m_session(++g_lastSession) {}

void cResourceList::SetThread(std::uintptr_t thread) {
    const std::lock_guard lock(OrphanMutex());
    m_thread = thread;
}

void cResourceList::Add(cResourceState& state) {
    state.m_next = std::exchange(m_first, &state);
    if (state.m_next != nullptr)
        state.m_next->m_previous = &state;
}

void cResourceList::Remove(cResourceState& state) {
    (state.m_previous != nullptr ? state.m_previous->m_next : m_first) = state.m_next;
    if (state.m_next != nullptr)
        state.m_next->m_previous = state.m_previous;
}

void cResourceList::DestroyOrphans() {
    const std::lock_guard lock(OrphanMutex());
    while (g_firstOrphan != nullptr)
        cResourceState::Destroy(std::exchange(g_firstOrphan, g_firstOrphan->m_nextOrphan));
}

void cResourceList::DetachAll() {
    const std::lock_guard lock(OrphanMutex());
    DestroyOrphans();
    while (m_first != nullptr)
        m_first->Detach();
}

} // namespace dihedral::Internal

namespace dihedral {

bool cResource::IsInitialized() const {
    return m_state && m_state->IsAlive();
}

std::string_view cResource::Name() const {
    return m_state ? std::string_view(m_state->Name()) : std::string_view();
}

} // namespace dihedral
