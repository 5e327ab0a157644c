#pragma once

#include "cTransform.h"

#include <Dihedral/Engine/Meshes/cMeshBuilder.h>

#include <glm/common.hpp>

#include <span>
#include <vector>

namespace dihedral::Internal {

// Flat objects that overlap in one plane tie in depth, so they must be drawn in their order. This gives each a layer
// above the earlier ones that it overlaps. Within a layer the order is free, so leaves and tiles still batch.
//
// It takes linear time. Planes are hashed first, which settles every object that has one to itself. The rest go into a
// hashed grid, and are compared with the latest few in their cells. In doubt, an object goes into a higher layer.
class cFlatLayers {
public:
    // A parallelogram in the world.
    struct sObject {
        glm::vec3 center;
        glm::vec3 normal;
        glm::vec3 u; // from the centre to a side
        glm::vec3 v;
        std::uint64_t group;

        glm::vec3 HalfBox() const { return glm::abs(u) + glm::abs(v); }
    };

    static sObject Place(const sFlatOutline& outline, const sRow* columns, std::uint64_t group);
    static bool OverlapInOnePlane(const sObject& a, const sObject& b);

    void Clear() { m_objects.clear(); }
    // Objects of one `group` stay in order by themselves, so they may share a layer.
    void Add(const sFlatOutline& outline, const sRow* columns, std::uint64_t group) {
        m_objects.push_back(Place(outline, columns, group));
    }
    // The layer of each object, in the order of Add, counting from 0.
    std::span<const std::uint32_t> Assign();

private:
    struct sPlane {
        std::uint8_t objects = 0; // it stops at 2
        std::uint8_t axis = 0;    // the one that its grid leaves out
    };
    // One object in one cell.
    struct sEntry {
        std::uint32_t object = 0;
        std::uint32_t earlier = 0;      // 0 ends the list
        std::uint32_t highestLayer = 0; // of this and the earlier ones
    };

    template <typename Visit>
    void ForEachPlane(const sObject& object, Visit visit) const;
    void FindCrowded();
    void ListCells(const sObject& object, float cellsPerUnit);
    std::uint32_t LayerAbove(std::uint32_t entry, const sObject& object, std::uint32_t layer) const;

    std::vector<sObject> m_objects;
    std::vector<std::uint32_t> m_layers;
    float m_inverseReach = 0; // of the farthest object from the origin
    std::vector<sPlane> m_planes;
    std::vector<std::uint32_t> m_crowded; // the objects that may share a plane
    std::vector<std::uint32_t> m_latestInCell;
    std::vector<std::uint32_t> m_cells; // of one object
    std::vector<sEntry> m_entries;
};

} // namespace dihedral::Internal
