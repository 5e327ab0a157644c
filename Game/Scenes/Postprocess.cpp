// Lamps far brighter than white, drawn into a multisampled floating-point target, then bloomed and tone-mapped.

#include "../Scenery/Maths.h"
#include "../Scenery/cBloom.h"
#include "Scenes.h"

namespace mygame {
namespace {

using namespace dihedral;

class cPostprocessScene final : public iScene {
public:
    cResult Initialize(const sOptions& /*options*/) override {
        using namespace GeometryFactory;
        DIHEDRAL_TRY(m_pillar.Initialize(GenerateBox({0, -1, 0}, {0.72f, 2, 0.72f}), "Pillar"));
        DIHEDRAL_TRY(m_ring.Initialize(GenerateTorus(1, 0.016f, 96, 8), "Ring"));
        DIHEDRAL_TRY(m_ball.Initialize(GenerateSphere(48, 24), "Ball"));
        DIHEDRAL_TRY(m_lit.Initialize({.shader = Shaders::Lit}));
        DIHEDRAL_TRY(m_glowing.Initialize({.shader = Shaders::Unlit}));
        return m_bloom.Initialize(4, {.exposure = 0.9f, .bloomStrength = 0.13f});
    }

    cResult Draw(const sMoment& moment) override {
        Shaders::LitLighting lighting{
            .sunColor{0.01f, 0.012f, 0.03f}, .skyColor{0.008f, 0.01f, 0.03f}, .groundColor{0, 0, 0}, .lightCount = 3};
        const std::array<glm::vec3, 3> colors{{{1, 0.3f, 0.04f}, {0.04f, 0.5f, 1}, {1, 0.05f, 0.42f}}};
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const float angle = 0.5f * moment.time + fullTurn * Share(i, colors.size()) + 0.7f;
            lighting.lights[i] = {.position = OnCircle(angle, 4.3f, 1.4f), .range = 12, .color = 6.0f * colors[i]};
        }
        Graphics::SubmitConstants(lighting);
        Graphics::SubmitCamera(SceneCamera(moment, OnCircle(0.6f - 0.05f * moment.time, 12, 5.2f), {0, 1.5f, 0}));

        DIHEDRAL_TRY(m_bloom.BeginScene(moment.size));
        m_lit.Bind();
        m_ball.Draw(Place({0, 2.5f, 0}, glm::vec3(1.15f)), {0.7f, 0.7f, 0.7f, 1});
        for (int z = -14; z <= 14; ++z) {
            for (int x = -14; x <= 14; ++x) {
                glm::vec3 top = 0.8f * glm::vec3(x, 0, z);
                top.y = 0.3f * std::sin(1.2f * glm::length(top) - 1.5f * moment.time);
                m_pillar.Draw(Place(top), {0.35f, 0.35f, 0.38f, 1});
            }
        }
        m_glowing.Bind();
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const float share = Share(i, colors.size());
            m_ball.Draw(Place(lighting.lights[i].position, glm::vec3(0.17f)), glm::vec4(30.0f * colors[i], 1));
            m_ring.Draw(
                Place({0, 2.5f, 0}, glm::vec3(1.6f + share), 0.7f, OnCircle(fullTurn * share + 0.4f * moment.time, 1)),
                glm::vec4(9.0f * colors[i], 1));
        }
        return m_bloom.EndScene();
    }

private:
    cMesh m_pillar;
    cMesh m_ring;
    cMesh m_ball;
    cEffect m_lit;
    cEffect m_glowing;
    cBloom m_bloom;
};

} // namespace

std::unique_ptr<iScene> CreatePostprocessScene() {
    return std::make_unique<cPostprocessScene>();
}

} // namespace mygame
