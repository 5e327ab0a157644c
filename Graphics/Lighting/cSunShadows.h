#pragma once

#include <Dihedral/Engine/cCamera.h>
#include <Dihedral/Graphics/cRenderTarget.h>

#include <functional>

namespace dihedral {

struct sSunShadowsDescriptor {
    /// Shadows show this far from the camera, and are cast from as far again towards the sun.
    float distance = 100;
    std::uint32_t cascades = 4; ///< From 1 to 4.
    std::uint32_t size = 1024;  ///< Of each cascade's map, in pixels a side.
    float ratio = 0.35f;        ///< How far each cascade reaches, as a share of the next one's reach.
};

/// Cascaded shadow maps for the sun: fine near the camera and coarser far away. Their edges stay still as it moves.
class cSunShadows {
public:
    cResult Initialize(const sSunShadowsDescriptor& descriptor = {});
    bool IsInitialized() const { return m_atlas.IsInitialized(); }

    /// Call it outside any pass. It calls `drawCasters` once for each cascade, and then submits `camera` and the
    /// shadows, which every shader that includes Lighting.glsl receives. `aspect` is the picture's width over its
    /// height, and `sunDirection` the way that the light travels, as in the Lighting block.
    template <typename Function>
    void Draw(const cCamera& camera, float aspect, glm::vec3 sunDirection, const Function& drawCasters) const {
        // A std::function of a reference allocates nothing.
        DrawCascades(camera, aspect, sunDirection, std::cref(drawCasters));
    }
    /// Later draws receive no shadows, or those of Lighting::shadowMatrix.
    static void Withdraw();

private:
    void DrawCascades(const cCamera& camera, float aspect, glm::vec3 sunDirection,
                      const std::function<void()>& drawCasters) const;

    sSunShadowsDescriptor m_settings;
    cRenderTarget m_atlas; // the cascades side by side
};

} // namespace dihedral
