#include "cUploadQueue.h"

#include "cUndo.h"

#include <Dihedral/Engine/Log.h>

namespace dihedral::Internal {
namespace {

// Threads that outrun the frames are held back, or memory would grow without end. That stops when frames do, since the
// frame's thread may be waiting for those threads.
constexpr std::uint64_t mostWaitingBytes = 64 << 20;
constexpr std::chrono::milliseconds patienceWhenFull{250};
constexpr std::size_t leastBytesOfUpload = 1 << 10;
constexpr std::size_t orphansInStep = 32;
constexpr std::chrono::seconds patienceForUploads{10};

} // namespace

template <typename IsDone>
bool cUploadQueue::WaitWhileFramesCome(Lock& lock, Clock::time_point since, Clock::duration patience, IsDone isDone) {
    while (!isDone()) {
        const Clock::time_point end = std::max(since, m_lastProgress) + patience;
        if (Clock::now() >= end)
            return false;
        m_progress.wait_until(lock, end);
    }
    return true;
}

cResult cUploadQueue::Add(const std::shared_ptr<cResourceState>& resource, eRole role, std::size_t bytes, Step step) {
    Lock lock(m_mutex);
    WaitWhileFramesCome(lock, {}, patienceWhenFull, [&] { return m_bytes < mostWaitingBytes || !m_refusal; });
    DIHEDRAL_TRY(m_refusal);
    bytes = std::max(bytes, leastBytesOfUpload);
    const auto entry = m_byResource.emplace(resource.get(), m_nextNumber).first;
    cUndo erase([&] { m_byResource.erase(entry); });
    m_uploads.emplace_hint(m_uploads.end(), m_nextNumber++, sUpload{resource.get(), resource, bytes, std::move(step)});
    erase.Cancel();
    m_bytes += bytes;
    if (resource) {
        ++resource->m_uploads;
        if (role == eRole::Creates)
            resource->m_contents = cResourceState::eContents::Coming;
    }
    return {};
}

cResult cUploadQueue::Await(const cResourceState& resource) {
    Lock lock(m_mutex);
    if (WaitWhileFramesCome(lock, Clock::now(), patienceForUploads, [&] { return !resource.HasUploads(); }))
        return {};
    return cResult::Failure(
        Checks::noFrame, "this needs the frame's thread, which has called neither RenderFrame nor FinishUploads for ",
        patienceForUploads.count(), " seconds");
}

std::uint64_t cUploadQueue::WaitingBytes() const {
    const Lock lock(m_mutex);
    return m_bytes;
}

void cUploadQueue::TakeStep(Lock& lock, Uploads::iterator place) {
    sUpload& upload = place->second;
    const std::optional<std::uint64_t> outer = std::exchange(m_running, place->first);
    std::optional<cResult> result;
    if (!m_refusal)
        result = m_refusal;
    lock.unlock();

    std::shared_ptr<cResourceState> resource = upload.resource.lock();
    if (upload.address != nullptr && !(resource && resource->IsUsable())) {
        result.emplace();
    } else if (!result) {
        if (cResult thrown = CatchOutOfMemory([&] { result = upload.step(); }); !thrown)
            result = std::move(thrown);
        if (result && !*result) {
            UnlessOutOfMemory([&] { result = m_explain(*result); });
            // The game need not ask a resource for its status, and RenderFrame reports a lost device.
            if (result->Code() != eResult::DeviceLost)
                Log(eLogLevel::Error, result->Message());
        }
    }
    if (result) {
        upload.step = {};
        if (resource)
            resource->EndUpload(*result);
    }
    resource.reset();

    lock.lock();
    m_running = outer;
    if (!result)
        return;
    m_bytes -= upload.bytes;
    m_byResource.erase({upload.address, place->first});
    m_uploads.erase(place);
}

// What other threads have let go of comes first, since it frees the memory that the uploads need.
void cUploadQueue::RunForFrame() {
    const Clock::time_point start = Clock::now();
    const auto hasTime = [&] { return Clock::now() - start < m_budget; };
    while (cResourceList::DestroyOrphans(orphansInStep) && hasTime()) {
    }
    Lock lock(m_mutex);
    m_lastProgress = start;
    while (!m_uploads.empty()) {
        TakeStep(lock, m_uploads.begin());
        if (!hasTime())
            break;
    }
    m_progress.notify_all();
}

// A step that names another resource needs only what came before it.
void cUploadQueue::Finish(const cResourceState& resource) {
    Lock lock(m_mutex);
    const std::uint64_t end = m_running.value_or(m_nextNumber);
    for (;;) {
        const auto next = m_byResource.lower_bound({&resource, 0});
        if (next == m_byResource.end() || next->first != &resource || next->second >= end)
            break;
        TakeStep(lock, m_uploads.find(next->second));
    }
    m_progress.notify_all();
}

void cUploadQueue::FinishAll() {
    Lock lock(m_mutex);
    for (const std::uint64_t end = m_running.value_or(m_nextNumber);
         !m_uploads.empty() && m_uploads.begin()->first < end;)
        TakeStep(lock, m_uploads.begin());
    m_lastProgress = Clock::now();
    m_progress.notify_all();
}

void cUploadQueue::Refuse(const cResult& reason) {
    if (const Lock lock(m_mutex); m_refusal)
        m_refusal = reason;
    FinishAll();
}

} // namespace dihedral::Internal
