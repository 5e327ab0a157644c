#include "cEarClipper.h"

#include "PlaneGeometry.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>

namespace dihedral {
namespace {

constexpr std::uint32_t cornersPerLeaf = 16;
// A sound outline needs one round, and one that touches itself a few. One that crosses itself may never finish.
constexpr int maxClippingRounds = 8;

bool BoxIsRightOf(glm::vec2 min, glm::vec2 max, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 leftmost(to.y > from.y ? min.x : max.x, to.x > from.x ? max.y : min.y);
    return Turn(from, to, leftmost) < 0;
}

} // namespace

cEarClipper::cEarClipper(std::span<const glm::vec2> outline)
    : m_corners(outline.size()), m_treeOrder(outline.size()),
      m_nodes(2 * std::bit_ceil(outline.size() / cornersPerLeaf + 1)),
      m_remaining(static_cast<std::uint32_t>(outline.size())) {
    for (std::uint32_t i = 0; i < m_remaining; ++i) {
        m_corners[i] = {outline[i], (i + m_remaining - 1) % m_remaining, (i + 1) % m_remaining};
        m_treeOrder[i] = i;
    }
    BuildTree(1, 0, m_remaining);
}

void cEarClipper::BuildTree(std::uint32_t node, std::uint32_t begin, std::uint32_t end) {
    glm::vec2 min = m_corners[m_treeOrder[begin]].point;
    glm::vec2 max = min;
    for (std::uint32_t i = begin; i < end; ++i) {
        sLink& corner = m_corners[m_treeOrder[i]];
        min = glm::min(min, corner.point);
        max = glm::max(max, corner.point);
        corner.leaf = node;
    }
    m_nodes[node] = {min, max, begin, end};
    if (end - begin <= cornersPerLeaf)
        return;
    const int axis = max.x - min.x > max.y - min.y ? 0 : 1;
    const std::uint32_t middle = begin + (end - begin) / 2;
    std::nth_element(m_treeOrder.begin() + begin, m_treeOrder.begin() + middle, m_treeOrder.begin() + end,
                     [&](auto a, auto b) { return m_corners[a].point[axis] < m_corners[b].point[axis]; });
    BuildTree(2 * node, begin, middle);
    BuildTree(2 * node + 1, middle, end);
}

void cEarClipper::SetObstacle(sLink& corner, bool isObstacle) {
    if (corner.isObstacle == isObstacle)
        return;
    corner.isObstacle = isObstacle;
    for (std::uint32_t node = corner.leaf; node != 0; node /= 2)
        isObstacle ? ++m_nodes[node].obstacles : --m_nodes[node].obstacles;
}

void cEarClipper::Classify(std::uint32_t index) {
    sLink& corner = m_corners[index];
    const glm::dvec2 before(m_corners[corner.previous].point);
    const glm::dvec2 after(m_corners[corner.next].point);
    const bool isConvex = Turn(before, corner.point, after) > 0;
    SetObstacle(corner, !isConvex);
    ++corner.revision;
    if (isConvex)
        m_cuts.push({glm::dot(after - before, after - before), index, corner.revision});
    else if (DoublesBack(before, corner.point, after))
        m_cuts.push({-1, index, corner.revision});
}

bool cEarClipper::Obstructs(const sLink& corner, const sEar& ear) const {
    if (!corner.isObstacle || corner.point == ear.before || corner.point == ear.after)
        return false;
    const auto depthInWedge = [&](glm::vec2 point) {
        return std::min(Turn(ear.before, ear.tip, point), Turn(ear.tip, ear.after, point));
    };
    if (corner.point == ear.tip) {
        // The outline passes through the tip again, which matters only if it runs into the ear from there.
        const double incoming = depthInWedge(m_corners[corner.previous].point);
        const double outgoing = depthInWedge(m_corners[corner.next].point);
        return incoming > 0 || outgoing > 0 || (incoming == 0 && outgoing == 0);
    }
    const double depth = std::min(depthInWedge(corner.point), Turn(ear.after, ear.before, corner.point));
    return depth > 0 || (depth == 0 && !ear.mayTouch);
}

bool cEarClipper::IsObstructed(std::uint32_t node, const sEar& ear) const {
    const auto& [min, max, begin, end, obstacles] = m_nodes[node];
    if (obstacles == 0 || (min == max && (min == ear.before || min == ear.after)))
        return false;
    const glm::vec2 earMin = glm::min(ear.tip, glm::min(ear.before, ear.after));
    const glm::vec2 earMax = glm::max(ear.tip, glm::max(ear.before, ear.after));
    if (max.x < earMin.x || max.y < earMin.y || min.x > earMax.x || min.y > earMax.y ||
        BoxIsRightOf(min, max, ear.after, ear.before) || BoxIsRightOf(min, max, ear.before, ear.tip) ||
        BoxIsRightOf(min, max, ear.tip, ear.after))
        return false;
    if (end - begin > cornersPerLeaf)
        return IsObstructed(2 * node, ear) || IsObstructed(2 * node + 1, ear);
    return std::any_of(m_treeOrder.begin() + begin, m_treeOrder.begin() + end,
                       [&](std::uint32_t index) { return Obstructs(m_corners[index], ear); });
}

void cEarClipper::CutOff(std::uint32_t index, std::vector<std::uint32_t>& triangles) {
    sLink& corner = m_corners[index];
    triangles.insert(triangles.end(), {corner.previous, index, corner.next});
    SetObstacle(corner, false);
    m_corners[corner.previous].next = corner.next;
    m_corners[corner.next].previous = corner.previous;
    m_anyRemaining = corner.next;
    --m_remaining;
    Classify(corner.previous);
    Classify(corner.next);
}

bool cEarClipper::CutQueuedEars(bool mayTouch, std::vector<std::uint32_t>& triangles) {
    const std::uint32_t remainingBefore = m_remaining;
    while (m_remaining > 2 && !m_cuts.empty()) {
        const sCut cut = m_cuts.top();
        m_cuts.pop();
        const sLink& corner = m_corners[cut.corner];
        if (cut.revision != corner.revision)
            continue;
        const sEar ear{m_corners[corner.previous].point, corner.point, m_corners[corner.next].point, mayTouch};
        if (cut.squaredLength < 0 || !IsObstructed(1, ear))
            CutOff(cut.corner, triangles);
    }
    return m_remaining != remainingBefore;
}

void cEarClipper::Clip(std::vector<std::uint32_t>& triangles) {
    bool isStuck = false;
    for (int round = 0; round < maxClippingRounds && m_remaining > 2; ++round) {
        for (std::uint32_t i = 0, index = m_anyRemaining; i < m_remaining; ++i, index = m_corners[index].next)
            Classify(index);
        isStuck = !CutQueuedEars(isStuck, triangles);
    }
    while (m_remaining > 2)
        CutOff(m_anyRemaining, triangles);
}

} // namespace dihedral
