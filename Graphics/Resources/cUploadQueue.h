#pragma once

#include "cResourceState.h"

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <optional>
#include <set>

namespace dihedral::Internal {

// What other threads have made ready, waiting for the frame's thread to give it to the device. Each upload goes in
// short steps, so a frame can stop when its time is up. Those of one resource keep their order.
class cUploadQueue {
public:
    enum class eRole : std::uint8_t { Creates, Changes };
    // Does one step on the frame's thread, and returns nothing while there are more.
    using Step = std::function<std::optional<cResult>()>;

    // `explain` gives the real cause of a failure, which may be that the device is lost.
    explicit cUploadQueue(std::function<cResult(cResult)> explain) : m_explain(std::move(explain)) {}

    // For other threads. The step runs only while the resource lives, and `bytes` is the memory that it holds.
    cResult Add(const std::shared_ptr<cResourceState>& resource, eRole role, std::size_t bytes, Step step);
    // The same for work that belongs to no resource.
    cResult Add(Step step) { return Add(nullptr, eRole::Changes, 0, std::move(step)); }
    // It waits for as long as frames keep coming.
    cResult Await(const cResourceState& resource);
    std::uint64_t WaitingBytes() const;

    // For the frame's thread. A frame takes at least one step, and also destroys what other threads have let go of.
    void RunForFrame();
    void SetBudget(double seconds) { m_budget = std::chrono::duration<double>(seconds); }
    void Finish(const cResourceState& resource);
    void FinishAll();
    // Fails every upload with `reason`, also those that come later.
    void Refuse(const cResult& reason);

private:
    using Clock = std::chrono::steady_clock;
    using Lock = std::unique_lock<std::mutex>;

    struct sUpload {
        const cResourceState* address = nullptr;
        std::weak_ptr<cResourceState> resource;
        std::size_t bytes = 0;
        Step step;
    };
    using Uploads = std::map<std::uint64_t, sUpload>; // by the order in which they came

    // False if no frame has come for `patience`.
    template <typename IsDone>
    bool WaitWhileFramesCome(Lock& lock, Clock::time_point since, Clock::duration patience, IsDone isDone);
    // It lets go of the lock meanwhile.
    void TakeStep(Lock& lock, Uploads::iterator place);

    const std::function<cResult(cResult)> m_explain;
    std::chrono::duration<double> m_budget = std::chrono::milliseconds(1);

    mutable std::mutex m_mutex;
    std::condition_variable m_progress;
    Uploads m_uploads;
    std::set<std::pair<const cResourceState*, std::uint64_t>> m_byResource;
    std::uint64_t m_nextNumber = 0;
    std::optional<std::uint64_t> m_running;
    std::uint64_t m_bytes = 0;
    Clock::time_point m_lastProgress{};
    cResult m_refusal;
};

} // namespace dihedral::Internal
