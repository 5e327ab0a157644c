#pragma once

#include <Dihedral/Engine/cResult.h>

#include <functional>

namespace dihedral {

/// Calls `work` once on each of up to `threads` threads, of which number 0 is the caller's. Returns a failure if
/// any does, running out of memory included.
cResult RunOnThreads(unsigned threads, const std::function<cResult(unsigned thread)>& work);

/// Runs each job from 0 up to `count` on one of `threads` threads, or with 0, of as many as the processor has. Returns
/// the failure of the earliest job that has one, after which later jobs may not run.
cResult RunJobs(std::size_t count, unsigned threads, const std::function<cResult(std::size_t job)>& job);

/// Items pass through three stages, each in one of `slots` places that the caller keeps.
struct sPipeline {
    unsigned threads = 1;
    std::size_t slots = 1;
    std::function<cResult(std::size_t slot, bool& isLast)> read; ///< One at a time, in order.
    std::function<void(std::size_t slot)> process;               ///< Several at once.
    std::function<cResult(std::size_t slot)> commit;             ///< One at a time, in order.
    std::function<void()> afterCallersItem;
};

/// Stops at the failure of the earliest item, so the result does not depend on the threads.
cResult RunPipeline(const sPipeline& pipeline);

} // namespace dihedral
