#pragma once

#include <Dihedral/Engine/Scenes/sSceneData.h>
#include <Dihedral/Graphics/cBuffer.h>
#include <Dihedral/Graphics/iDrawData.h>

namespace dihedral::Internal {

// The poses that the frame's scenes are drawn in, as the buffer ModelPoses. It belongs to the frame's thread.
class cScenePoses final : public Extension::iDrawData {
public:
    static cResult Find(std::shared_ptr<cScenePoses>& poses);

    // These add to the buffer until the frame ends, and return where.
    std::int32_t AddJoints(std::span<const sAffine> joints);
    std::int32_t AddWeights(std::span<const float> weights);

private:
    cResult Upload() override;
    void EndFrame() override;
    cResult MakePoseBuffer(std::size_t vectors);

    cBuffer m_poseBuffer;
    std::vector<glm::vec4> m_poses;
    std::size_t m_uploaded = 0;
};

} // namespace dihedral::Internal
