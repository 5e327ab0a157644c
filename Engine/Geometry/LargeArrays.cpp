#include "LargeArrays.h"

#ifdef __linux__
#include <memory>

#include <sys/mman.h>
#endif

namespace dihedral {

#ifdef __linux__

namespace {

void AdviseWholePages(void* memory, std::size_t size, int advice) {
    constexpr std::size_t largePage = 2 << 20;
    if (std::align(largePage, largePage, memory, size))
        madvise(memory, size - size % largePage, advice);
}

} // namespace

void PreferLargePages(void* memory, std::size_t size) {
    AdviseWholePages(memory, size, MADV_HUGEPAGE);
}

void DiscardPages(void* memory, std::size_t size) {
    AdviseWholePages(memory, size, MADV_DONTNEED);
}

#else

void PreferLargePages(void*, std::size_t) {}

void DiscardPages(void*, std::size_t) {}

#endif

} // namespace dihedral
