#include "cWorldView.h"

#include "../Scenery/Materials.h"
#include "../Scenery/Maths.h"

#include <Shaders/Rock.h>
#include <Shaders/Space.h>

namespace mygame::asteroids {

using namespace dihedral;

namespace {

constexpr float shadowDistance = 170;

glm::vec3 SunDirection() {
    return -glm::normalize(glm::vec3(0.72f, 0.27f, -0.8f));
}

Shaders::LitLighting Lighting(const cWorld& world, const cCamera& camera, const glm::mat4& shadowMatrix) {
    Shaders::LitLighting lighting{.sunDirection = SunDirection(),
                                  .sunColor{4.2f, 3, 2},
                                  .skyColor{0.2f, 0.27f, 0.4f},
                                  .groundColor{0.13f, 0.08f, 0.08f},
                                  .shadowMatrix = shadowMatrix,
                                  .shadowBias = 0.0003f,
                                  .lightCount = 2};
    // The rocks take only the first light, which is the brightest fire.
    float brightest = 0;
    for (const sBlast& blast : world.Blasts()) {
        const float brightness = 60 * (2 + blast.radius) * (2 + blast.radius) * std::exp(-4 * blast.age);
        if (brightness > brightest) {
            brightest = brightness;
            lighting.lights[0] = {.position = blast.position, .color = brightness * FireColor(blast)};
        }
    }
    // A lamp above the camera keeps the ship from being a silhouette.
    lighting.lights[1] = {.position = camera.Position() + 6.0f * camera.Up(), .color{62, 62, 68}};
    return lighting;
}

} // namespace

cCamera ChaseCamera(const cWorld& world, glm::uvec2 size) {
    const sShip& ship = world.Ship();
    // It trails the ship's turns, and draws back from a crash.
    const float retreat = world.Phase() == ePhase::Crashed ? 1 - std::exp(-4 * world.SecondsInPhase()) : 0;
    const glm::mat3 axes(Facing(ship.heading - 0.16f * ship.turning, 0.14f * ship.turning.x));
    glm::vec3 position = ship.position + axes * glm::vec3(0, 4.7f, 11 + 1.5f * ship.boost + 18 * retreat);
    for (const sBlast& blast : world.Blasts()) {
        const float shake = std::min(blast.radius / (glm::distance(blast.position, ship.position) + 8), 0.4f);
        position += glm::sin(glm::vec3(43, 57, 0) * blast.age) * (shake * std::exp(-5 * blast.age));
    }
    const float widening = std::max(1.0f, 1.2f * Share(size.y, size.x));
    return cCamera()
        .LookAt(position, position + axes * glm::vec3(0, -0.09f, -1), axes[1])
        .SetPerspective(2 * std::atan((0.6f + 0.12f * ship.boost) * widening), 1, world.Field().Side());
}

cResult cWorldView::Initialize(const sQuality& quality) {
    DIHEDRAL_TRY(m_rocks.Initialize());
    DIHEDRAL_TRY(m_glows.Initialize());

    DIHEDRAL_TRY(m_ship.Initialize(MakeShipMesh(), "Ship"));
    DIHEDRAL_TRY(InitializeMaterial(m_hull, Shaders::Lit, {}, "Hull"));
    DIHEDRAL_TRY(m_hull.SetConstants(Shaders::LitMaterial{.specular = glm::vec3(0.35f), .shininess = 30}));

    cTexture nebula;
    DIHEDRAL_TRY(MakeNebula(nebula));
    DIHEDRAL_TRY(m_screen.Initialize(GeometryFactory::GenerateFullscreenQuad(), "Space"));
    DIHEDRAL_TRY(InitializeMaterial(m_space, Shaders::Space, cRenderState::Background(), "Space"));
    DIHEDRAL_TRY(m_space.SetTexture("nebula", nebula));
    return SetQuality(quality);
}

cResult cWorldView::SetQuality(const sQuality& quality) {
    m_quality = quality;
    DIHEDRAL_TRY(m_shadowMap.Initialize({.name = "Shadow map",
                                         .width = quality.shadowSide,
                                         .height = quality.shadowSide,
                                         .depth = {eFormat::Depth32Float}}));
    return m_bloom.Initialize(quality.samples, {.exposure = 0.8f, .bloomStrength = 0.04f});
}

cResult cWorldView::Draw(const cWorld& world, const sMoment& moment) {
    const glm::vec2 window = moment.size;
    const glm::vec2 size = glm::ceil(window * std::min(std::sqrt(m_quality.mostPixels / (window.x * window.y)), 1.0f));
    const cCamera camera = ChaseCamera(world, moment.size);
    const sViewpoint viewpoint{camera.Position(), 0.8f * size.y / m_quality.triangleSide};
    m_rocks.Tumble(moment.time);

    Graphics::SubmitConstants(Lighting(world, camera, DrawShadows(world, camera, viewpoint)));
    Graphics::SubmitConstants(
        Shaders::RockBelt{.hazeDistance = 130 + 0.17f * world.Field().Side(), .shadowDistance = shadowDistance});
    Graphics::SubmitTexture("shadowMap", m_shadowMap.Depth(), {.wrap = eWrap::Clamp});
    Graphics::SubmitCamera(camera);

    DIHEDRAL_TRY(m_bloom.BeginScene(size));
    m_hull.Bind();
    DrawShip(world);
    m_rocks.Draw(world.Field(), viewpoint);
    for (const sBlast& blast : world.Blasts())
        m_rocks.DrawRubble(blast);
    m_space.Bind();
    m_screen.Draw();
    m_glows.Draw(world, camera.Position(), moment.time);
    return m_bloom.EndScene();
}

glm::mat4 cWorldView::DrawShadows(const cWorld& world, const cCamera& camera, const sViewpoint& viewpoint) const {
    constexpr float width = 1.6f * shadowDistance;
    // Moving by whole texels keeps the shadows' edges from crawling.
    const glm::mat3 toSunView(cCamera().LookAt(glm::vec3(0), SunDirection()).View());
    const float texel = Share(width, m_quality.shadowSide);
    const glm::vec3 ahead = camera.Position() + 0.55f * shadowDistance * camera.Forward();
    const glm::vec3 centre = glm::round(toSunView * ahead / texel) * texel * toSunView;
    const glm::mat4 view = glm::translate(glm::mat4(toSunView), -centre);
    const glm::mat4 projection = cCamera().SetOrthographic(width, -0.8f * width, 0.5f * width).Projection(1);

    Graphics::BeginPass({.name = "Shadows", .target = &m_shadowMap});
    Graphics::SubmitCamera(view, projection);
    m_rocks.DrawShadows(world.Field(), viewpoint);
    DrawShip(world);
    Graphics::EndPass();
    return projection * view;
}

void cWorldView::DrawShip(const cWorld& world) const {
    if (world.Phase() != ePhase::Crashed)
        m_ship.Draw(world.Ship().Transform());
}

} // namespace mygame::asteroids
