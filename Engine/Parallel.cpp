#include "Parallel.h"

#include <algorithm>
#include <atomic>
#include <system_error>
#include <thread>
#include <vector>

namespace dihedral {

cResult RunOnThreads(unsigned threads, const std::function<cResult(unsigned thread)>& work) {
    std::vector<cResult> results(threads);
    const auto run = [&](unsigned thread) { results[thread] = CatchOutOfMemory([&] { return work(thread); }); };
    {
        std::vector<std::jthread> others;
        try {
            for (unsigned thread = 1; thread < threads; ++thread)
                others.emplace_back(run, thread);
        } catch (const std::system_error&) {
            // The threads that did start share the work.
        }
        run(0);
    }
    for (cResult& result : results)
        if (!result)
            return std::move(result);
    return {};
}

cResult RunJobs(std::size_t count, unsigned threads, const std::function<cResult(std::size_t job)>& job) {
    std::vector<cResult> results(count);
    std::atomic<std::size_t> next = 0;
    const std::size_t wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
    DIHEDRAL_TRY(RunOnThreads(static_cast<unsigned>(std::max<std::size_t>(std::min(wanted, count), 1)), [&](unsigned) {
        for (std::size_t mine = 0; (mine = next++) < count;)
            if (!(results[mine] = job(mine)))
                next = count;
        return cResult{};
    }));
    for (const cResult& result : results)
        DIHEDRAL_TRY(result);
    return {};
}

} // namespace dihedral
