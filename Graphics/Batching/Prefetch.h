#pragma once

#include <cstddef>

#include <xmmintrin.h>

namespace dihedral::Internal {

// Asks for all of an object's cache lines at once, so that the waits for them overlap.
template <typename T>
void Prefetch(const T* object, std::size_t bytes = sizeof(T)) {
    for (std::size_t offset = 0; offset < bytes; offset += 64)
        _mm_prefetch(reinterpret_cast<const char*>(object) + offset, _MM_HINT_T0);
}

} // namespace dihedral::Internal
