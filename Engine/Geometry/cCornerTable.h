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
        const std::uint32_t newest = m_newestAtPosition[corner.position];
        if (newest != noIndex && Matches(newest, corner))
            return newest;
        return AddUnlikeNewest(corner);
    }

    /// The distinct corners. The table is left empty.
    std::vector<sCorner> Finish();

private:
    bool Matches(std::uint32_t vertex, const sCorner& corner) const {
        return m_corners[vertex].normal == corner.normal && m_corners[vertex].uv == corner.uv;
    }
    std::uint32_t AddUnlikeNewest(const sCorner& corner);
    std::uint32_t Append(const sCorner& corner, std::uint32_t older);

    std::vector<sCorner> m_corners;
    std::vector<std::uint32_t> m_newestAtPosition;
    std::vector<std::uint32_t> m_olderAtPosition;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> m_crowded; ///< Keeps the tip of a cone from being quadratic.
};

} // namespace dihedral
