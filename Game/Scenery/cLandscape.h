#pragma once

#include "cSky.h"

#include <functional>

namespace mygame {

struct sLandscapeLook {
    sSkyColors sky{};
    glm::vec3 ground{0.5f};
    glm::vec3 tile{0.6f}; ///< Of every other square of the ground.
    float tileSize = 1;
    float radius = 30; ///< Where the ground has faded into the sky.
};

/// Tiled ground under a sky, and a sun that casts shadows.
class cLandscape {
public:
    dihedral::cResult Initialize(const sLandscapeLook& look);

    /// Calls `drawCasters` in a pass that renders the sun's shadow map, with Shaders::Depth bound, and then submits the
    /// lighting. Only what is within `reach` of the origin casts shadows. Submit the scene's camera afterwards.
    void Light(dihedral::Shaders::LitLighting lighting, float reach, const std::function<void()>& drawCasters) const;
    /// Draw it after solid objects and before transparent ones.
    void Draw() const;

private:
    cSky m_sky;
    dihedral::cMesh m_ground;
    dihedral::cMaterial m_tiles;
    dihedral::cEffect m_depth;
    dihedral::cRenderTarget m_shadowMap;
};

} // namespace mygame
