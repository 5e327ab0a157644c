#pragma once

#include <array>
#include <cstddef>
#include <new>

namespace dihedral::Internal {

// The one T, for what statics may need at any time. It allocates nothing, since its first use may be in a destructor
// with no memory left.
template <typename T>
T& NeverDestroyed() {
    alignas(T) static std::array<std::byte, sizeof(T)> storage;
    static T* const value = new (storage.data()) T;
    return *value;
}

} // namespace dihedral::Internal
