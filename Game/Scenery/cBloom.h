#pragma once

#include <Dihedral/Dihedral.h>

#include <array>

namespace mygame {

/// A target for light of any brightness, and the passes that make it glow and tone-map it into the window.
class cBloom {
public:
    dihedral::cResult Initialize(std::uint32_t samples, const dihedral::Shaders::ToneMapMaterial& toneMapping);

    /// Begins the pass that the scene draws in. The targets follow `size`.
    dihedral::cResult BeginScene(glm::uvec2 size);
    /// Ends that pass and shows it.
    dihedral::cResult EndScene();

private:
    dihedral::cResult Resize(glm::uvec2 size);
    dihedral::cResult Blur(const dihedral::cRenderTarget& source, dihedral::cMaterial& material,
                           const dihedral::sPassDescriptor& pass) const;

    std::uint32_t m_samples = 1;
    dihedral::cRenderTarget m_scene;
    std::array<dihedral::cRenderTarget, 5> m_levels; // each half the size of the one before
    dihedral::cMaterial m_shrink;
    dihedral::cMaterial m_grow;
    dihedral::cMaterial m_toneMap;
    dihedral::cMesh m_quad;
};

} // namespace mygame
