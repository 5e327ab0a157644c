#pragma once

#include <Dihedral/Engine/Geometry/sCorner.h>

#include <array>
#include <map>
#include <vector>

namespace dihedral {

/// Numbers distinct corners in order of first use; each becomes a vertex. Corners are found by position rather than
/// by hash, because a file's neighbouring faces use neighbouring positions, and so stay in the cache.
class cCornerTable {
public:
    /// Must come before a corner that uses one of these positions.
    void AllowPositions(std::size_t count);

    std::uint32_t Add(const sCorner& corner) {
        std::uint32_t& newest = m_newestAtPosition[corner.position];
        int length = 0;
        for (std::uint32_t vertex = newest; vertex != noIndex; vertex = m_olderAtPosition[vertex], ++length)
            if (m_corners[vertex].normal == corner.normal && m_corners[vertex].uv == corner.uv)
                return vertex;
        if (length == longestChain)
            return AddCrowded(corner);
        return newest = Append(corner, newest);
    }

    /// The distinct corners. The table is left empty.
    std::vector<sCorner> Finish();

private:
    static constexpr int longestChain = 16;

    std::uint32_t Append(const sCorner& corner, std::uint32_t older) {
        if (m_corners.size() == m_corners.capacity())
            Grow();
        m_corners.push_back(corner);
        m_olderAtPosition.push_back(older);
        return static_cast<std::uint32_t>(m_olderAtPosition.size() - 1);
    }
    void Grow();
    std::uint32_t AddCrowded(const sCorner& corner);

    std::vector<sCorner> m_corners;
    std::vector<std::uint32_t> m_newestAtPosition;
    std::vector<std::uint32_t> m_olderAtPosition;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> m_crowded; ///< Keeps the tip of a cone from being quadratic.
};

} // namespace dihedral
