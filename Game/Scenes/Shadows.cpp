// A ring of columns in the evening sun. The same draws make the shadow map and then the picture.

#include "../Scenery/Maths.h"
#include "../Scenery/cLandscape.h"
#include "Scenes.h"

namespace mygame {
namespace {

using namespace dihedral;

class cShadowsScene final : public iScene {
public:
    cResult Initialize(const sOptions& /*options*/) override {
        using namespace GeometryFactory;
        const std::array<glm::vec2, 9> column{{{0.36f, 0},
                                               {0.36f, 0.1f},
                                               {0.27f, 0.2f},
                                               {0.26f, 0.3f},
                                               {0.25f, 1.5f},
                                               {0.2f, 3.1f},
                                               {0.22f, 3.2f},
                                               {0.34f, 3.32f},
                                               {0.34f, 3.4f}}};
        const std::array<glm::vec2, 8> lintel{
            {{3.2f, 0}, {4, 0}, {4, 0}, {4.08f, 0.45f}, {4.08f, 0.45f}, {3.2f, 0.45f}, {3.2f, 0.45f}, {3.2f, 0}}};
        DIHEDRAL_TRY(m_column.Initialize(GenerateRevolution(column, 24), "Column"));
        DIHEDRAL_TRY(m_lintel.Initialize(GenerateRevolution(lintel, 96), "Lintel"));
        DIHEDRAL_TRY(m_step.Initialize(GenerateCylinder(1, 1, 96), "Step"));
        DIHEDRAL_TRY(m_hoop.Initialize(GenerateTorus(1, 0.06f, 64, 12), "Hoop"));
        DIHEDRAL_TRY(m_orb.Initialize(GenerateSphere(32, 16), "Orb"));
        DIHEDRAL_TRY(m_lit.Initialize({.shader = Shaders::Lit}));
        return m_landscape.Initialize({.sky = {.zenith{0.02f, 0.04f, 0.17f},
                                               .horizon{0.42f, 0.15f, 0.12f},
                                               .glow{0.9f, 0.5f, 0.1f},
                                               .glowDirection{-0.6f, 0.02f, -0.8f}},
                                       .ground{0.46f, 0.25f, 0.15f},
                                       .tile{0.54f, 0.31f, 0.19f},
                                       .tileSize = 2,
                                       .radius = 60});
    }

    cResult Draw(const sMoment& moment) override {
        const float sway = std::sin(0.25f * moment.time);
        m_landscape.Light({.sunDirection = -OnCircle(-1.3f - 0.5f * sway, 1, 0.4f),
                           .sunColor{1.7f, 1.08f, 0.52f},
                           .skyColor{0.07f, 0.09f, 0.24f},
                           .groundColor{0.16f, 0.08f, 0.08f}},
                          7, [&] { DrawTemple(moment.time); });

        Graphics::BeginPass({.name = "Temple"});
        Graphics::SubmitCamera(SceneCamera(moment, OnCircle(0.06f * sway, 15, 4.2f), {2, 2.4f, 0}));
        m_lit.Bind();
        DrawTemple(moment.time);
        m_landscape.Draw();
        Graphics::EndPass();
        return {};
    }

private:
    void DrawTemple(float time) const {
        const glm::vec4 marble(0.74f, 0.7f, 0.66f, 1);
        for (const float top : {0.2f, 0.4f, 0.6f})
            m_step.Draw(Place({0, top - 0.1f, 0}, {5.6f - 2.2f * top, 0.2f, 5.6f - 2.2f * top}), marble);
        for (int i = 0; i < 12; ++i)
            m_column.Draw(Place(OnCircle(fullTurn * Share(2 * i + 1, 24), 3.6f, 0.6f)), marble);
        m_lintel.Draw(Place({0, 4, 0}), marble);

        // Each hoop turns within the one before.
        glm::mat4 gimbal = Place({0, 2.2f, 0}, glm::vec3(1.45f));
        for (int i = 0; i < 3; ++i) {
            m_hoop.Draw(gimbal *= Place(glm::vec3(0), glm::vec3(0.85f), 0.5f * time + 0.5f, {i % 2, 0, 1 - i % 2}),
                        {0.03f, 0.42f, 0.42f, 1});
        }
        m_orb.Draw(gimbal * Place(glm::vec3(0), glm::vec3(0.5f)), {1, 0.55f, 0.08f, 1});
    }

    cMesh m_column;
    cMesh m_lintel;
    cMesh m_step;
    cMesh m_hoop;
    cMesh m_orb;
    cEffect m_lit;
    cLandscape m_landscape;
};

} // namespace

std::unique_ptr<iScene> CreateShadowsScene() {
    return std::make_unique<cShadowsScene>();
}

} // namespace mygame
