#pragma once

#include <Dihedral/Engine/Scenes/cRig.h>

#include <span>

namespace dihedral {

/// What a clip shows outside its duration: itself again, or its first or last moment.
enum class ePlayback : std::uint8_t { Loop, Once };

/// Where each node of a rig is, how far each morph target is applied, and which nodes show. It is a value that needs no
/// GPU: copy it, and compute different poses on different threads. Each call leaves the matrices up to date, changes
/// nothing if it fails, and allocates nothing once the pose is initialised.
class cPose {
public:
    /// The nodes as they were saved, with the default scene showing.
    cResult Initialize(const cRig& rig);
    const cRig& Rig() const { return m_rig; }

    /// Puts the nodes and weights back as they were saved.
    void Rest();
    /// Takes a moment of a clip. What the clip does not move goes back to rest, and what is hidden stays hidden.
    cResult Sample(std::uint32_t clip, float seconds, ePlayback playback = ePlayback::Loop);
    cResult Sample(std::string_view clip, float seconds, ePlayback playback = ePlayback::Loop);
    /// Moves towards `other` by `share`, from 0 to 1: the whole pose, or only `node` and its descendants.
    cResult Blend(const cPose& other, float share, std::uint32_t node = noIndex);
    /// Places a node, or several consecutive ones, within its parent. Its descendants follow.
    cResult SetLocal(std::uint32_t node, const sNodeTransform& transform) { return SetLocals(node, {&transform, 1}); }
    cResult SetLocals(std::uint32_t firstNode, std::span<const sNodeTransform> transforms);
    cResult SetWeight(std::uint32_t node, std::uint32_t target, float weight);
    /// Hides or shows a node with its descendants.
    cResult SetHidden(std::uint32_t node, bool isHidden);
    /// Shows the roots of one of the rig's scenes, and hides the other roots.
    cResult ShowScene(std::uint32_t scene);

    /// For a node that does not exist, these three give no transform, and false.
    sNodeTransform Local(std::uint32_t node) const;
    /// From the node's space to the model's. To attach something, draw it with the model's transform times this.
    glm::mat4 NodeMatrix(std::uint32_t node) const;
    /// False if it or an ancestor is hidden.
    bool IsShown(std::uint32_t node) const { return node < m_visibility.size() && m_visibility[node].isShown; }

    /// As sRigData::weights.
    std::span<const float> Weights() const { return m_weights; }
    /// For each joint of a skin, from the mesh's space to the model's. Empty if there is no such skin.
    std::span<const sAffine> JointMatrices(std::uint32_t skin) const;
    /// Whether it has as many nodes, weights and joints as a pose of `rig`, as it does if both come from one file.
    bool Fits(const cRig& rig) const;

private:
    struct sVisibility {
        bool isHidden = false;
        bool isShown = true;
    };

    cResult CheckNode(std::uint32_t node) const;
    void ResetLocals();
    void Compose(std::size_t firstNode);
    void InheritVisibility();

    cRig m_rig;
    std::vector<sNodeTransform> m_locals;
    std::vector<float> m_weights;
    std::vector<sVisibility> m_visibility;
    std::vector<sAffine> m_matrices;
    std::vector<sAffine> m_joints;
};

} // namespace dihedral
