#pragma once

#include "../Resources/cMeshPool.h"
#include "cDrawQueue.h"

namespace dihedral::Internal {

// Puts draws in the order of eDrawOrder::BackToFront.
class cDepthSorter {
public:
    explicit cDepthSorter(const cMeshPool& meshes) : m_meshes(meshes) {}

    // A point is as far away as its dot product with `away`. The result is good until the next call.
    const cDrawQueue& Sort(const cDrawQueue& queue, const glm::vec3& away);
    void ReleaseMemory() {
        m_nearness = decltype(m_nearness)();
        m_sorted = {};
    }

private:
    const cMeshPool& m_meshes;
    std::vector<std::pair<float, std::size_t>> m_nearness;
    cDrawQueue m_sorted;
};

} // namespace dihedral::Internal
