#pragma once

#include <Dihedral/Engine/Geometry/sCorner.h>

#include <glm/vec3.hpp>

#include <functional>
#include <span>
#include <vector>

namespace dihedral {

/// Smoothing groups. Faces in any other group blend with all of that group's faces at a position.
inline constexpr std::uint32_t flatGroup = 0;
inline constexpr std::uint32_t creasedGroup = UINT32_MAX; ///< Blends across edges that bend less than the crease angle.

/// Makes unit normals for faces, weighting each face by its angle at the corner. Most positions get one normal,
/// and only the corners at the others are stored and sorted.
class cNormalGenerator {
public:
    using FaceVisitor = std::function<void(std::span<const sCorner> face, std::uint32_t group)>;
    using FaceWalk = std::function<void(const FaceVisitor&)>;

    /// Normals are appended to `normals`. `walk` visits every face, in the same order each time.
    cNormalGenerator(std::span<const glm::vec3> positions, float creaseAngle, const FaceWalk& walk,
                     std::vector<glm::vec3>& normals);

    /// Gives a normal to each corner that has none. Call it once for each face, in the walk's order.
    void Complete(std::span<sCorner> face, std::uint32_t group);

private:
    struct sSplitCorner {
        std::uint32_t position;
        std::uint32_t group;
        std::uint32_t order;
        std::uint32_t neighbours[2];
        glm::vec3 faceNormal;
        float angle;
    };

    glm::vec3 FaceNormal(std::span<const sCorner> face);
    float CornerAngle(std::size_t corner) const;
    void BlendWholePositions(const FaceWalk& walk);
    void BlendSplitPositions(const FaceWalk& walk);
    void BlendFans(std::span<const sSplitCorner> corners);

    std::span<const glm::vec3> m_positions;
    float m_creaseAngle;
    std::vector<glm::vec3>& m_normals;
    std::size_t m_firstNormal;
    std::vector<bool> m_isSplit;
    std::vector<std::uint32_t> m_splitNormals;
    std::size_t m_nextSplitCorner = 0;
    std::vector<glm::vec3> m_points; ///< Of the face last given to FaceNormal.
    std::vector<std::uint32_t> m_fans;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_edges;
};

} // namespace dihedral
