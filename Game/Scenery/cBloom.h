#pragma once

#include <Dihedral/Dihedral.h>

#include <vector>

namespace mygame {

/// A target for light of any brightness, and the passes that make it glow and tone-map it into the window.
class cBloom {
public:
    dihedral::cResult Initialize(std::uint32_t samples, const dihedral::Shaders::ToneMapMaterial& toneMapping);

    /// Begins the pass that the scene draws in. The targets follow `size`.
    dihedral::cResult BeginScene(glm::uvec2 size);
    /// Ends that pass and shows it.
    dihedral::cResult EndScene();
    /// Shows a picture that was drawn elsewhere.
    dihedral::cResult Show(const dihedral::cTexture& scene);

private:
    dihedral::cResult FitChain(glm::uvec2 sceneSize);

    std::uint32_t m_samples = 1;
    dihedral::cRenderTarget m_scene;
    dihedral::cTexture m_chain;                    // its first mip is half the size of the scene
    std::vector<dihedral::cRenderTarget> m_levels; // one for each mip
    dihedral::cMaterial m_shrink;
    dihedral::cMaterial m_grow;
    dihedral::cMaterial m_toneMap;
};

} // namespace mygame
