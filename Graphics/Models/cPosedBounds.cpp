#include "cPosedBounds.h"

#include <glm/geometric.hpp>

namespace dihedral::Internal {

void sBoundingBox::Add(const sBoundingBox& box, glm::vec3 margin, const sAffine& transform) {
    const glm::vec4 center(box.lowest * 0.5f + box.highest * 0.5f, 1);
    const glm::vec4 half(box.highest * 0.5f - box.lowest * 0.5f + margin, 0);
    const auto& [x, y, z] = transform.rows;
    Add({glm::dot(x, center), glm::dot(y, center), glm::dot(z, center)},
        {glm::dot(glm::abs(x), half), glm::dot(glm::abs(y), half), glm::dot(glm::abs(z), half)});
}

glm::vec4 sBoundingBox::Sphere() const {
    return IsEmpty() ? glm::vec4(0) : glm::vec4(lowest * 0.5f + highest * 0.5f, glm::distance(lowest, highest) / 2);
}

cPosedBounds::cPosedBounds(const sPrimitiveData& primitive) {
    for (const sSceneVertex& vertex : primitive.vertices)
        m_rest.Add(vertex.position);
    std::vector<sBoundingBox> joints(primitive.jointCount);
    std::vector<glm::vec3> reaches(primitive.targetCount, glm::vec3(0));
    for (std::size_t i = 0; i < primitive.motions.size(); ++i) {
        const sVertexMotion& motion = primitive.motions[i];
        const glm::vec4* next = primitive.deformations.data() + motion.firstDeformation;
        for (std::size_t k = 0; k < motion.joints.size() && !joints.empty(); ++k)
            if (motion.weights[k] != 0)
                joints[motion.joints[k]].Add(primitive.vertices[i].position);
        for (int k = 0; k < motion.furtherJoints; ++k, ++next)
            joints[static_cast<std::size_t>(next->x)].Add(primitive.vertices[i].position);
        for (int k = 0; k < motion.morphs; ++k, next += 3) {
            glm::vec3& reach = reaches[static_cast<std::size_t>(next->w)];
            reach = glm::max(reach, glm::abs(glm::vec3(*next)));
        }
    }
    for (std::uint32_t i = 0; i < joints.size(); ++i)
        if (!joints[i].IsEmpty())
            m_joints.emplace_back(i, joints[i]);
    for (std::uint32_t i = 0; i < reaches.size(); ++i)
        if (reaches[i] != glm::vec3(0))
            m_targets.emplace_back(i, reaches[i]);
}

sBoundingBox cPosedBounds::Box(std::span<const sAffine> joints, std::span<const float> weights) const {
    glm::vec3 margin(0);
    for (const auto& [target, reach] : m_targets)
        margin += reach * std::abs(weights[target]);
    if (joints.empty())
        return {m_rest.lowest - margin, m_rest.highest + margin};
    sBoundingBox box;
    for (const auto& [joint, followers] : m_joints)
        box.Add(followers, margin, joints[joint]);
    return box;
}

} // namespace dihedral::Internal
