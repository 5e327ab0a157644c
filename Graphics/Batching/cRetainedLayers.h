#pragma once

#include "cClusterSet.h"
#include "cFlatLayers.h"
#include "cRadixSorter.h"

namespace dihedral::Internal {

// Keeps each flat object of a retained list in a layer above the earlier ones that it overlaps in one plane.
//
// After a few changes it compares the changed objects with their neighbours. Where that would take longer than to start
// afresh, cFlatLayers goes through them all.
class cRetainedLayers {
public:
    cRetainedLayers(const cMeshPool& meshes, cClusterSet& objects) : m_meshes(meshes), m_objects(objects) {}

    // After this, one Note or NoteMove of `object` cannot run out of memory.
    void Reserve(std::uint32_t object);
    // For an object that is new, one that has moved, and one that is about to go.
    void Note(std::uint32_t object);
    void NoteMove(std::uint32_t object, const sBox& from);
    void Forget(std::uint32_t object);

    void Assign();

private:
    bool IsLayered(std::uint32_t object) const;
    eRetainedObject HandleOf(std::uint32_t object) const { return m_objects.Member(object).key.handle; }
    cFlatLayers::sObject Outline(std::uint32_t object) const;
    void Unsettle(std::uint32_t object);
    void SetLayer(std::uint32_t object, std::uint32_t layer);
    bool AssignUnsettled();
    std::size_t AssignByNeighbours(std::uint32_t object);
    void AssignAll();

    const cMeshPool& m_meshes;
    cClusterSet& m_objects;
    cSpatialIndex<std::uint32_t> m_index;
    std::size_t m_count = 0;
    std::vector<std::uint32_t> m_unsettled; // numbers, of which some may have passed to other objects
    std::vector<bool> m_isUnsettled;
    std::vector<std::uint32_t> m_laterNeighbours;
    std::vector<std::uint32_t> m_all;
    cRadixSorter m_sorter;
    cFlatLayers m_flatLayers;
};

} // namespace dihedral::Internal
