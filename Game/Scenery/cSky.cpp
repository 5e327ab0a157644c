#include "cSky.h"

#include "Materials.h"
#include "Maths.h"

#include <vector>

namespace mygame {

using namespace dihedral;

namespace {

glm::vec3 SkyColor(const sSkyColors& colors, glm::vec3 direction) {
    const float height = std::max(direction.y, 0.0f);
    const float nearness = glm::dot(direction, glm::normalize(colors.glowDirection));
    const glm::vec3 gradient =
        glm::mix(colors.zenith, colors.horizon, std::exp(-12 * height * height / (height + 0.05f)));
    return gradient + colors.glow * std::exp(14 * (nearness - 1));
}

} // namespace

cResult PaintSky(cTexture& texture, std::uint32_t side, const std::function<glm::vec3(glm::vec3)>& colorTowards) {
    std::vector<glm::vec4> pixels;
    for (std::uint8_t face = 0; face < 6; ++face) {
        const glm::mat3 view(cCamera::ForCubeFace(glm::vec3(0), static_cast<eCubeFace>(face)).View());
        for (std::uint32_t y = 0; y < side; ++y) {
            for (std::uint32_t x = 0; x < side; ++x) {
                // Seen from inside, a face is mirrored.
                const glm::vec3 seen(1 - Share(2 * x + 1, side), 1 - Share(2 * y + 1, side), -1);
                pixels.emplace_back(colorTowards(glm::normalize(seen * view)), 1);
            }
        }
    }
    return texture.Initialize({.name = "Sky",
                               .width = side,
                               .height = side,
                               .format = eFormat::RGBA32Float,
                               .type = eTextureType::Cube,
                               .pixels = pixels});
}

cResult cSky::Initialize(const sSkyColors& colors) {
    cTexture texture;
    DIHEDRAL_TRY(PaintSky(texture, 96, [&](glm::vec3 direction) { return SkyColor(colors, direction); }));
    DIHEDRAL_TRY(InitializeMaterial(m_material, Shaders::Skybox, cRenderState::Background(), "Sky"));
    DIHEDRAL_TRY(m_material.SetTexture("skyMap", texture));
    return m_quad.Initialize(GeometryFactory::GenerateFullscreenQuad(), "Sky");
}

void cSky::Draw() const {
    m_material.Bind();
    m_quad.Draw();
}

} // namespace mygame
