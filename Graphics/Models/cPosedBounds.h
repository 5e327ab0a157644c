#pragma once

#include <Dihedral/Engine/Scenes/sSceneData.h>

#include <glm/common.hpp>

#include <limits>
#include <span>

namespace dihedral::Internal {

struct sBoundingBox {
    glm::vec3 lowest{std::numeric_limits<float>::max()};
    glm::vec3 highest{std::numeric_limits<float>::lowest()};

    bool IsEmpty() const { return !(lowest.x <= highest.x); }
    void Add(glm::vec3 center, glm::vec3 halfSize = glm::vec3(0)) {
        lowest = glm::min(lowest, center - halfSize);
        highest = glm::max(highest, center + halfSize);
    }
    // Adds `box`, grown by `margin` and then transformed.
    void Add(const sBoundingBox& box, glm::vec3 margin, const sAffine& transform);
    glm::vec4 Sphere() const;
};

// Encloses a primitive in any pose, without a visit to its vertices. A skinned vertex is a weighted mean of the places
// that its joints would take it to, and each joint keeps a box around the vertices that follow it.
class cPosedBounds {
public:
    cPosedBounds() = default;
    explicit cPosedBounds(const sPrimitiveData& primitive);

    // Without `joints`, it is not skinned.
    sBoundingBox Box(std::span<const sAffine> joints, std::span<const float> weights) const;

private:
    sBoundingBox m_rest;
    std::vector<std::pair<std::uint32_t, sBoundingBox>> m_joints;
    std::vector<std::pair<std::uint32_t, glm::vec3>> m_targets; // how far each moves a vertex at most, along each axis
};

} // namespace dihedral::Internal
