#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

namespace dihedral::Internal {

// The order in which solid draws take the ranges of the mesh pool. A range's number depends on what was freed before
// it, so the order goes by a rank instead.
class cRangeOrder {
public:
    void MakeRoom(std::size_t ranges) {
        m_isNew.resize(std::max(m_isNew.size(), ranges));
        m_ranks.resize(m_isNew.size());
    }
    void SetRank(std::uint32_t range, std::uint64_t rank) {
        m_ranks[range] = rank;
        m_isNew[range] = m_hasNew = true;
    }
    std::uint64_t Rank(std::uint32_t range) const { return m_ranks[range]; }

    // Every range that has had a rank, lowest first. Only those that are new since the last call need sorting.
    std::span<const std::uint32_t> Sorted() {
        if (!m_hasNew)
            return m_sorted;
        const auto isLower = [&](std::uint32_t a, std::uint32_t b) { return m_ranks[a] < m_ranks[b]; };
        m_sorted.reserve(m_ranks.size());
        m_parts.reserve(m_ranks.size());
        m_parts.clear();
        std::copy_if(m_sorted.begin(), m_sorted.end(), std::back_inserter(m_parts),
                     [&](std::uint32_t range) { return !m_isNew[range]; });
        const auto kept = std::ssize(m_parts);
        for (std::uint32_t range = 0; range < m_ranks.size(); ++range) {
            if (m_isNew[range])
                m_parts.push_back(range);
        }
        const auto firstNew = m_parts.begin() + kept;
        std::sort(firstNew, m_parts.end(), isLower);
        m_sorted.resize(m_parts.size());
        std::merge(m_parts.begin(), firstNew, firstNew, m_parts.end(), m_sorted.begin(), isLower);
        std::fill(m_isNew.begin(), m_isNew.end(), false);
        m_hasNew = false;
        return m_sorted;
    }

private:
    std::vector<std::uint64_t> m_ranks;
    std::vector<bool> m_isNew;
    bool m_hasNew = false;
    std::vector<std::uint32_t> m_sorted;
    std::vector<std::uint32_t> m_parts;
};

} // namespace dihedral::Internal
