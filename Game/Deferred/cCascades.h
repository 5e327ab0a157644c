#pragma once

#include <Dihedral/Dihedral.h>
#include <Shaders/Sunlight.h>

#include <functional>

namespace mygame {

/// The sun's shadow maps: three layers of one texture, each for a farther stretch of the view.
class cCascades {
public:
    dihedral::cResult Initialize();
    /// Draws the maps, and writes their matrices and ends into `evening`, whose direction it reads.
    void Draw(const dihedral::cCamera& camera, dihedral::Shaders::SunlightEvening& evening,
              const std::function<void()>& drawCasters) const;
    const dihedral::cTexture& Maps() const { return m_maps; }

private:
    dihedral::cTexture m_maps;
    std::array<dihedral::cRenderTarget, 3> m_targets;
    dihedral::cEffect m_caster;
};

} // namespace mygame
