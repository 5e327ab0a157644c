#pragma once

#include "SceneMaterials.h"
#include "cPosedBounds.h"
#include "cScenePoses.h"

#include <Dihedral/Engine/Scenes/cPose.h>
#include <Dihedral/Graphics/eDrawTurn.h>

namespace dihedral::Internal {

// What lies behind a cModel that has a node tree. Its calls may throw std::bad_alloc.
class cSceneModel {
public:
    enum class eLayer : std::uint8_t { Solid, Transparent, Shadow };

    // Call one of these once. `scene` has been checked.
    cResult Load(const std::filesystem::path& path, const cRenderState& renderState, const iArchive* archive,
                 std::vector<std::filesystem::path>& namedFiles);
    cResult Initialize(const sSceneData& scene, sRigData rig, std::string_view name, const cRenderState& renderState);

    bool IsInitialized() const { return m_commons->NoDeformations().IsInitialized(); }
    const std::string& Name() const { return m_name; }
    const cPose& RestPose() const { return m_rest; }

    void VisitResources(const sResourceVisitor& visit) const;

    // On the frame's thread, before Draw.
    cResult PrepareToDraw() const { return m_poses || !m_moves ? cResult{} : cScenePoses::Find(m_poses); }
    // `pose` fits the rig.
    void Draw(eLayer layer, const glm::mat4& transform, const cPose& pose, const glm::vec4& color,
              Extension::eDrawTurn turn) const;
    glm::vec4 BoundingSphere(const cPose& pose) const;

private:
    struct sPrimitive {
        cMesh mesh;
        sSceneMaterials materials;
        cPosedBounds bounds;
        std::int32_t firstDeformation = 0;
        bool hasJoints = false;
        bool hasTargets = false;
    };

    // One primitive, where one node or instance puts it.
    struct sPlaced {
        const sPrimitive& primitive;
        glm::mat4 matrix;
        std::span<const sAffine> joints;
        std::span<const float> weights;
    };

    cResult UploadDeformations(const sSceneData& scene);
    template <typename IsWanted, typename Visit>
    void VisitShown(const cPose& pose, const IsWanted& isWanted, const Visit& visit) const;

    std::string m_name;
    std::shared_ptr<cSceneCommons> m_commons;
    std::vector<SharedTexture> m_textures;
    cBuffer m_deformations;
    std::vector<sPrimitive> m_primitives; // after what their materials are known by
    std::vector<std::uint32_t> m_meshNodes;
    bool m_hasTransparentParts = false;
    bool m_moves = false;
    mutable std::shared_ptr<cScenePoses> m_poses;
    cPose m_rest;
};

} // namespace dihedral::Internal
