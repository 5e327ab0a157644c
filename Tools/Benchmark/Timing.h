#pragma once

#include "Contenders/iContender.h"

#include <functional>
#include <optional>
#include <string>

namespace dihedral::Benchmark {

struct sSchedule {
    double seconds = 3;                    ///< Rounds go on for this long, and there are at least five.
    std::optional<std::uint32_t> rounds{}; ///< An exact number instead.
    std::optional<std::uint32_t> frames{}; ///< Steps in each turn. By default 4 to 256, so that a round takes 0.2 s.
    std::uint32_t warmUpSteps = 4;         ///< Enough to touch all of every ring buffer.
    bool isCpuOnly = false;                ///< The driver draws nothing, so pictures are void.

    /// Whether steps are timed by the processor time of all the process's threads, and not by the wall.
    bool UsesProcessorTime() const;
    /// In seconds on that clock, from no particular start.
    double Now() const;
};

struct sEntrant {
    std::string name{};
    iContender* contender = nullptr; ///< Null for work that leaves nothing for a GPU to finish.
    std::function<cResult()> step{};
    std::function<double()> partSeconds{}; ///< A running total of some part of the steps' time.

    /// The results: medians over the rounds, for one step.
    double milliseconds = 0;
    double partMilliseconds = 0;
    double spread = 0; ///< Of `milliseconds`.
    double partSpread = 0;
};

/// Warms all up, then gives each one turn in every round, starting with another each time. A turn is one untimed step,
/// then the same number of timed steps for all, and the wait for the GPU to finish them.
cResult Race(std::span<sEntrant> entrants, const sSchedule& schedule);

} // namespace dihedral::Benchmark
