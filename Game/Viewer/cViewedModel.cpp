#include "cViewedModel.h"

#include <Dihedral/Engine/Log.h>

#include <glm/ext/matrix_transform.hpp>

namespace mygame::viewer {

using namespace dihedral;

namespace {

sSurface SurfaceOf(const sMaterialData& material, eFinish finish) {
    if (finish == eFinish::Glass)
        return {{.name = material.name, .diffuse{0.3f, 0.55f, 0.7f}, .opacity = 0.04f}, true};
    // Pure white, which stands for no material, would show less of the shape than clay does.
    if (finish == eFinish::Clay || material == sMaterialData{.name = material.name})
        return {{.name = material.name, .diffuse{0.72f, 0.7f, 0.66f}, .specular = glm::vec3(0.12f), .shininess = 40}};
    return {material, material.opacity < 1 && material.diffuseMap.path.empty() && material.opacityMap.path.empty()};
}

} // namespace

cViewedModel::cViewedModel(sPreparedModel model, eFinish finish) : m_prepared(std::move(model)) {
    SetFinish(finish);
}

cResult cViewedModel::Upload() {
    const std::string& name = m_prepared.name;
    m_isStale.assign(m_surfaces.size(), true);
    DIHEDRAL_TRY(m_model.Initialize(m_prepared.data, name, twoSidedState));
    if (m_prepared.scene) {
        DIHEDRAL_TRY(m_scene.InitializeScene(*m_prepared.scene, name, {.depthTest = twoSidedState.depthTest}));
        if (!m_pose.Fits(m_scene.Rig()))
            DIHEDRAL_TRY(m_pose.Initialize(m_scene.Rig()));
    }
    DIHEDRAL_TRY(m_coarse.Initialize(m_prepared.coarse, name + ", coarse"));
    DIHEDRAL_TRY(m_normalLines.Initialize(
        {.name = name + ", normals", .vertices = m_prepared.normalLines, .topology = eTopology::Lines}));
    return m_bareEdges.Initialize(
        {.name = name + ", edges", .vertices = m_prepared.bareEdges, .topology = eTopology::Lines});
}

cResult cViewedModel::Refresh(bool frontsOnly) {
    if (playback.clip != noIndex)
        DIHEDRAL_TRY(m_pose.Sample(playback.clip, playback.seconds, ePlayback::Once));
    else
        m_pose.Rest();
    if (std::exchange(m_hasFrontsOnly, frontsOnly) != frontsOnly)
        m_isStale.assign(m_surfaces.size(), true);
    for (std::uint32_t i = 0; i < m_surfaces.size(); ++i) {
        if (!m_isStale[i])
            continue;
        sMaterialData material = m_surfaces[i].material;
        cRenderState state = twoSidedState;
        if (frontsOnly) {
            material.opacity = 1;
            material.opacityMap = {};
            state.cull = eCull::Back;
        }
        DIHEDRAL_TRY(m_model.SetMaterial(i, material, state));
        m_isStale[i] = false;
    }
    return {};
}

void cViewedModel::SetSurface(std::size_t submesh, const sSurface& surface) {
    m_surfaces[submesh] = surface;
    m_isStale[submesh] = true;
}

void cViewedModel::SetFinish(eFinish finish) {
    m_finish = finish;
    m_surfaces.clear();
    for (const sMaterialData& material : m_prepared.data.materials)
        m_surfaces.push_back(SurfaceOf(material, finish));
    m_isStale.assign(m_surfaces.size(), true);
}

void cViewedModel::SetNodeHidden(std::uint32_t node, bool isHidden) {
    if (const cResult result = m_pose.SetHidden(node, isHidden); !result)
        Log(eLogLevel::Error, result.Message());
}

bool cViewedModel::Play(float seconds) {
    if (!playback.isPlaying || playback.clip == noIndex)
        return false;
    const float duration = m_pose.Rig().Data().clips[playback.clip].duration;
    playback.seconds = duration > 0 ? std::fmod(playback.seconds + seconds, duration) : 0;
    return true;
}

glm::mat4 cViewedModel::SceneToUnit() const {
    const sExtent& extent = m_prepared.extent;
    return glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(extent.radius > 0 ? 1 / extent.radius : 1)),
                          -extent.centre);
}

void cViewedModel::DrawScene(const glm::mat4& transform, eModelParts parts, bool isAtRest) const {
    if (isAtRest)
        m_scene.Draw(transform * SceneToUnit(), glm::vec4(1), parts);
    else
        m_scene.Draw(transform * SceneToUnit(), m_pose, glm::vec4(1), parts);
}

const cMesh& cViewedModel::Mesh(bool isCoarse) const {
    return isCoarse && HasCoarseMesh() ? m_coarse : m_model.Mesh();
}

} // namespace mygame::viewer
