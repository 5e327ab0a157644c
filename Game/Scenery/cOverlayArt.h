#pragma once

#include <Dihedral/Dihedral.h>

namespace mygame {

/// A linear colour from one that is written as 0xRRGGBB, as a paint program shows it.
glm::vec4 Paint(std::uint32_t rgb, float alpha = 1);

/// What captions and the HUD are drawn with.
class cOverlayArt {
public:
    dihedral::cResult Initialize();

    dihedral::cFont& Font() { return m_font; }
    const dihedral::cFont& Font() const { return m_font; }
    /// A rectangle with round corners.
    void DrawPanel(glm::vec2 from, glm::vec2 to, float radius, const glm::vec4& color) const;

private:
    dihedral::cFont m_font;
    dihedral::cSpriteSheet m_disc;
};

} // namespace mygame
