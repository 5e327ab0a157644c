#pragma once

#include <cstdint>

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace dihedral::Internal {

// Tells threads apart in one instruction, which every Draw can afford: MinGW's thread_local and std::this_thread both
// call into its thread library. The value is the address of the thread's own control block, which a later
// thread may get again.
inline std::uintptr_t CurrentThread() {
#if defined(_MSC_VER) && defined(_WIN64)
    return __readgsqword(0x30);
#elif defined(_MSC_VER)
    return __readfsdword(0x18);
#elif defined(_WIN32)
    std::uintptr_t block = 0;
#ifdef _WIN64
    asm("movq %%gs:0x30, %0" : "=r"(block));
#else
    asm("movl %%fs:0x18, %0" : "=r"(block));
#endif
    return block;
#else
    return reinterpret_cast<std::uintptr_t>(__builtin_thread_pointer());
#endif
}

} // namespace dihedral::Internal
