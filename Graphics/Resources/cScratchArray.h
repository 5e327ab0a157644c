#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace dihedral::Internal {

// A vector for plain values that are about to be overwritten: it never initialises them, and starts on a cache line.
template <typename T>
class cScratchArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    T* data() const { return m_values.get(); }
    std::size_t size() const { return m_size; }
    std::size_t Capacity() const { return m_capacity; }
    T& operator[](std::size_t index) const { return m_values.get()[index]; }

    void Reserve(std::size_t capacity, std::size_t valuesToKeep) {
        if (capacity <= m_capacity)
            return;
        constexpr std::size_t most = (~std::size_t{0} >> 1) / sizeof(T);
        if (capacity > most)
            throw std::bad_alloc();
        capacity = std::clamp(m_capacity + m_capacity / 2, capacity, most);
        std::unique_ptr<T, sFree> values(static_cast<T*>(::operator new(capacity * sizeof(T), cacheLine)));
        if (valuesToKeep != 0)
            std::memcpy(values.get(), m_values.get(), valuesToKeep * sizeof(T));
        m_values = std::move(values);
        m_capacity = capacity;
    }

    // Returns the first of `count` new values.
    T* Extend(std::size_t count) {
        Reserve(m_size + count, m_size);
        m_size += count;
        return data() + (m_size - count);
    }

    void Clear() { m_size = 0; }

private:
    static constexpr std::align_val_t cacheLine{64};
    struct sFree {
        void operator()(T* values) const { ::operator delete(values, cacheLine); }
    };

    std::unique_ptr<T, sFree> m_values;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

} // namespace dihedral::Internal
