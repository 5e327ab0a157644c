#pragma once

#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Graphics/cMesh.h>
#include <Dihedral/Graphics/sRectangle.h>

#include <glm/vec2.hpp>

#include <memory>

namespace dihedral {

/// One sprite, for a camera whose y points down, such as sPixelCamera.
struct sSprite {
    glm::vec2 position{0};
    sRectangle source{}; ///< Within the texture. A size of 0 reaches to the edge.
    glm::vec2 scale{1};  ///< Units to a pixel of the source. A negative one mirrors.
    glm::vec2 anchor{0}; ///< The share of the sprite that lies left of and above `position`. It turns about that point.
    float angle = 0;     ///< In radians, clockwise.
    glm::vec4 color{1};  ///< Linear. It multiplies the texture.
};

/// What sprite sheets must share for their sprites to share batches: a render state, a shader and a square.
class cSpriteEffect {
public:
    cSpriteEffect() = default;
    cSpriteEffect(cSpriteEffect&&) noexcept = default;
    cSpriteEffect& operator=(cSpriteEffect&&) noexcept = default;

    /// By default, with Shaders::Sprite. Another shader needs the same Object block, and the texture `spriteMap`.
    cResult Initialize(const cRenderState& renderState = cRenderState::Overlay(sBlend::Alpha()));
    cResult Initialize(const sEffectDescriptor& descriptor);

private:
    friend class cSpriteSheet;
    cEffect m_effect;
    std::shared_ptr<const cMesh> m_square;
};

/// A texture to draw sprites from.
class cSpriteSheet {
public:
    /// Keeps the contents of `effect` and `texture` alive. On failure the sheet is unchanged.
    cResult Initialize(const cSpriteEffect& effect, const cTexture& texture,
                       const sSampler& sampler = {.wrap = eWrap::Clamp});
    void CleanUp() { *this = {}; }
    bool IsInitialized() const { return m_material.IsInitialized(); }

    /// Records one plain draw, and leaves what is bound alone. Graphics::RenderFrame reports any misuse.
    void Draw(const sSprite& sprite) const;

    /// Of the texture, in pixels.
    glm::ivec2 Size() const { return m_size; }
    /// For the constants and the other textures of a shader of your own.
    cMaterial& Material() { return m_material; }

private:
    cMaterial m_material;
    std::shared_ptr<const cMesh> m_square;
    glm::ivec2 m_size{0};
};

} // namespace dihedral
