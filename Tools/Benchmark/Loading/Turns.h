#pragma once

#include <Dihedral/Engine/cResult.h>

#include <functional>
#include <vector>

namespace dihedral::Benchmark {

struct sTimedJob {
    const char* name;
    std::function<cResult()> run;
    std::size_t units = 1;                    ///< The time is for one of these.
    std::function<void()> afterwards = [] {}; ///< Follows each run, and is not timed.
};

struct sTiming {
    const char* name;
    double seconds; ///< The median of several runs, which take turns with those of the others.
};

/// Gives a timing for each job. What the jobs log is dropped, so run each once before, which also warms the file cache.
cResult TimeInTurn(const std::vector<sTimedJob>& jobs, std::vector<sTiming>& timings);

} // namespace dihedral::Benchmark
