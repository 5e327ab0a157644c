#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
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

    // The slot has one reference, and whatever Collect left of its last value. This may move the other values.
    std::uint32_t Acquire() {
        if (m_free.empty()) {
            if (m_values.size() == m_reserved)
                Reserve(m_reserved * 2 + 64);
            m_free.push_back(static_cast<std::uint32_t>(m_values.size()));
            m_values.emplace_back();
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

    // Gives up the free slots after the last one in use, and what the other free ones keep for their next values.
    void Shrink() {
        std::sort(m_free.begin(), m_free.end());
        cSlotTable smaller;
        std::size_t size = m_values.size();
        auto lastFree = m_free.rbegin();
        for (; lastFree != m_free.rend() && *lastFree == size - 1; ++lastFree)
            --size;
        smaller.Reserve(size);
        // The lowest are used first.
        smaller.m_free.assign(lastFree, m_free.rend());
        smaller.m_references.assign(m_references.data(), m_references.data() + size);
        smaller.m_released = m_released;
        smaller.m_claimed = m_claimed;
        std::move(m_values.data(), m_values.data() + size, std::back_inserter(smaller.m_values));
        for (const std::uint32_t slot : smaller.m_free)
            smaller.m_values[slot] = {};
        *this = std::move(smaller);
    }

    bool HasClaimed() const { return !m_claimed.empty(); }
    // Makes the next Collect ask again about the slots that were set aside.
    void ReleaseClaimed() {
        for (const std::uint32_t slot : m_claimed)
            Release(slot);
        m_claimed.clear();
    }

private:
    // This is what lets Release and Collect run in destructors.
    void Reserve(std::size_t slots) {
        m_values.reserve(slots);
        m_references.reserve(slots);
        m_free.reserve(slots);
        m_released.reserve(slots);
        m_claimed.reserve(slots);
        m_reserved = slots;
    }

    std::vector<T> m_values;
    std::vector<std::uint32_t> m_references;
    std::vector<std::uint32_t> m_free;
    std::vector<std::uint32_t> m_released;
    std::vector<std::uint32_t> m_claimed; // each holds a reference
    std::size_t m_reserved = 0;
};

} // namespace dihedral::Internal
