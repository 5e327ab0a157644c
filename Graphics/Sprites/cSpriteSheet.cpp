#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/GeometryFactory.h>
#include <Dihedral/Graphics/cSpriteSheet.h>
#include <Dihedral/Shaders/Sprite.h>

#include <cmath>

namespace dihedral {

cResult cSpriteEffect::Initialize(const cRenderState& renderState) {
    return Initialize({.shader = Shaders::Sprite, .renderState = renderState});
}

cResult cSpriteEffect::Initialize(const sEffectDescriptor& descriptor) {
    return Extension::RunCall("cSpriteEffect::Initialize", [&]() -> cResult {
        // From 0 to 1, with the top of the picture at y = 0.
        sMeshData corners = GeometryFactory::GenerateFullscreenQuad();
        for (sVertex& corner : corners.vertices)
            corner.position = {(1 + corner.position.x) / 2, (1 - corner.position.y) / 2, 0};
        auto square = std::make_shared<cMesh>();
        DIHEDRAL_TRY(square->Initialize(corners, "Sprite"));
        DIHEDRAL_TRY(m_effect.Initialize(descriptor));
        m_square = std::move(square);
        return {};
    });
}

cResult cSpriteSheet::Initialize(const cSpriteEffect& effect, const cTexture& texture, const sSampler& sampler) {
    return Extension::RunCall("cSpriteSheet::Initialize", [&]() -> cResult {
        if (!texture.IsInitialized())
            return cResult::Failure(Checks::notInitialized, "a sprite sheet needs a texture that is initialised");
        cMaterial material;
        DIHEDRAL_TRY(material.Initialize(effect.m_effect, texture.Name()));
        DIHEDRAL_TRY(material.SetTexture("spriteMap", texture, sampler));
        m_material = std::move(material);
        m_square = effect.m_square;
        m_size = {texture.Shape().width, texture.Shape().height};
        return {};
    });
}

void cSpriteSheet::Draw(const sSprite& sprite) const {
    const auto refuse = [](const sCheck& check, const auto&... why) {
        Extension::ReportFailure("cSpriteSheet::Draw", cResult::Failure(check, why...));
    };
    if (!m_square)
        return refuse(Checks::notInitialized, "the sprite sheet is not initialised");
    const auto [x, y, width, height] = sprite.source;
    if ((x | y | width | height) < 0 || x >= m_size.x || y >= m_size.y || width > m_size.x - x || height > m_size.y - y)
        return refuse(Checks::rectangle, "the source ", width, 'x', height, " at (", x, ", ", y, ") is not within '",
                      m_material.Name(), "', which is ", m_size.x, 'x', m_size.y);

    const glm::vec2 source(width != 0 ? width : m_size.x - x, height != 0 ? height : m_size.y - y);
    const glm::vec2 turn =
        sprite.angle == 0 ? glm::vec2(1, 0) : glm::vec2(std::cos(sprite.angle), std::sin(sprite.angle));
    const glm::vec2 across = source.x * sprite.scale.x * turn;
    const glm::vec2 down = source.y * sprite.scale.y * glm::vec2(-turn.y, turn.x);
    const glm::vec2 corner = sprite.position - sprite.anchor.x * across - sprite.anchor.y * down;
    // A mirrored transform would end the batch, so the z axis, which a flat square does not use, mirrors it back.
    const float depthAxis = sprite.scale.x * sprite.scale.y < 0 ? -1.0f : 1.0f;
    const Shaders::SpriteObject object{.source = {x, y, source.x, source.y}};
    const glm::mat4 transform(glm::vec4(across, 0, 0), glm::vec4(down, 0, 0), glm::vec4(0, 0, depthAxis, 0),
                              glm::vec4(corner, 0, 1));
    Extension::DrawPart(m_material, *m_square, {transform, sprite.color, object}, Extension::eDrawTurn::InOrder);
}

} // namespace dihedral
