#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace dihedral::Internal {

// Numbers keys in the order in which they first appear. Forgetting them takes constant time: a slot of the hash table
// holds a serial number, and counts as empty if that is older than the last Forget.
class cKeyNumbers {
public:
    static constexpr std::uint32_t absent = 0xFFFFFFFF;

    // Numbering starts again from 0.
    void Clear() {
        Forget();
        m_keys.clear();
        m_firstKnown = 0;
        if (m_firstSerial > 0x7FFFFFFF) {
            std::fill(m_slots.begin(), m_slots.end(), 0);
            m_firstSerial = 1;
        }
    }

    // Find no longer finds the keys so far, but numbering goes on.
    void Forget() {
        m_firstSerial += m_known;
        m_firstKnown += m_known;
        m_known = 0;
    }

    std::uint32_t Find(std::uint64_t key) const {
        for (std::uint32_t slot = Home(key);; slot = (slot + 1) & m_mask) {
            const std::uint32_t age = m_slots[slot] - m_firstSerial;
            if (age >= m_known)
                return absent;
            if (m_keys[m_firstKnown + age] == key)
                return m_firstKnown + age;
        }
    }

    std::uint32_t Add(std::uint64_t key) {
        // A sparse table keeps collisions, and so mispredicted branches, rare.
        if (m_known >= m_mask / 8)
            Grow();
        m_keys.push_back(key);
        PlaceNext();
        return static_cast<std::uint32_t>(m_keys.size() - 1);
    }

private:
    std::uint32_t Home(std::uint64_t key) const {
        return static_cast<std::uint32_t>(key * 0x9E3779B97F4A7C15 >> 32) >> m_shift;
    }

    void PlaceNext() {
        std::uint32_t slot = Home(m_keys[m_firstKnown + m_known]);
        while (m_slots[slot] - m_firstSerial < m_known)
            slot = (slot + 1) & m_mask;
        m_slots[slot] = m_firstSerial + m_known++;
    }

    void Grow() {
        m_slots = std::vector<std::uint32_t>(m_slots.size() * 2);
        m_mask = m_mask * 2 + 1;
        --m_shift;
        for (m_known = 0; m_firstKnown + m_known < m_keys.size();)
            PlaceNext();
    }

    std::vector<std::uint32_t> m_slots = std::vector<std::uint32_t>(256);
    std::uint32_t m_mask = 255;
    std::uint32_t m_shift = 24;
    std::vector<std::uint64_t> m_keys;
    std::uint32_t m_firstSerial = 1;
    std::uint32_t m_firstKnown = 0;
    std::uint32_t m_known = 0;
};

} // namespace dihedral::Internal
