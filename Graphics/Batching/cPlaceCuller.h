#pragma once

#include "cCluster.h"

namespace dihedral::Internal {

// Culls the places of clusters that lie on the view's edge: first by runs, and then one by one. Waiting for memory
// would take far longer than the tests do, so each step is a loop of its own, which knows what it will read next.
class cPlaceCuller {
public:
    explicit cPlaceCuller(const cMeshPool& meshes) : m_meshes(meshes) {}

    // Adds to the `visible` places of each cluster whose `overlap` is Part.
    void Cull(std::span<cCluster* const> clusters, const cFrustum& frustum);

private:
    struct sPlace {
        cCluster* cluster;
        std::uint32_t place;
    };

    void CullRuns(cCluster& cluster, const cFrustum& frustum);
    void CullBoxes(const cFrustum& frustum);
    void CullSpheres(const cFrustum& frustum);

    const cMeshPool& m_meshes;
    std::vector<sPlace> m_runsOnEdge;
    std::vector<sPlace> m_boxesOnEdge;
};

} // namespace dihedral::Internal
