#include "cCourt.h"

#include "../Scenery/Maths.h"

namespace mygame {

using namespace dihedral;

namespace {

constexpr glm::vec2 poolReach{3.5f, 11};
constexpr float pavingTop = 0.25f;

} // namespace

cResult cCourt::Initialize(std::uint32_t fireflies) {
    using namespace GeometryFactory;
    const std::array<glm::vec2, 8> column{{{0.5f, 0},
                                           {0.5f, 0.2f},
                                           {0.36f, 0.35f},
                                           {0.35f, 1.5f},
                                           {0.28f, 3.6f},
                                           {0.32f, 3.7f},
                                           {0.5f, 3.85f},
                                           {0.5f, 4}}};
    m_fireflies.resize(fireflies);
    DIHEDRAL_TRY(m_cube.Initialize(GenerateCube(), "Block"));
    DIHEDRAL_TRY(m_column.Initialize(GenerateRevolution(column, 20), "Column"));
    DIHEDRAL_TRY(m_ball.Initialize(GenerateSphere(32, 16), "Ball"));
    DIHEDRAL_TRY(m_volume.Initialize(GenerateIcosphere(1), "Light volume"));
    return m_square.Initialize(GenerateFullscreenQuad(), "Square");
}

void cCourt::MoveTo(float time) {
    m_time = time;
    cRandom random(7);
    for (sFirefly& firefly : m_fireflies) {
        const float height = random.Between(0, 1);
        const glm::vec3 home{random.Between(-10, 10), 0.55f + 3 * height * height * height, random.Between(-17, 13)};
        const glm::vec3 drift = glm::sin(random.InCube(0.3f, 0.8f) * time + 6 * home.x);
        firefly = {home + drift * glm::vec3(0.6f, 0.12f, 0.6f), Palette(0.035f * home.z + random.Between(0, 0.25f))};
    }
}

void cCourt::DrawStone() const {
    cRandom random(3);
    for (int z = -20; z < 16; z += 2) {
        for (int x = -13; x <= 11; x += 2) {
            const glm::vec2 middle = glm::vec2(x, z) + 1.0f;
            const bool isPool = glm::all(glm::lessThan(glm::abs(middle), poolReach));
            const float top = isPool ? -0.5f : pavingTop + random.Between(-0.02f, 0.02f);
            m_cube.Draw(Place({middle.x, top - 0.5f, middle.y}, {1.95f, 1, 1.95f}),
                        {glm::vec3(0.5f, 0.46f, 0.43f) * random.Between(0.8f, 1.1f), 0.5f});
        }
    }
    m_cube.Draw(Place({0, -1.1f, 0}, {200, 1, 200}), {0.1f, 0.09f, 0.09f, 0});

    const glm::vec4 marble(0.72f, 0.68f, 0.62f, 0.3f);
    for (const float x : {-7.0f, 7.0f}) {
        for (int z = -15; z <= 12; z += 3)
            m_column.Draw(Place({x, pavingTop, z}), marble);
        m_cube.Draw(Place({x, pavingTop + 4.3f, -1.5f}, {1.1f, 0.6f, 28.5f}), marble);
    }
    for (const float step : {1.0f, 2.0f, 3.0f, 4.0f})
        m_cube.Draw(Place({0, 0.3f * step, -16}, {9 - 1.3f * step, 0.3f, 7 - 1.1f * step}), marble);
    m_ball.Draw(Place({0, 3, -16}, glm::vec3(1.7f)), {0.9f, 0.6f, 0.2f, 1});
    for (const float z : {-6.0f, 0.0f, 6.0f})
        m_ball.Draw(Place({0, 0.15f + 0.1f * std::sin(m_time + z), z}, glm::vec3(0.6f)), marble);
}

void cCourt::DrawInlays() const {
    for (int z = -12; z <= 12; z += 4) {
        for (const float x : {-4.9f, 4.9f})
            m_cube.Draw(Place({x, pavingTop, z}, {3, 0.5f, 3}), {0.02f, 0.1f, 0.16f, 1});
    }
}

void cCourt::DrawWater() const {
    m_square.Draw(Place(glm::vec3(0), {poolReach, 1}, -fullTurn / 4, {1, 0, 0}));
}

void cCourt::DrawLightVolumes() const {
    for (const sFirefly& firefly : m_fireflies)
        m_volume.Draw(Place(firefly.position, glm::vec3(1.1f)), {1.1f * firefly.color, 1});
}

void cCourt::DrawFireflies() const {
    for (const sFirefly& firefly : m_fireflies)
        m_square.Draw(Place(firefly.position, glm::vec3(0.032f)), {5.0f * firefly.color, 1});
}

void cCourt::DrawMist() const {
    for (int puff = 0; puff < 14; ++puff) {
        const float along = Share(puff, 14);
        const glm::vec3 place{2.5f * std::sin(40 * along + 0.2f * m_time), 0.3f, 22 * along - 13};
        m_square.Draw(Place(place, glm::vec3(2)), {0.005f, 0.006f, 0.013f, 1});
    }
}

} // namespace mygame
