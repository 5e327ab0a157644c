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

    // Good until the keys change. A loop keeps a copy in registers, which its own stores cannot be taken to alter.
    struct sFinder {
        std::uint32_t Find(std::uint64_t key) const {
            for (std::uint32_t slot = Home(key);; slot = (slot + 1) & mask) {
                const std::uint32_t age = slots[slot] - firstSerial;
                if (age >= known)
                    return absent;
                if (keys[age] == key) [[likely]]
                    return firstKnown + age;
            }
        }
        std::uint32_t Home(std::uint64_t key) const {
            return static_cast<std::uint32_t>((key * 0x9E3779B97F4A7C15 >> 32) * (mask + 1) >> 32);
        }

        const std::uint32_t* slots = nullptr;
        const std::uint64_t* keys = nullptr; // from the first that is known
        std::uint32_t mask = 255;
        std::uint32_t firstSerial = 1;
        std::uint32_t firstKnown = 0;
        std::uint32_t known = 0;
    };

    cKeyNumbers() { m_finder.slots = m_slots.data(); }
    cKeyNumbers(const cKeyNumbers&) = delete;
    cKeyNumbers& operator=(const cKeyNumbers&) = delete;

    const sFinder& Finder() const { return m_finder; }

    // Numbering starts again from 0.
    void Clear() {
        Forget();
        m_finder.firstKnown = 0;
        if (m_finder.firstSerial > 0x7FFFFFFF) {
            std::fill(m_slots.begin(), m_slots.end(), 0);
            m_finder.firstSerial = 1;
        }
    }

    // The keys so far are no longer found, but numbering goes on.
    void Forget() {
        m_finder.firstSerial += m_finder.known;
        m_finder.firstKnown += m_finder.known;
        m_finder.known = 0;
    }

    std::uint32_t Add(std::uint64_t key) {
        if (m_finder.known == m_keys.size()) [[unlikely]]
            Grow();
        m_keys[m_finder.known] = key;
        PlaceNext();
        return m_finder.firstKnown + m_finder.known - 1;
    }

private:
    void PlaceNext() {
        std::uint32_t slot = m_finder.Home(m_keys[m_finder.known]);
        while (m_slots[slot] - m_finder.firstSerial < m_finder.known)
            slot = (slot + 1) & m_finder.mask;
        m_slots[slot] = m_finder.firstSerial + m_finder.known++;
    }

    void Grow() {
        // A sparse table keeps collisions, and so mispredicted branches, rare, until its size costs more in the cache.
        std::vector<std::uint32_t> slots(m_slots.size() * 2);
        m_keys.resize(slots.size() / (slots.size() <= 65536 ? 8 : 4));
        m_slots = std::move(slots);
        m_finder.slots = m_slots.data();
        m_finder.keys = m_keys.data();
        m_finder.mask = m_finder.mask * 2 + 1;
        const std::uint32_t count = m_finder.known;
        for (m_finder.known = 0; m_finder.known < count;)
            PlaceNext();
    }

    std::vector<std::uint32_t> m_slots = std::vector<std::uint32_t>(256);
    std::vector<std::uint64_t> m_keys;
    sFinder m_finder;
};

} // namespace dihedral::Internal
