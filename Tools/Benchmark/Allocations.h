#pragma once

#include <cstddef>

namespace dihedral::Benchmark {

/// The whole process's use of operator new, which includes that of a driver written in C++.
struct sHeapUse {
    std::size_t allocations = 0; ///< Since the start.
    std::size_t liveBytes = 0;
};

sHeapUse HeapUse();

} // namespace dihedral::Benchmark
