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

} // namespace dihedral
