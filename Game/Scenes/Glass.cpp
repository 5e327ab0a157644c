// Coloured glass, drawn in any order. The pass sorts it from back to front.

#include "../Scenery/Maths.h"
#include "../Scenery/cLandscape.h"
#include "Scenes.h"

#include <vector>

namespace mygame {
namespace {

using namespace dihedral;

// A bottle of height 1, with a round belly and a flared neck.
sMeshData BlowBottle() {
    std::vector<glm::vec2> profile{{0, 0.005f}};
    for (int i = 0; i <= 48; ++i) {
        const float y = Share(i, 48);
        const float belly = std::exp(-(y - 0.26f) * (y - 0.26f) * 18);
        profile.emplace_back(0.05f + 0.24f * belly + 0.06f * std::pow(y, 14.0f), y + 0.005f);
    }
    return GeometryFactory::GenerateRevolution(profile, 48);
}

class cGlassScene final : public iScene {
public:
    cResult Initialize(const sOptions& /*options*/) override {
        DIHEDRAL_TRY(m_bottle.Initialize(BlowBottle(), "Bottle"));
        DIHEDRAL_TRY(m_ball.Initialize(GeometryFactory::GenerateSphere(48, 24), "Ball"));
        DIHEDRAL_TRY(m_lit.Initialize({.shader = Shaders::Lit}));
        for (std::size_t side = 0; side < m_sides.size(); ++side) {
            cRenderState state = cRenderState::Transparent(sBlend::Premultiplied());
            state.cull = side == 0 ? eCull::Front : eCull::Back;
            cEffect effect;
            DIHEDRAL_TRY(effect.Initialize({.shader = Shaders::Glass, .renderState = state}));
            DIHEDRAL_TRY(m_sides[side].Initialize(effect, side == 0 ? "Far side of glass" : "Near side of glass"));
            DIHEDRAL_TRY(
                m_sides[side].SetConstants(Shaders::GlassMaterial{.baseColor = glm::vec4(1), .shininess = 300}));
        }
        return m_landscape.Initialize(
            {.sky = {.zenith{0.004f, 0.006f, 0.014f}, .horizon{0.004f, 0.007f, 0.018f}, .glow{0.015f, 0.035f, 0.08f}},
             .ground{0.02f, 0.024f, 0.034f},
             .tile{0.14f, 0.15f, 0.18f},
             .radius = 12});
    }

    cResult Draw(const sMoment& moment) override {
        const auto drawPearls = [&] {
            for (int i = 0; i < bottles; ++i)
                m_ball.Draw(Place(BottlePlace(i) + glm::vec3(0, 0.27f, 0), glm::vec3(0.24f)), {1, 0.9f, 0.75f, 1});
        };
        m_landscape.Light({.sunDirection{0.55f, -0.7f, -0.45f},
                           .sunColor{1.2f, 1.15f, 1.05f},
                           .skyColor{0.22f, 0.25f, 0.34f},
                           .groundColor{0.3f, 0.3f, 0.34f}},
                          6, drawPearls);
        Graphics::SubmitCamera(SceneCamera(moment, OnCircle(0.15f * moment.time, 10.5f, 3.6f), {0, 1.5f, 0}));

        Graphics::BeginPass({.name = "Solids"});
        m_lit.Bind();
        drawPearls();
        m_landscape.Draw();
        Graphics::EndPass();

        Graphics::BeginPass({.name = "Glass", .order = eDrawOrder::BackToFront});
        for (int i = 0; i < bottles; ++i) {
            const float height = 3.1f + 0.7f * std::sin(2.4f * static_cast<float>(i));
            DrawGlass(m_bottle, Place(BottlePlace(i), {3, height, 3}), glm::vec4(Palette(Share(i, bottles)), 0.3f));
        }
        cRandom random;
        for (int i = 0; i < 16; ++i) {
            const float age = glm::fract(Share(i, 16) + 0.06f * moment.time);
            const float radius = random.Between(0.2f, 0.5f) * std::sin(age * fullTurn / 2);
            DrawGlass(m_ball, Place(OnCircle(2.4f * static_cast<float>(i), 1.5f * age, 5 * age), glm::vec3(radius)),
                      {0.6f, 0.8f, 1, 0.015f});
        }
        Graphics::EndPass();
        return {};
    }

private:
    static constexpr int bottles = 7;

    static glm::vec3 BottlePlace(int index) { return OnCircle(fullTurn * Share(index, bottles) + 0.6f, 3.1f); }

    // Draws at equal depths keep their order, so the near side covers the far side.
    void DrawGlass(const cMesh& mesh, const glm::mat4& transform, const glm::vec4& color) const {
        for (const cMaterial& side : m_sides) {
            side.Bind();
            mesh.Draw(transform, color);
        }
    }

    cMesh m_bottle;
    cMesh m_ball;
    cEffect m_lit;
    std::array<cMaterial, 2> m_sides;
    cLandscape m_landscape;
};

} // namespace

std::unique_ptr<iScene> CreateGlassScene() {
    return std::make_unique<cGlassScene>();
}

} // namespace mygame
