#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace dihedral::Internal {

// An array that grows by a page at a time. Its values never move, so growing takes no longer when it is large.
template <typename T>
class cPagedArray {
public:
    std::size_t size() const { return m_size; }
    T& operator[](std::size_t index) { return (*m_pages[index / pageSize])[index % pageSize]; }
    const T& operator[](std::size_t index) const { return (*m_pages[index / pageSize])[index % pageSize]; }

    // New values are default ones. It never shrinks.
    void GrowTo(std::size_t size) {
        while (m_pages.size() * pageSize < size)
            m_pages.push_back(std::make_unique<std::array<T, pageSize>>());
        m_size = size > m_size ? size : m_size;
    }

private:
    static constexpr std::size_t pageSize = 128;

    std::vector<std::unique_ptr<std::array<T, pageSize>>> m_pages;
    std::size_t m_size = 0;
};

} // namespace dihedral::Internal
