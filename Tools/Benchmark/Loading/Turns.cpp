#include "Turns.h"

#include "../Median.h"

#include <Dihedral/Engine/Log.h>
#include <Dihedral/Platform/cClock.h>

namespace dihedral::Benchmark {
namespace {

cResult TakeTurns(const std::vector<sTimedJob>& jobs, std::vector<sTiming>& timings) {
    std::vector<std::vector<double>> seconds(jobs.size());
    for (const cClock total; seconds[0].size() < 5 || total.Seconds() < 0.3;) {
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const cClock clock;
            DIHEDRAL_TRY(jobs[i].run());
            seconds[i].push_back(clock.Seconds() / static_cast<double>(jobs[i].units));
            jobs[i].afterwards();
        }
    }
    timings.clear();
    for (std::size_t i = 0; i < jobs.size(); ++i)
        timings.push_back({jobs[i].name, Median(seconds[i])});
    return {};
}

} // namespace

cResult TimeInTurn(const std::vector<sTimedJob>& jobs, std::vector<sTiming>& timings) {
    LogCallback previous = SetLogCallback([](eLogLevel, std::string_view) {});
    cResult result = CatchOutOfMemory([&] { return TakeTurns(jobs, timings); });
    SetLogCallback(std::move(previous));
    return result;
}

} // namespace dihedral::Benchmark
