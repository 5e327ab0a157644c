#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace dihedral::Internal {

// A stable sort of numbers by 64-bit keys, in linear time. It keeps its memory.
class cRadixSorter {
public:
    template <typename KeyOf>
    void Sort(std::vector<std::uint32_t>& items, KeyOf keyOf) {
        m_entries.resize(items.size());
        m_spare.resize(items.size());
        std::uint64_t differingBits = 0;
        bool isSorted = true;
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::uint64_t key = keyOf(items[i]);
            m_entries[i] = {key, items[i]};
            differingBits |= key ^ m_entries[0].key;
            isSorted = isSorted && (i == 0 || m_entries[i - 1].key <= key);
        }
        if (isSorted)
            return;
        for (int shift = 0; shift < 64; shift += 8) {
            if ((differingBits >> shift & 0xFF) != 0)
                SortByByte(shift);
        }
        std::transform(m_entries.begin(), m_entries.end(), items.begin(),
                       [](const sEntry& entry) { return entry.item; });
    }

private:
    struct sEntry {
        std::uint64_t key;
        std::uint32_t item;
    };

    void SortByByte(int shift) {
        std::array<std::uint32_t, 256> places{};
        for (const sEntry& entry : m_entries)
            ++places[entry.key >> shift & 0xFF];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0u);
        for (const sEntry& entry : m_entries)
            m_spare[places[entry.key >> shift & 0xFF]++] = entry;
        m_entries.swap(m_spare);
    }

    std::vector<sEntry> m_entries;
    std::vector<sEntry> m_spare;
};

} // namespace dihedral::Internal
