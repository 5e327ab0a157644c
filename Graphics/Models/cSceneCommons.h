#pragma once

#include "cSharedMaterials.h"

#include <Dihedral/Engine/Scenes/sSceneData.h>
#include <Dihedral/Graphics/iDrawData.h>

namespace dihedral::Internal {

using SharedTexture = std::shared_ptr<const cTexture>;

// What all the scenes on a device share: their images, effects and materials, and the frame's poses.
class cSceneCommons final : public Extension::iDrawData {
public:
    static cResult Find(std::shared_ptr<cSceneCommons>& commons);

    // Null unless a model that is alive has the image with this key.
    SharedTexture KnownTexture(std::uint64_t key) const;
    // Null for an image that has no pixels and is not known.
    cResult FindTexture(const sSceneImage& image, SharedTexture& texture);
    // For a model whose vertices have none.
    const cBuffer& NoDeformations() const { return m_noDeformations; }

    // These add to the buffer ModelPoses until the frame ends, and return where.
    std::int32_t AddJoints(std::span<const sAffine> joints);
    std::int32_t AddWeights(std::span<const float> weights);

    cSharedMaterials materials;

private:
    cResult Upload() override;
    void EndFrame() override;
    cResult MakePoseBuffer(std::size_t vectors);

    std::unordered_map<std::uint64_t, std::weak_ptr<const cTexture>> m_textures;
    std::size_t m_texturesAfterSweep = 0;
    cBuffer m_noDeformations;
    cBuffer m_poseBuffer;
    std::vector<glm::vec4> m_poses;
    std::size_t m_uploaded = 0;
};

} // namespace dihedral::Internal
