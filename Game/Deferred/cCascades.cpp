#include "cCascades.h"

namespace mygame {

using namespace dihedral;

namespace {

constexpr std::uint32_t mapSide = 1024;

} // namespace

cResult cCascades::Initialize() {
    DIHEDRAL_TRY(m_maps.Initialize({.name = "Cascades",
                                    .width = mapSide,
                                    .height = mapSide,
                                    .format = eFormat::Depth16,
                                    .type = eTextureType::Array,
                                    .depth = 3}));
    for (std::uint32_t layer = 0; layer < m_targets.size(); ++layer)
        DIHEDRAL_TRY(m_targets[layer].Initialize(
            {.name = Concat("Cascade ", layer), .depth = {.texture = &m_maps, .layer = layer}}));
    // Clamping flattens the casters between the sun and a map onto its near plane, so its depth need not reach them.
    return m_caster.Initialize({.name = "Caster", .shader = Shaders::Depth, .renderState = {.depthClamp = true}});
}

void cCascades::Draw(const cCamera& camera, Shaders::SunlightEvening& evening,
                     const std::function<void()>& drawCasters) const {
    evening.cascadeEnds = {10, 20, 42, 0};
    const glm::mat3 toSunSpace = cCamera().LookAt(evening.toSun, glm::vec3(0)).View();
    for (int cascade = 0; cascade < 3; ++cascade) {
        const float radius = 0.7f * evening.cascadeEnds[cascade];
        // Moving by whole texels keeps the shadows' edges from crawling.
        const float texel = 2 * radius / mapSide;
        const glm::vec3 middle =
            glm::floor(toSunSpace * (camera.Position() + radius * camera.Forward()) / texel) * texel * toSunSpace;
        const cCamera sun =
            cCamera().LookAt(middle + radius * evening.toSun, middle).SetOrthographic(2 * radius, 0, 2 * radius);
        evening.shadowMatrices[cascade] = sun.Projection(1) * sun.View();

        Graphics::BeginPass({.target = &m_targets[cascade]});
        Graphics::SubmitCamera(sun);
        m_caster.Bind();
        drawCasters();
        Graphics::EndPass();
    }
}

} // namespace mygame
