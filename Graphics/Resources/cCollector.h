#pragma once

#include "cMaterialTable.h"
#include "cMeshPool.h"
#include "cWaitingDraws.h"

namespace dihedral::Internal {

// Decides when to free the versions of meshes and materials that have lost their last reference. Recorded draws name
// versions without holding a reference, so that has to wait until none is left to send.
class cCollector {
public:
    cCollector(cMeshPool& meshes, cMaterialTable& materials, const cWaitingDraws& draws)
        : m_meshes(meshes), m_materials(materials), m_draws(draws) {}

    // No recorded draw may be waiting.
    void Collect();
    // Keeps memory from piling up in a game that loads and unloads between frames.
    void CollectIfIdle();
    // From now on nothing is freed.
    void Stop() { m_isBusy = true; }

    // These belong to the process, since draw lists are recorded on any thread and may outlive the device.
    // Counts the collections, so that a list can tell whether what it recorded may have been freed since.
    static std::uint64_t Epoch();
    // A list is open from its first Bind until it is cleared.
    static void NoteListOpened();
    static void NoteListClosed();

private:
    cMeshPool& m_meshes;
    cMaterialTable& m_materials;
    const cWaitingDraws& m_draws;
    bool m_isBusy = false;
};

} // namespace dihedral::Internal
