#pragma once

#include "cWorkspace.h"

#include <Dihedral/Graphics/cEnvironment.h>
#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Graphics/cRenderTarget.h>

namespace mygame::viewer {

/// What surrounds the models: the light, the backdrop, and a floor with a grid and their shadow.
class cStage {
public:
    dihedral::cResult Initialize();

    /// Call it outside any pass. It submits the light, and draws the shadow again if the models have changed.
    dihedral::cResult Light(const cWorkspace& workspace);
    void DrawBackdrop(const sViewSettings& settings) const;
    void DrawFloor(const cWorkspace& workspace) const;

private:
    dihedral::cResult SubmitEnvironment(const cWorkspace& workspace);
    void DrawShadow(const cWorkspace& workspace) const;

    dihedral::cMesh m_quad;
    dihedral::cMesh m_plane;
    dihedral::cMaterial m_backdrop;
    dihedral::cMaterial m_floor;
    dihedral::cMaterial m_footprint;
    dihedral::cMaterial m_soften;
    dihedral::cRenderTarget m_footprints;
    dihedral::cRenderTarget m_shadow;
    dihedral::cEnvironment m_environment; // made when a scene first needs it
    std::optional<std::filesystem::path> m_environmentFile;
    std::optional<std::uint32_t> m_shadowRevision;
};

/// A grey that stands out against the backdrop.
glm::vec3 ContrastingGrey(const sViewSettings& settings);

} // namespace mygame::viewer
