#include "cDepthSorter.h"

#include <cmath>

namespace dihedral::Internal {

const cDrawQueue& cDepthSorter::Sort(const cDrawQueue& queue, const glm::vec3& away) {
    m_nearness.clear();
    for (std::size_t draw = 0; draw < queue.Size(); ++draw) {
        sRow center;
        const glm::vec4& sphere = m_meshes.Range(queue.Keys()[draw].Range()).sphere;
        _mm_store_ps(center.lanes, cTransform(queue.Record(draw)).Apply(_mm_loadu_ps(&sphere.x)));
        const float depth = away.x * center.lanes[0] + away.y * center.lanes[1] + away.z * center.lanes[2];
        m_nearness.emplace_back(std::isnan(depth) ? 0 : -depth, draw);
    }
    std::sort(m_nearness.begin(), m_nearness.end());
    m_sorted.Clear();
    for (const auto& [nearness, draw] : m_nearness)
        m_sorted.AppendFrom(queue, draw);
    return m_sorted;
}

} // namespace dihedral::Internal
