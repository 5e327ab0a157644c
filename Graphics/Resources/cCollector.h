#pragma once

#include "cMaterialTable.h"
#include "cMeshPool.h"
#include "cWaitingDraws.h"

namespace dihedral::Internal {

// Decides when to free the versions of meshes and materials that have lost their last reference. Recorded draws name
// versions without holding a reference, so that has to wait until none is left to send, and no draw list claims them.
class cCollector {
public:
    cCollector(cMeshPool& meshes, cMaterialTable& materials, const cWaitingDraws& draws, std::uint32_t session)
        : m_meshes(meshes), m_materials(materials), m_draws(draws), m_session(session) {}

    // No recorded draw may be waiting.
    void Collect();
    // Keeps memory from piling up in a game that loads and unloads between frames.
    void CollectIfIdle();
    // The same, but only if a list that kept something has perhaps been cleared. For before an allocation.
    void CollectAfterLists();
    // Also frees what lists claim. From then on nothing is freed.
    void CollectForLastTime();
    // Counts the collections.
    std::uint64_t Epoch() const { return m_epoch; }

private:
    cMeshPool& m_meshes;
    cMaterialTable& m_materials;
    const cWaitingDraws& m_draws;
    std::uint32_t m_session;
    std::uint32_t m_seenClosings = 0;
    std::uint64_t m_epoch = 0;
    bool m_isBusy = false;
};

} // namespace dihedral::Internal
