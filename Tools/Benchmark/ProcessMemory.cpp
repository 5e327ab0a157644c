#include "ProcessMemory.h"

#ifdef _WIN32
#include <windows.h>

#include <psapi.h>
#else
#include <unistd.h>

#include <fstream>
#endif

namespace dihedral::Benchmark {

cResult ReadProcessBytes(std::uint64_t& bytes) {
#ifdef _WIN32
    PROCESS_MEMORY_COUNTERS counters{};
    const bool isKnown = K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters) != 0;
    bytes = counters.WorkingSetSize;
#else
    std::uint64_t mappedPages = 0;
    std::uint64_t residentPages = 0;
    const bool isKnown = (std::ifstream("/proc/self/statm") >> mappedPages >> residentPages).good();
    bytes = residentPages * sysconf(_SC_PAGESIZE);
#endif
    return isKnown ? cResult{}
                   : cResult::Failure(eResult::Unsupported, "the system does not tell the process's memory");
}

} // namespace dihedral::Benchmark
