#include "cLandscape.h"

#include "Maths.h"

#include <glm/gtc/color_space.hpp>
#include <glm/packing.hpp>

#include <vector>

namespace mygame {

using namespace dihedral;

namespace {

// Two tiles by two, with bevelled edges.
cResult PaintTiles(const sLandscapeLook& look, cMaterial& material) {
    constexpr std::uint32_t side = 256;
    constexpr std::uint32_t tile = side / 2;
    const auto slope = [](std::uint32_t place) {
        return place % tile < 2 ? -0.3f : place % tile >= tile - 2 ? 0.3f : 0;
    };
    std::vector<std::uint32_t> colors;
    std::vector<std::uint32_t> normals;
    for (std::uint32_t y = 0; y < side; ++y) {
        for (std::uint32_t x = 0; x < side; ++x) {
            const glm::vec3 color = x / tile == y / tile ? look.ground : look.tile;
            colors.push_back(glm::packUnorm4x8(glm::vec4(glm::convertLinearToSRGB(color), 1)));
            normals.push_back(glm::packUnorm4x8(glm::vec4(slope(x), -slope(y), 1, 1) * 0.5f + 0.5f));
        }
    }
    cTexture texture;
    DIHEDRAL_TRY(
        texture.Initialize({.name = "Tiles", .width = side, .height = side, .mips = allMips, .pixels = colors}));
    DIHEDRAL_TRY(material.SetTexture("baseColorMap", texture));
    DIHEDRAL_TRY(texture.Initialize({.name = "Tile normals",
                                     .width = side,
                                     .height = side,
                                     .format = eFormat::RGBA8,
                                     .mips = allMips,
                                     .pixels = normals}));
    return material.SetTexture("normalMap", texture);
}

} // namespace

cResult cLandscape::Initialize(const sLandscapeLook& look) {
    sMeshData ground = GeometryFactory::GeneratePlane(glm::vec2(2 * look.radius), 32, 32);
    for (sVertex& vertex : ground.vertices)
        vertex.color.a = 1 - glm::smoothstep(0.25f, 1.0f, glm::length(vertex.position) / look.radius);
    DIHEDRAL_TRY(m_ground.Initialize(ground, "Ground"));

    cEffect fading;
    DIHEDRAL_TRY(
        fading.Initialize({.name = "Ground", .shader = Shaders::Lit, .renderState = cRenderState::Transparent()}));
    DIHEDRAL_TRY(m_tiles.Initialize(fading, "Tiles"));
    DIHEDRAL_TRY(m_tiles.SetConstants(
        Shaders::LitMaterial{.specular = glm::vec3(0.08f), .uvScale = glm::vec2(look.radius / look.tileSize)}));
    DIHEDRAL_TRY(PaintTiles(look, m_tiles));

    DIHEDRAL_TRY(m_depth.Initialize({.shader = Shaders::Depth}));
    DIHEDRAL_TRY(m_shadowMap.Initialize(
        {.name = "Shadow map", .width = 2048, .height = 2048, .depth = {eFormat::Depth32Float}}));
    return m_sky.Initialize(look.sky);
}

void cLandscape::Light(Shaders::LitLighting lighting, float reach, const std::function<void()>& drawCasters) const {
    // The far plane leaves room for the long shadows of a low sun.
    const cCamera sun = cCamera()
                            .LookAt(-reach * glm::normalize(lighting.sunDirection), {0, 0, 0})
                            .SetOrthographic(2 * reach, 0, 6 * reach);
    Graphics::BeginPass({.name = "Shadows", .target = &m_shadowMap});
    Graphics::SubmitCamera(sun);
    m_depth.Bind();
    drawCasters();
    Graphics::EndPass();

    lighting.shadowMatrix = sun.Projection(1) * sun.View();
    lighting.shadowBias = 0.0002f;
    Graphics::SubmitConstants(lighting);
    Graphics::SubmitTexture("shadowMap", m_shadowMap.Depth(), {.wrap = eWrap::Clamp});
}

void cLandscape::Draw() const {
    m_sky.Draw();
    m_tiles.Bind();
    m_ground.Draw();
}

} // namespace mygame
