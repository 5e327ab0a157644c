#pragma once

#include <cstddef>
#include <vector>

namespace dihedral {

/// Asks the system, where it can be asked, to map this memory in large pages.
void PreferLargePages(void* memory, std::size_t size);

/// Gives the system back, where it can be, the pages of memory that will not be read again.
void DiscardPages(void* memory, std::size_t size);

/// Frees an array, and its pages too, which the allocator would otherwise keep.
template <typename T>
void FreeLarge(std::vector<T>& values) {
    DiscardPages(values.data(), values.capacity() * sizeof(T));
    values = std::vector<T>();
}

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
    FreeLarge(larger);
}

} // namespace dihedral
