#pragma once

#include "../Resources/cPagedArray.h"
#include "cClusterOrder.h"
#include "cClusterStore.h"
#include "cPlaceCuller.h"
#include "cSpatialIndex.h"

#include <unordered_set>

namespace dihedral::Internal {

// Keeps a retained list's objects in clusters, and finds those that are in view.
//
// A group with few objects has one cluster, which may span the world. So the spatial index has the objects of small
// clusters one by one, and culling does not depend on how many meshes and materials there are. It has large clusters
// whole, so that many copies of one mesh cost next to nothing each. Where much of the list is in view, it is quicker to
// go through the clusters in their order than to follow the index from one to another.
//
// If a change runs out of memory, every object is as it was.
class cClusterSet {
public:
    struct sLocation {
        cCluster* cluster = nullptr; // null for a number that is not in use
        std::uint32_t place = 0;
    };

    cClusterSet(cMeshPool& meshes, iRecordBuffer& buffer) : m_meshes(meshes), m_store(buffer), m_culler(meshes) {}
    cClusterSet(const cClusterSet&) = delete;
    cClusterSet& operator=(const cClusterSet&) = delete;
    ~cClusterSet();

    // The caller numbers the objects, from 0.
    std::uint32_t NumberCount() const { return static_cast<std::uint32_t>(m_locations.size()); }
    const sLocation& Locate(std::uint32_t object) const { return m_locations[object]; }
    const sMember& Member(std::uint32_t object) const { return Locate(object).cluster->Member(Locate(object).place); }
    const sBox& Box(std::uint32_t object) const { return Locate(object).cluster->Box(Locate(object).place); }
    const sGroup& Group(std::uint32_t object) const { return Locate(object).cluster->group; }
    const sRow* Rows(std::uint32_t object) const { return Locate(object).cluster->Rows(Locate(object).place); }

    cResult Add(std::uint32_t object, eRetainedObject handle, const sGroup& group, const sRow* rows);
    // Gives an object another record, and perhaps another facing or layer.
    void Change(std::uint32_t object, sGroup::sKey key, sObjectRecord record);
    // Never allocates memory.
    void Remove(std::uint32_t object);

    // Gives the clusters that have `visible` places, in order and stored. `replacement`, if given, decides in place of
    // each material whether objects can be culled.
    cResult FindVisible(const cFrustum& frustum, const sBinding* replacement, std::span<cCluster* const>& visible);

private:
    static constexpr std::uint32_t largestSmallCluster = 32;

    // Whether any of the clusters that were found needs a later step.
    struct sWorkLeft {
        bool culling = false;
        bool settling = false;
    };

    void Put(std::uint32_t object, eRetainedObject handle, const sGroup& group, const sRow* rows);
    cCluster& MakeRoom(const sGroup& group, const sMemberKey& key);
    cCluster& Adopt(std::unique_ptr<cCluster> cluster);
    void DropIfEmpty(cCluster& cluster);
    void Vacate(std::uint32_t object);
    void IndexWhole(cCluster& cluster);
    void Reindex(cCluster& cluster, const sBox& oldBounds);
    void NoteChange(cCluster& cluster);
    void NotePlaces(cCluster& cluster, std::uint32_t first);
    void Tidy(cCluster& cluster);
    cCluster& Split(cCluster& cluster);
    cResult Settle(cCluster& cluster);
    void NoteWork(const cCluster& cluster, sWorkLeft& left) const {
        left.culling = left.culling || cluster.overlap == eOverlap::Part;
        left.settling = left.settling || !cluster.IsTidy() || !m_store.Has(cluster);
    }
    std::span<cCluster*> CullByIndex(const cFrustum& frustum, const sBinding* replacement, sWorkLeft& left);
    std::span<cCluster*> CullInOrder(const cFrustum& frustum, const sBinding* replacement, sWorkLeft& left);
    eOverlap OverlapOf(const cCluster& cluster, const cFrustum& frustum, const sBinding* replacement) const;
    cResult MakeDrawable(cCluster& cluster, const cFrustum& frustum, const sBinding* replacement);

    cMeshPool& m_meshes;
    cPagedArray<sLocation> m_locations;
    cClusterOrder m_order;
    cClusterStore m_store;
    cPlaceCuller m_culler;
    cSpatialIndex<std::uint32_t> m_loneObjects;
    cSpatialIndex<cCluster*> m_wholeClusters;
    std::unordered_set<cCluster*> m_unbounded; // those whose shaders may move vertices anywhere
    std::vector<std::byte> m_scratch;
};

} // namespace dihedral::Internal
