#pragma once

#include <Dihedral/Dihedral.h>

namespace mygame {

/// Temporal anti-aliasing. Each frame is drawn a fraction of a pixel to one side, and blended into those before it.
class cSmoothing {
public:
    /// How many places within a pixel the frames take in turn.
    static constexpr std::uint32_t places = 4;

    dihedral::cResult Initialize();
    dihedral::cResult Resize(glm::uvec2 size);

    /// Forgets the earlier frames. The next `places` frames must show one moment, and are averaged.
    void Cut() { m_frames = 0; }
    /// Which of the places the next frame takes, from 0 to 1.
    float Phase() const;
    /// The projection to draw the next frame with.
    glm::mat4 Shifted(const glm::mat4& projection) const;
    /// Blends `frame` in. The camera that drew it is still submitted, and `viewProjection` is that without the shift.
    dihedral::cResult Add(const dihedral::cTexture& frame, const glm::mat4& viewProjection);
    const dihedral::cTexture& Picture() const { return m_blended.Color(); }

private:
    std::uint32_t m_frames = 0;
    glm::mat4 m_earlierViewProjection{1};
    dihedral::cRenderTarget m_blended;
    dihedral::cTexture m_history;
    dihedral::cMaterial m_material;
};

} // namespace mygame
