#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <queue>
#include <span>
#include <vector>

namespace dihedral {

/// Triangulates a counter-clockwise outline by cutting off ears, the shortest cut first. The corners that could
/// lie inside an ear are found through a k-d tree, so a large face does not take quadratic time.
class cEarClipper {
public:
    explicit cEarClipper(std::span<const glm::vec2> outline);

    void Clip(std::vector<std::uint32_t>& triangles);

private:
    struct sLink {
        glm::vec2 point{0};
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        std::uint32_t leaf = 0;
        std::uint32_t revision = 0; ///< Rises when a neighbour goes, which outdates the corner's queued cut.
        bool isObstacle = false;    ///< Still on the outline, and not convex.
    };
    struct sNode {
        glm::vec2 min{0};
        glm::vec2 max{0};
        std::uint32_t begin = 0; ///< A range of m_treeOrder.
        std::uint32_t end = 0;
        std::uint32_t obstacles = 0;
    };
    struct sCut {
        double squaredLength = 0; ///< Negative if the cut removes no area, which needs no check.
        std::uint32_t corner = 0;
        std::uint32_t revision = 0;

        bool operator<(const sCut& other) const {
            return squaredLength != other.squaredLength ? squaredLength > other.squaredLength : corner > other.corner;
        }
    };
    struct sEar {
        glm::vec2 before;
        glm::vec2 tip;
        glm::vec2 after;
        bool mayTouch; ///< Whether an obstacle may lie on the ear's edges.
    };

    void BuildTree(std::uint32_t node, std::uint32_t begin, std::uint32_t end);
    void SetObstacle(sLink& corner, bool isObstacle);
    void Classify(std::uint32_t index);
    bool Obstructs(const sLink& corner, const sEar& ear) const;
    bool IsObstructed(std::uint32_t node, const sEar& ear) const;
    void CutOff(std::uint32_t index, std::vector<std::uint32_t>& triangles);
    bool CutQueuedEars(bool mayTouch, std::vector<std::uint32_t>& triangles);

    std::vector<sLink> m_corners;
    std::vector<std::uint32_t> m_treeOrder;
    std::vector<sNode> m_nodes; ///< The root is node 1, and the children of node n are 2n and 2n + 1.
    std::priority_queue<sCut> m_cuts;
    std::uint32_t m_remaining = 0;
    std::uint32_t m_anyRemaining = 0;
};

} // namespace dihedral
