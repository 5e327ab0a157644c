#pragma once

#include "DrawChecks.h"
#include "cRetainedBatcher.h"
#include "cRetainedLayers.h"

#include <unordered_map>

namespace dihedral::Internal {

// The objects of a cRetainedList: their checks, handles and materials. cClusterSet keeps and culls them, and
// cRetainedBatcher turns what is left into draws.
//
// The order of two objects settles their ties in depth, so it never depends on the view: groups go by sGroup::sKey, and
// a group's objects by sMemberKey.
class cRetainedObjects {
public:
    cRetainedObjects(cMeshPool& meshes, iRecordBuffer& buffer)
        : m_meshes(meshes), m_clusters(meshes, buffer), m_layers(meshes, m_clusters), m_batcher(meshes) {}

    cResult Add(const std::shared_ptr<cMaterialState>& material, const cMeshState* mesh, const sDraw& draw,
                eRetainedObject& added);
    cResult Move(eRetainedObject object, const glm::mat4& transform);
    cResult Remove(eRetainedObject object);
    std::size_t Size() const { return m_numbersMade - m_freeNumbers.size(); }

    // `replacement`, if given, takes the place of every material. `mayQueue` is whether a queue's order is the same
    // from every side. It adds the objects that it leaves out to `culled`.
    cResult Draw(const cFrustum& frustum, const cMaterialState* replacement, bool mayQueue, iRetainedOutput& output,
                 std::uint64_t& culled);

private:
    cResult Find(eRetainedObject object, std::uint32_t& number) const;
    sRetainedMaterial& Use(const std::shared_ptr<cMaterialState>& material);
    void DropIfUnused(const sRetainedMaterial& material);
    cResult CheckReplacement(const cMaterialState& replacement) const;

    cMeshPool& m_meshes;
    std::unordered_map<const cMaterialState*, sRetainedMaterial> m_materials;
    std::unordered_map<std::uint32_t, std::uint32_t> m_materialsOfEffect; // by its serial
    std::uint32_t m_clampingMaterials = 0;                                // those whose effects clamp depth
    std::uint32_t m_numbersMade = 0;
    std::vector<std::uint32_t> m_freeNumbers;
    cClusterSet m_clusters;
    cRetainedLayers m_layers;
    cRetainedBatcher m_batcher;
};

} // namespace dihedral::Internal
