#include "cResourceState.h"

#include "NeverDestroyed.h"
#include "cUploadQueue.h"

namespace dihedral::Internal {
namespace {

struct sReloadMutex : std::mutex {};
struct sUploadStatusMutex : std::mutex {};

cResourceState* g_firstOrphan = nullptr;
std::uint32_t g_lastSession = 0;

} // namespace

cResourceState::cResourceState(const sResourceOrigin& origin)
    : m_kind(origin.kind), m_name(origin.name.empty() ? Concat('#', origin.list.NextSerial()) : origin.name) {}

cResult cResourceState::UploadStatus() const {
    const std::lock_guard lock(NeverDestroyed<sUploadStatusMutex>());
    return m_uploadStatus;
}

void cResourceState::FinishUploadsIfOnItsThread() const {
    if (const cResourceList* list = m_list; list != nullptr && list->IsOnItsThread())
        list->Uploads().Finish(*this);
}

void cResourceState::EndUpload(const cResult& result) {
    if (!result) {
        const std::lock_guard lock(NeverDestroyed<sUploadStatusMutex>());
        if (m_uploadStatus)
            m_uploadStatus = result;
    }
    if (m_contents == eContents::Coming)
        m_contents = result ? eContents::Present : eContents::Failed;
    --m_uploads;
    AfterUpload();
}

void cResourceState::Detach() {
    if (cResourceList* list = m_list.exchange(nullptr)) {
        list->Remove(*this);
        Release();
    }
}

void cResourceState::Destroy(cResourceState* state) {
    const std::lock_guard lock(cResourceList::Mutex());
    if (const cResourceList* list = state->m_list; list != nullptr && !list->IsOnItsThread()) {
        state->m_nextOrphan = std::exchange(g_firstOrphan, state);
        return;
    }
    state->Detach();
    delete state;
}

std::mutex& ReloadMutex() {
    return NeverDestroyed<sReloadMutex>();
}

cResult Unusable(const cResourceState* state, std::string_view kind) {
    if (state == nullptr)
        return cResult::Failure(Checks::notInitialized, "the ", kind,
                                " is not initialised, or was cleaned up or moved from");
    if (state->IsAlive())
        return state->UploadStatus();
    return cResult::Failure(Checks::staleResource, state->Label(),
                            " was emptied by Graphics::CleanUp; initialise it again");
}

cResourceList::cResourceList(cUploadQueue& uploads) : m_uploads(uploads), m_session(++g_lastSession) {}

std::recursive_mutex& cResourceList::Mutex() {
    return NeverDestroyed<std::recursive_mutex>();
}

void cResourceList::SetThread(std::uintptr_t thread) {
    const std::lock_guard lock(Mutex());
    m_thread = thread;
}

void cResourceList::Add(cResourceState& state) {
    const std::lock_guard lock(Mutex());
    state.m_list = this;
    state.m_next = std::exchange(m_first, &state);
    if (state.m_next != nullptr)
        state.m_next->m_previous = &state;
}

void cResourceList::Remove(cResourceState& state) {
    (state.m_previous != nullptr ? state.m_previous->m_next : m_first) = state.m_next;
    if (state.m_next != nullptr)
        state.m_next->m_previous = state.m_previous;
}

bool cResourceList::DestroyOrphans(std::size_t most) {
    const std::lock_guard lock(Mutex());
    for (; g_firstOrphan != nullptr && most != 0; --most)
        cResourceState::Destroy(std::exchange(g_firstOrphan, g_firstOrphan->m_nextOrphan));
    return g_firstOrphan != nullptr;
}

void cResourceList::DetachAll() {
    const std::lock_guard lock(Mutex());
    DestroyOrphans();
    while (m_first != nullptr)
        m_first->Detach();
}

} // namespace dihedral::Internal
