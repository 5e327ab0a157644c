#pragma once

#include "cPagedArray.h"

#include <cstdint>
#include <vector>

namespace dihedral::Internal {

// Values that recorded draws refer to by number. A value that loses its last reference stays as it is until Collect,
// so a draw sees it as it was when recorded, and recording counts no references.
template <typename T>
class cSlotTable {
public:
    T& operator[](std::uint32_t slot) { return m_values[slot]; }
    const T& operator[](std::uint32_t slot) const { return m_values[slot]; }
    std::size_t Size() const { return m_values.size(); }

    // The slot has one reference, and whatever Collect left of its last value.
    std::uint32_t Acquire() {
        if (m_free.empty()) {
            // Reserving here is what lets Release and Collect run in destructors.
            if (m_values.size() == m_reserved) {
                const std::size_t reserved = m_reserved * 2 + 64;
                m_references.reserve(reserved);
                m_free.reserve(reserved);
                m_released.reserve(reserved);
                m_claimed.reserve(reserved);
                m_reserved = reserved;
            }
            m_values.GrowTo(m_values.size() + 1);
            m_free.push_back(static_cast<std::uint32_t>(m_values.size() - 1));
            m_references.emplace_back();
        }
        const std::uint32_t slot = m_free.back();
        m_free.pop_back();
        m_references[slot] = 1;
        return slot;
    }

    void AddReference(std::uint32_t slot) { ++m_references[slot]; }
    void Release(std::uint32_t slot) {
        if (--m_references[slot] == 0)
            m_released.push_back(slot);
    }
    // Counts a use that has no reference of its own, also of a slot that is waiting for Collect.
    void Pin(std::uint32_t slot) {
        if (m_references[slot]++ == 0)
            std::erase(m_released, slot);
    }

    // Frees the released slots, but sets those aside that `isClaimed`. `empty` lets go of what a value holds, and may
    // release further slots.
    template <typename IsClaimed, typename Empty>
    void Collect(IsClaimed isClaimed, Empty empty) {
        while (!m_released.empty()) {
            const std::uint32_t slot = m_released.back();
            m_released.pop_back();
            if (isClaimed(slot)) {
                AddReference(slot);
                m_claimed.push_back(slot);
            } else {
                m_free.push_back(slot);
                empty(m_values[slot]);
            }
        }
    }

    bool HasClaimed() const { return !m_claimed.empty(); }
    // Makes the next Collect ask again about the slots that were set aside.
    void ReleaseClaimed() {
        for (const std::uint32_t slot : m_claimed)
            Release(slot);
        m_claimed.clear();
    }

private:
    cPagedArray<T> m_values;
    std::vector<std::uint32_t> m_references;
    std::vector<std::uint32_t> m_free;
    std::vector<std::uint32_t> m_released;
    std::vector<std::uint32_t> m_claimed; // each holds a reference
    std::size_t m_reserved = 0;
};

} // namespace dihedral::Internal
