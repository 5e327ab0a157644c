#include "cSceneCommons.h"

#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/Graphics.h>

namespace dihedral::Internal {

cResult cSceneCommons::Find(std::shared_ptr<cSceneCommons>& commons) {
    static std::weak_ptr<cSceneCommons> latest;
    commons = latest.lock();
    if (commons && commons->m_poseBuffer.IsInitialized())
        return {};
    commons = std::make_shared<cSceneCommons>();
    DIHEDRAL_TRY(commons->m_noDeformations.Initialize({.name = "No deformations", .size = sizeof(glm::vec4)}));
    DIHEDRAL_TRY(commons->MakePoseBuffer(1024));
    DIHEDRAL_TRY(Extension::AddDrawData(commons));
    latest = commons;
    return {};
}

SharedTexture cSceneCommons::KnownTexture(std::uint64_t key) const {
    const auto known = m_textures.find(key);
    return known != m_textures.end() ? known->second.lock() : nullptr;
}

cResult cSceneCommons::FindTexture(const sSceneImage& image, SharedTexture& texture) {
    texture = KnownTexture(image.key);
    if (texture || image.pixels.bytes.empty())
        return {};
    const auto made = std::make_shared<cTexture>();
    const sImageShape& shape = image.pixels.shape;
    DIHEDRAL_TRY(image.wantsMips || shape.mips > 1 || Describe(shape.format).IsCompressed()
                     ? made->Initialize(image.pixels, image.name, image.alpha)
                     : made->Initialize({.name = image.name,
                                         .width = shape.width,
                                         .height = shape.height,
                                         .format = shape.format,
                                         .pixels = image.pixels.bytes}));
    if (m_textures.size() > 2 * m_texturesAfterSweep) {
        std::erase_if(m_textures, [](const auto& entry) { return entry.second.expired(); });
        m_texturesAfterSweep = m_textures.size();
    }
    if (image.key != 0)
        m_textures[image.key] = made;
    texture = made;
    return {};
}

std::int32_t cSceneCommons::AddJoints(std::span<const sAffine> joints) {
    const auto first = static_cast<std::int32_t>(m_poses.size());
    const auto* const rows = reinterpret_cast<const glm::vec4*>(joints.data());
    m_poses.insert(m_poses.end(), rows, rows + 3 * joints.size());
    return first;
}

std::int32_t cSceneCommons::AddWeights(std::span<const float> weights) {
    const auto first = static_cast<std::int32_t>(m_poses.size());
    for (const float weight : weights)
        m_poses.emplace_back(weight);
    return first;
}

cResult cSceneCommons::Upload() {
    if (m_uploaded == m_poses.size())
        return {};
    if (m_poses.size() * sizeof(glm::vec4) > m_poseBuffer.Size())
        DIHEDRAL_TRY(MakePoseBuffer(m_poses.size() + m_poses.size() / 2));
    DIHEDRAL_TRY(m_poseBuffer.Update(std::span(m_poses).subspan(m_uploaded), m_uploaded * sizeof(glm::vec4)));
    m_uploaded = m_poses.size();
    return {};
}

void cSceneCommons::EndFrame() {
    m_poses.clear();
    m_uploaded = 0;
}

cResult cSceneCommons::MakePoseBuffer(std::size_t vectors) {
    DIHEDRAL_TRY(m_poseBuffer.Initialize({.name = "Poses", .size = vectors * sizeof(glm::vec4)}));
    Graphics::SubmitBuffer("ModelPoses", m_poseBuffer);
    m_uploaded = 0;
    return {};
}

} // namespace dihedral::Internal
