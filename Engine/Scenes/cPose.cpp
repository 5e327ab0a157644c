#include "../FileContents.h"
#include "Sampling.h"
#include "SceneChecks.h"
#include "Transforms.h"

#include <Dihedral/Engine/Checks.h>
#include <Dihedral/Engine/Scenes/cPose.h>

#include <algorithm>
#include <cmath>

namespace dihedral {

cResult cPose::Initialize(const cRig& rig) {
    return CatchOutOfMemory([&]() -> cResult {
        const cRig::sState& state = rig.State();
        cPose pose;
        pose.m_rig = rig;
        pose.m_locals = state.rest;
        pose.m_weights = state.data.weights;
        pose.m_visibility.resize(state.rest.size());
        pose.m_matrices.resize(state.rest.size());
        pose.m_joints.resize(state.firstJoints.empty() ? 0 : state.firstJoints.back());
        pose.Compose(0);
        if (!state.data.scenes.empty())
            DIHEDRAL_TRY(pose.ShowScene(state.data.defaultScene));
        *this = std::move(pose);
        return {};
    });
}

void cPose::Rest() {
    ResetLocals();
    Compose(0);
}

cResult cPose::Sample(std::uint32_t clip, float seconds, ePlayback playback) {
    const cRig::sState& state = m_rig.State();
    if (clip >= state.data.clips.size())
        return NoSuchItem("clip", clip, state.data.clips.size());
    if (!std::isfinite(seconds))
        return cResult::Failure(eResult::InvalidArgument, "the time is ", seconds);
    const float duration = state.data.clips[clip].duration;
    if (playback == ePlayback::Loop && duration > 0)
        seconds = static_cast<float>(seconds - duration * std::floor(double{seconds} / duration));
    ResetLocals();
    SampleClip(state.data, state.data.clips[clip], seconds, m_locals, m_weights);
    Compose(0);
    return {};
}

cResult cPose::Sample(std::string_view clip, float seconds, ePlayback playback) {
    if (const std::uint32_t index = m_rig.FindClip(clip); index != noIndex)
        return Sample(index, seconds, playback);
    return CatchOutOfMemory([&] {
        std::string names;
        for (const sClip& each : m_rig.Data().clips)
            names += Concat(names.empty() ? "" : ", ", QuoteExcerpt(each.name));
        return cResult::Failure(Checks::unknownName, "there is no clip ", QuoteExcerpt(clip), "; the pose's rig has ",
                                names.empty() ? "none" : names);
    });
}

cResult cPose::Blend(const cPose& other, float share, std::uint32_t node) {
    if (!other.Fits(m_rig))
        return cResult::Failure(eResult::InvalidArgument, "the two poses are of different rigs");
    if (!(share >= 0 && share <= 1))
        return cResult::Failure(eResult::InvalidArgument, "the share is ", share, ", not from 0 to 1");
    const std::vector<sNode>& nodes = m_rig.Data().nodes;
    std::size_t first = 0, end = nodes.size();
    if (node != noIndex) {
        DIHEDRAL_TRY(CheckNode(node));
        first = node;
        for (end = first + 1; end < nodes.size() && nodes[end].parent != noIndex && nodes[end].parent >= node;)
            ++end;
    }
    for (std::size_t i = first; i < end; ++i) {
        sNodeTransform& local = m_locals[i];
        const sNodeTransform& goal = other.m_locals[i];
        local = {local.translation + (goal.translation - local.translation) * share,
                 Slerp(local.rotation, goal.rotation, share), local.scale + (goal.scale - local.scale) * share};
        for (std::size_t k = nodes[i].weights.first, last = k + nodes[i].weights.count; k < last; ++k)
            m_weights[k] += (other.m_weights[k] - m_weights[k]) * share;
    }
    Compose(first);
    return {};
}

cResult cPose::SetLocals(std::uint32_t firstNode, std::span<const sNodeTransform> transforms) {
    DIHEDRAL_TRY(CheckNode(firstNode));
    if (transforms.size() > m_locals.size() - firstNode)
        return NoSuchItem("node", firstNode + transforms.size() - 1, m_locals.size());
    if (!AreFloatsFinite(transforms))
        return cResult::Failure(eResult::InvalidArgument, "a node's transform is not finite");
    std::transform(transforms.begin(), transforms.end(), m_locals.begin() + firstNode, [](sNodeTransform local) {
        local.rotation = UnitRotation({local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w});
        return local;
    });
    Compose(firstNode);
    return {};
}

cResult cPose::SetWeight(std::uint32_t node, std::uint32_t target, float weight) {
    DIHEDRAL_TRY(CheckNode(node));
    const auto [first, count] = m_rig.Data().nodes[node].weights;
    if (target >= count)
        return NoSuchItem("morph target", target, count);
    if (!std::isfinite(weight))
        return cResult::Failure(eResult::InvalidArgument, "the weight is ", weight);
    m_weights[first + target] = weight;
    return {};
}

cResult cPose::SetHidden(std::uint32_t node, bool isHidden) {
    DIHEDRAL_TRY(CheckNode(node));
    m_visibility[node].isHidden = isHidden;
    InheritVisibility();
    return {};
}

cResult cPose::ShowScene(std::uint32_t scene) {
    const sRigData& rig = m_rig.Data();
    if (scene >= rig.scenes.size())
        return NoSuchItem("scene", scene, rig.scenes.size());
    for (std::size_t i = 0; i < rig.nodes.size(); ++i)
        m_visibility[i].isHidden |= rig.nodes[i].parent == noIndex;
    for (const std::uint32_t root : rig.scenes[scene].roots)
        m_visibility[root].isHidden = false;
    InheritVisibility();
    return {};
}

sNodeTransform cPose::Local(std::uint32_t node) const {
    return node < m_locals.size() ? m_locals[node] : sNodeTransform{};
}

glm::mat4 cPose::NodeMatrix(std::uint32_t node) const {
    return node < m_matrices.size() ? m_matrices[node].Matrix() : glm::mat4(1);
}

std::span<const sAffine> cPose::JointMatrices(std::uint32_t skin) const {
    const cRig::sState& state = m_rig.State();
    if (skin >= state.data.skins.size())
        return {};
    return std::span(m_joints).subspan(state.firstJoints[skin], state.data.skins[skin].joints.size());
}

bool cPose::Fits(const cRig& rig) const {
    const cRig::sState& other = rig.State();
    return m_rig == rig || (m_locals.size() == other.rest.size() && m_weights.size() == other.data.weights.size() &&
                            m_rig.State().firstJoints == other.firstJoints);
}

cResult cPose::CheckNode(std::uint32_t node) const {
    return node < m_locals.size() ? cResult{} : NoSuchItem("node", node, m_locals.size());
}

void cPose::ResetLocals() {
    const cRig::sState& state = m_rig.State();
    std::copy(state.rest.begin(), state.rest.end(), m_locals.begin());
    std::copy(state.data.weights.begin(), state.data.weights.end(), m_weights.begin());
}

void cPose::Compose(std::size_t firstNode) {
    const cRig::sState& state = m_rig.State();
    // The stores may alias anything, so the vectors' own pointers would be read again after each.
    const std::span<const std::uint32_t> parents = state.parents;
    const std::span<const sNodeTransform> locals = m_locals;
    const std::span<sAffine> matrices = m_matrices;
    static const sAffine origin;
    for (std::size_t i = firstNode; i < locals.size(); ++i)
        Multiply(parents[i] == noIndex ? origin : matrices[parents[i]], AffineOf(locals[i]), matrices[i]);
    sAffine* joint = m_joints.data();
    for (const sSkin& skin : state.data.skins) {
        const sAffine* inverseBind = skin.inverseBinds.data();
        for (const std::uint32_t node : skin.joints)
            Multiply(matrices[node], *inverseBind++, *joint++);
    }
}

void cPose::InheritVisibility() {
    const std::vector<std::uint32_t>& parents = m_rig.State().parents;
    for (std::size_t i = 0; i < parents.size(); ++i)
        m_visibility[i].isShown = !m_visibility[i].isHidden && (parents[i] == noIndex || IsShown(parents[i]));
}

} // namespace dihedral
