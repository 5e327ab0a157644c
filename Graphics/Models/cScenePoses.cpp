#include "cScenePoses.h"

#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/Graphics.h>

namespace dihedral::Internal {

cResult cScenePoses::Find(std::shared_ptr<cScenePoses>& poses) {
    static std::weak_ptr<cScenePoses> latest;
    std::shared_ptr<cScenePoses> found = latest.lock();
    if (!found || !found->m_poseBuffer.IsInitialized()) {
        found = std::make_shared<cScenePoses>();
        DIHEDRAL_TRY(found->MakePoseBuffer(1024));
        DIHEDRAL_TRY(Extension::AddDrawData(found));
        latest = found;
    }
    poses = std::move(found);
    return {};
}

std::int32_t cScenePoses::AddJoints(std::span<const sAffine> joints) {
    const auto first = static_cast<std::int32_t>(m_poses.size());
    const auto* const rows = reinterpret_cast<const glm::vec4*>(joints.data());
    m_poses.insert(m_poses.end(), rows, rows + 3 * joints.size());
    return first;
}

std::int32_t cScenePoses::AddWeights(std::span<const float> weights) {
    const auto first = static_cast<std::int32_t>(m_poses.size());
    for (const float weight : weights)
        m_poses.emplace_back(weight);
    return first;
}

cResult cScenePoses::Upload() {
    if (m_uploaded == m_poses.size())
        return {};
    if (m_poses.size() * sizeof(glm::vec4) > m_poseBuffer.Size())
        DIHEDRAL_TRY(MakePoseBuffer(m_poses.size() + m_poses.size() / 2));
    DIHEDRAL_TRY(m_poseBuffer.Update(std::span(m_poses).subspan(m_uploaded), m_uploaded * sizeof(glm::vec4)));
    m_uploaded = m_poses.size();
    return {};
}

void cScenePoses::EndFrame() {
    m_poses.clear();
    m_uploaded = 0;
}

cResult cScenePoses::MakePoseBuffer(std::size_t vectors) {
    DIHEDRAL_TRY(m_poseBuffer.Initialize({.name = "Poses", .size = vectors * sizeof(glm::vec4)}));
    Graphics::SubmitBuffer("ModelPoses", m_poseBuffer);
    m_uploaded = 0;
    return {};
}

} // namespace dihedral::Internal
