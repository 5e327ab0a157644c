#include "sPipeline.h"

#include "../Parallel.h"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

namespace dihedral {
namespace {

class cPipelineRun {
public:
    explicit cPipelineRun(const sPipeline& pipeline) : m_pipeline(pipeline), m_outcomes(pipeline.slots) {}

    cResult Work(unsigned thread) {
        for (;;) {
            std::unique_lock reading(m_readMutex);
            const std::optional<std::size_t> slot = WaitForSlot();
            if (!slot)
                return {};
            cResult outcome = CatchOutOfMemory([&] { return m_pipeline.read(*slot, m_isAllRead); });
            m_isAllRead |= !outcome;
            reading.unlock();
            if (outcome)
                outcome = CatchOutOfMemory([&] { m_pipeline.process(*slot); });
            DIHEDRAL_TRY(Finish(*slot, std::move(outcome)));
            if (thread == 0)
                m_pipeline.afterCallersItem();
        }
    }

private:
    std::optional<std::size_t> WaitForSlot() {
        if (m_isAllRead)
            return std::nullopt;
        std::unique_lock lock(m_mutex);
        m_slotFreed.wait(lock, [&] { return m_hasFailed || m_read - m_committed < m_pipeline.slots; });
        return m_hasFailed ? std::nullopt : std::optional(m_read++ % m_pipeline.slots);
    }

    // Nobody waits for a turn: the thread that finds the next item ready commits it.
    cResult Finish(std::size_t finished, cResult outcome) {
        std::unique_lock lock(m_mutex);
        m_outcomes[finished] = std::move(outcome);
        while (!m_hasFailed) {
            const std::size_t slot = m_committed % m_pipeline.slots;
            std::optional<cResult> next = std::exchange(m_outcomes[slot], std::nullopt);
            if (!next)
                break;
            lock.unlock();
            cResult result = *next ? CatchOutOfMemory([&] { return m_pipeline.commit(slot); }) : std::move(*next);
            lock.lock();
            ++m_committed;
            m_hasFailed = !result;
            m_slotFreed.notify_one();
            if (!result)
                return result;
        }
        return {};
    }

    const sPipeline& m_pipeline;
    std::mutex m_readMutex;
    bool m_isAllRead = false;
    std::mutex m_mutex; ///< Guards all below.
    std::condition_variable m_slotFreed;
    std::vector<std::optional<cResult>> m_outcomes;
    std::size_t m_read = 0;
    std::size_t m_committed = 0;
    bool m_hasFailed = false;
};

} // namespace

cResult RunPipeline(const sPipeline& pipeline) {
    cPipelineRun run(pipeline);
    return RunOnThreads(pipeline.threads, [&](unsigned thread) { return run.Work(thread); });
}

} // namespace dihedral
