#pragma once

#include "../Resources/cMaterialState.h"
#include "DrawChecks.h"
#include "cFlatLayers.h"
#include "cFrustum.h"
#include "cRadixSorter.h"
#include "sBatch.h"

#include <Dihedral/Graphics/eRetainedObject.h>

#include <map>
#include <tuple>

namespace dihedral::Internal {

// The objects of a cRetainedList. Those that could be one instanced command form a group. Within a group, neighbours in
// space are neighbours in the buffer, so each stretch of visible clusters is one command.
//
// The order of two objects settles their ties in depth, so it follows from those two alone: groups go as in cBatcher,
// and a group's objects by where they were added.
class cRetainedObjects {
public:
    // Where the objects' records are kept for drawing.
    class iStorage {
    public:
        // It may lose its contents.
        virtual cResult Reserve(std::size_t bytes) = 0;
        virtual void Write(std::size_t offset, std::span<const std::byte> bytes) = 0;

    protected:
        ~iStorage() = default;
    };

    cRetainedObjects(cMeshPool& meshes, iStorage& storage) : m_meshes(meshes), m_storage(storage) {}

    cResult Add(const std::shared_ptr<cMaterialState>& material, const cMeshState* mesh, const sDraw& draw,
                eRetainedObject& added);
    cResult Move(eRetainedObject object, const glm::mat4& transform);
    cResult Remove(eRetainedObject object);
    // Lets go of the meshes and materials, for good.
    void Release();
    std::size_t Size() const { return m_objects.size() - m_freeObjects.size(); }

    // Regroups the objects and stores them again, if that is due. Call it before ListVisible.
    cResult Rebuild();
    // `replacement`, if given, takes the place of every material. It adds the objects that it leaves out to `culled`.
    cResult ListVisible(const cFrustum& frustum, const cMaterialState* replacement, std::uint64_t& culled);
    sBatches Visible() const { return {m_batches, m_commands}; }

private:
    static constexpr std::uint32_t clusterSize = 32;
    static constexpr std::uint32_t vacant = 0xFFFFFFFF;

    struct sBox {
        sRow center;
        sRow halfSize;
    };
    struct sCluster {
        sBox bounds;
        std::uint32_t first; // the place of its first object
        std::uint32_t count;
    };
    struct sGroup {
        std::shared_ptr<cMaterialState> material; // null once the group has emptied
        std::uint32_t range = 0;
        eFacing facing = eFacing::Kept;
        std::uint32_t layer = 0; // from 1 for flat objects
        std::uint32_t rowsPerObject = 0;
        std::uint32_t count = 0;
        std::uint32_t firstObject = 0; // in the buffer, at this group's stride
        std::vector<sRow> rows;
        std::vector<std::uint32_t> objects; // for each place, or `vacant`
        std::vector<sCluster> clusters;

        sRow* RowsAt(std::size_t place) { return &rows[place * rowsPerObject]; }
        sCluster& ClusterAt(std::uint32_t place);
    };
    struct sObject {
        sGroup* group = nullptr;
        std::uint32_t place = 0;
        eRetainedObject handle = eRetainedObject::None;
        std::uint64_t serial = 0;              // the order of Add
        std::array<std::uint64_t, 3> anchor{}; // where it was added, on a fine grid
    };

    cResult Find(eRetainedObject object, std::uint32_t& index) const;
    void Insert(std::uint32_t index, const std::shared_ptr<cMaterialState>& material, std::uint32_t range,
                std::uint32_t layer, const sRow* rows);
    void Vacate(sObject object);
    void Refresh(sGroup& group, std::uint32_t place, std::size_t count);
    void AssignLayers();
    void Arrange(sGroup& group, const glm::vec4& sphere);
    static void Bound(sGroup& group, sCluster& cluster, const glm::vec4& sphere);

    cMeshPool& m_meshes;
    iStorage& m_storage;
    std::vector<sObject> m_objects;
    std::vector<std::uint32_t> m_freeObjects;
    std::vector<std::unique_ptr<sGroup>> m_groups;
    std::map<std::tuple<const cMaterialState*, std::uint32_t, eFacing, std::uint32_t>, sGroup*> m_groupsByKey;
    std::uint64_t m_objectsAdded = 0;
    bool m_needsLayers = false; // a flat object was added or moved
    cFlatLayers m_layers;
    std::vector<std::uint32_t> m_flatObjects;
    cRadixSorter m_sorter;
    bool m_needsRebuild = false; // then clusters and the storage are stale, and places may be vacant anywhere
    std::vector<sBatch> m_batches;
    std::vector<sDrawCommand> m_commands;
};

} // namespace dihedral::Internal
