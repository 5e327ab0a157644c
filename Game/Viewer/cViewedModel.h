#pragma once

#include "sPreparedModel.h"
#include "sViewSettings.h"

#include <Dihedral/Graphics/cModel.h>

namespace mygame::viewer {

/// What one submesh is made of.
struct sSurface {
    dihedral::sMaterialData material{};
    bool isGlass = false; ///< Then only the material's diffuse colour and opacity count.
};

/// The viewer's scenes are drawn with reversed depth, and show both sides of a face.
inline constexpr dihedral::cRenderState twoSidedState{.depthTest = dihedral::eCompare::Greater,
                                                      .cull = dihedral::eCull::None};

struct sPlayback {
    std::uint32_t clip = dihedral::noIndex;
    float seconds = 0;
    bool isPlaying = false;

    bool operator==(const sPlayback&) const = default;
};

/// An open model: its resources, its surfaces as the user has set them, and the data to make them again from.
class cViewedModel {
public:
    cViewedModel(sPreparedModel model, eFinish finish);

    /// Makes the resources: at first, and after a lost device.
    dihedral::cResult Upload();
    /// Brings the materials up to date. With `frontsOnly` they are all solid, and leave back faces out.
    dihedral::cResult Refresh(bool frontsOnly);

    const sPreparedModel& Prepared() const { return m_prepared; }
    const std::vector<sSurface>& Surfaces() const { return m_surfaces; }
    void SetSurface(std::size_t submesh, const sSurface& surface);
    void SetFinish(eFinish finish);

    bool HasCoarseMesh() const { return !m_prepared.coarse.indices.empty(); }
    /// A model without a coarse version gives its only one.
    const dihedral::cMesh& Mesh(bool isCoarse) const;
    void DrawSubmesh(std::uint32_t submesh, const glm::mat4& transform, bool isCoarse) const {
        m_model.DrawSubmesh(submesh, transform, glm::vec4(1), &Mesh(isCoarse));
    }
    const dihedral::cMesh& NormalLines() const { return m_normalLines; }
    const dihedral::cMesh& BareEdges() const { return m_bareEdges; }

    /// Whether it is drawn as a scene, with the file's own materials, and not as the surfaces of its triangles at rest.
    bool ShowsScene() const { return m_prepared.scene && m_finish == eFinish::File && !m_hasFrontsOnly; }
    const dihedral::cPose& Pose() const { return m_pose; }
    void SetNodeHidden(std::uint32_t node, bool isHidden);
    /// Moves a clip that is playing on, and returns whether it is.
    bool Play(float seconds);
    /// From the scene's space to that of the unit sphere.
    glm::mat4 SceneToUnit() const;
    void DrawScene(const glm::mat4& transform, dihedral::eModelParts parts, bool isAtRest) const;

    bool isShown = true;
    sPlayback playback; ///< Refresh applies it.

private:
    sPreparedModel m_prepared;
    std::vector<sSurface> m_surfaces;
    std::vector<bool> m_isStale; // for each surface
    bool m_hasFrontsOnly = false;
    eFinish m_finish = eFinish::File;
    dihedral::cModel m_scene;
    dihedral::cPose m_pose;
    dihedral::cModel m_model;
    dihedral::cMesh m_coarse;
    dihedral::cMesh m_normalLines;
    dihedral::cMesh m_bareEdges;
};

} // namespace mygame::viewer
