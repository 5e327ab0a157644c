#pragma once

#include <cstddef>
#include <vector>

namespace dihedral {

/// Asks the system, where it can be asked, to map this memory in large pages.
void PreferLargePages(void* memory, std::size_t size);

/// `reserve`, for arrays so large that mapping them page by page would take longer than filling them.
template <typename T>
void ReserveLarge(std::vector<T>& values, std::size_t capacity) {
    if (capacity <= values.capacity())
        return;
    std::vector<T> larger;
    larger.reserve(capacity);
    PreferLargePages(larger.data(), capacity * sizeof(T));
    larger.assign(values.begin(), values.end());
    values.swap(larger);
}

} // namespace dihedral
