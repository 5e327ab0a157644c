// The standard shapes, each on a plinth.

#include "../Scenery/Maths.h"
#include "../Scenery/cLandscape.h"
#include "Scenes.h"

namespace mygame {
namespace {

using namespace dihedral;

class cShapesScene final : public iScene {
public:
    cResult Initialize(const sOptions& /*options*/) override {
        using namespace GeometryFactory;
        const std::array<glm::vec2, 8> spinningTop{{{0, -0.95f},
                                                    {0.9f, -0.1f},
                                                    {0.9f, -0.1f},
                                                    {0.9f, 0.1f},
                                                    {0.9f, 0.1f},
                                                    {0.12f, 0.4f},
                                                    {0.12f, 0.9f},
                                                    {0, 0.95f}}};
        DIHEDRAL_TRY(m_shapes[0].Initialize(GenerateTorus(0.7f, 0.3f, 64, 32), "Torus"));
        DIHEDRAL_TRY(m_shapes[1].Initialize(GenerateBox({0, 0, 0}, glm::vec3(1.25f)), "Box"));
        DIHEDRAL_TRY(m_shapes[2].Initialize(GenerateCone(0.75f, 1.6f, 64), "Cone"));
        DIHEDRAL_TRY(m_shapes[3].Initialize(GenerateCapsule(0.5f, 1, 48, 16), "Capsule"));
        DIHEDRAL_TRY(m_shapes[4].Initialize(GenerateCylinder(0.62f, 1.4f, 64), "Cylinder"));
        DIHEDRAL_TRY(m_shapes[5].Initialize(GenerateRevolution(spinningTop, 64), "Spinning top"));
        DIHEDRAL_TRY(m_sphere.Initialize(GenerateSphere(64, 32), "Sphere"));
        DIHEDRAL_TRY(m_plinth.Initialize(GenerateCylinder(1, 1, 64), "Plinth"));

        cEffect lit;
        DIHEDRAL_TRY(lit.Initialize({.shader = Shaders::Lit}));
        DIHEDRAL_TRY(m_glaze.Initialize(lit, "Glaze"));
        DIHEDRAL_TRY(m_glaze.SetConstants(Shaders::LitMaterial{.specular = glm::vec3(0.55f), .shininess = 90}));
        return m_landscape.Initialize({.sky = {.zenith{0.3f, 0.45f, 0.7f}, .horizon{0.66f, 0.7f, 0.78f}},
                                       .ground{0.56f, 0.58f, 0.62f},
                                       .tile{0.68f, 0.69f, 0.72f},
                                       .tileSize = 1.5f,
                                       .radius = 18});
    }

    cResult Draw(const sMoment& moment) override {
        m_landscape.Light({.sunDirection{0.6f, -0.75f, -0.35f},
                           .sunColor{0.85f, 0.76f, 0.62f},
                           .skyColor{0.36f, 0.42f, 0.54f},
                           .groundColor{0.3f, 0.27f, 0.26f}},
                          7, [&] { DrawShapes(moment.time); });

        Graphics::BeginPass({.name = "Shapes"});
        Graphics::SubmitCamera(SceneCamera(moment, OnCircle(0.1f * moment.time + 0.1f, 12.5f, 6.5f), {0, 1.2f, 0}));
        m_glaze.Bind();
        DrawShapes(moment.time);
        m_landscape.Draw();
        Graphics::EndPass();
        return {};
    }

private:
    void DrawShapes(float time) const {
        const glm::vec4 plaster(0.85f, 0.83f, 0.8f, 1);
        m_plinth.Draw(Place({0, 0.9f, 0}, {0.9f, 1.8f, 0.9f}), plaster);
        m_sphere.Draw(Place({0, 2.8f, 0}), {0.03f, 0.035f, 0.06f, 1});
        for (std::size_t i = 0; i < m_shapes.size(); ++i) {
            const float share = Share(i, m_shapes.size());
            const float angle = fullTurn * share - 0.33f;
            const float height = 1.5f + 0.08f * std::sin(1.5f * time + 2 * angle);
            m_plinth.Draw(Place(OnCircle(angle, 3.9f, 0.15f), {1.15f, 0.3f, 1.15f}), plaster);
            m_shapes[i].Draw(
                Place(OnCircle(angle, 3.9f, height), glm::vec3(1), 0.6f, OnCircle(0.5f * time + angle + 0.8f, 1)),
                glm::vec4(Palette(share), 1));
        }
    }

    std::array<cMesh, 6> m_shapes;
    cMesh m_sphere;
    cMesh m_plinth;
    cMaterial m_glaze;
    cLandscape m_landscape;
};

} // namespace

std::unique_ptr<iScene> CreateShapesScene() {
    return std::make_unique<cShapesScene>();
}

} // namespace mygame
