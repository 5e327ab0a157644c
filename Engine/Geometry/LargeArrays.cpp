#include "LargeArrays.h"

#ifdef __linux__
#include <memory>

#include <sys/mman.h>
#endif

namespace dihedral {

void PreferLargePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
    constexpr std::size_t largePage = 2 << 20;
    if (std::align(largePage, largePage, memory, size))
        madvise(memory, size - size % largePage, MADV_HUGEPAGE);
#endif
}

} // namespace dihedral
