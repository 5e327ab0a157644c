#include "Timing.h"

#include "Median.h"

#include <Dihedral/Platform/cClock.h>

#include <algorithm>
#include <ctime>

namespace dihedral::Benchmark {
namespace {

constexpr std::uint32_t fewestRounds = 5;
constexpr double roundSeconds = 0.2;

struct sSamples {
    std::vector<double> whole;
    std::vector<double> part;
};

cResult RunSteps(const sEntrant& entrant, std::uint32_t steps) {
    for (std::uint32_t i = 0; i < steps; ++i)
        DIHEDRAL_TRY(entrant.step());
    return entrant.contender != nullptr ? entrant.contender->WaitForGpu() : cResult{};
}

cResult TakeTurn(const sEntrant& entrant, const sSchedule& schedule, std::uint32_t untimedSteps, std::uint32_t steps,
                 sSamples& samples) {
    const auto partSeconds = [&] { return entrant.partSeconds ? entrant.partSeconds() : 0; };
    if (entrant.contender != nullptr)
        entrant.contender->Activate();
    DIHEDRAL_TRY(RunSteps(entrant, untimedSteps).Within(entrant.name));
    const double partBefore = partSeconds();
    const double start = schedule.Now();
    DIHEDRAL_TRY(RunSteps(entrant, steps).Within(entrant.name));
    samples.whole.push_back((schedule.Now() - start) / steps);
    samples.part.push_back((partSeconds() - partBefore) / steps);
    return {};
}

} // namespace

// Windows counts processor time in ticks of about 16 ms, which is longer than many turns.
bool sSchedule::UsesProcessorTime() const {
#ifdef _WIN32
    return false;
#else
    return isCpuOnly;
#endif
}

double sSchedule::Now() const {
    static const cClock wall;
    return UsesProcessorTime() ? static_cast<double>(std::clock()) / CLOCKS_PER_SEC : wall.Seconds();
}

cResult Race(std::span<sEntrant> entrants, const sSchedule& schedule) {
    sSamples warmUp;
    double stepSeconds = 0;
    for (const sEntrant& entrant : entrants) {
        DIHEDRAL_TRY(TakeTurn(entrant, schedule, schedule.warmUpSteps, 1, warmUp));
        stepSeconds += warmUp.whole.back();
    }
    const std::uint32_t steps =
        schedule.frames.value_or(static_cast<std::uint32_t>(std::clamp(roundSeconds / stepSeconds, 4.0, 256.0)));

    std::vector<sSamples> samples(entrants.size());
    const cClock clock;
    for (std::uint32_t round = 0;
         schedule.rounds ? round < *schedule.rounds : round < fewestRounds || clock.Seconds() < schedule.seconds;
         ++round) {
        for (std::size_t turn = 0; turn < entrants.size(); ++turn) {
            const std::size_t i = (round + turn) % entrants.size();
            DIHEDRAL_TRY(TakeTurn(entrants[i], schedule, 1, steps, samples[i]));
        }
    }
    for (std::size_t i = 0; i < entrants.size(); ++i) {
        entrants[i].milliseconds = 1000 * Median(samples[i].whole);
        entrants[i].partMilliseconds = 1000 * Median(samples[i].part);
        entrants[i].spread = Spread(samples[i].whole);
        entrants[i].partSpread = Spread(samples[i].part);
    }
    return {};
}

} // namespace dihedral::Benchmark
