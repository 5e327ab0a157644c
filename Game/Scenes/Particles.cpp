// A galaxy. A compute shader moves the stars in a buffer, and one draw reads them from there.

#include "../Scenery/Maths.h"
#include "../Scenery/cBloom.h"
#include "Scenes.h"

#include <Shaders/DrawStars.h>
#include <Shaders/MoveStars.h>

namespace mygame {
namespace {

using namespace dihedral;

class cParticlesScene final : public iScene {
public:
    cResult Initialize(const sOptions& options) override {
        m_count = options.objects.value_or(100'000);
        cBuffer stars;
        DIHEDRAL_TRY(stars.Initialize({.name = "Stars", .size = m_count * sizeof(Shaders::MoveStarsStar)})
                         .Within("--objects ", m_count));
        cEffect effect;
        DIHEDRAL_TRY(effect.Initialize({.shader = Shaders::MoveStars}));
        DIHEDRAL_TRY(m_move.Initialize(effect, "Move stars"));
        DIHEDRAL_TRY(m_move.SetBuffer("Stars", stars));
        DIHEDRAL_TRY(effect.Initialize(
            {.shader = Shaders::DrawStars, .renderState = cRenderState::Overlay(sBlend::Additive())}));
        DIHEDRAL_TRY(m_draw.Initialize(effect, "Draw stars"));
        DIHEDRAL_TRY(m_draw.SetBuffer("Stars", stars));
        DIHEDRAL_TRY(m_quad.Initialize(GeometryFactory::GenerateFullscreenQuad(), "Star"));
        return m_bloom.Initialize(1, {.exposure = 0.6f, .bloomStrength = 0.1f});
    }

    cResult Draw(const sMoment& moment) override {
        constexpr std::uint32_t groupSize = 256;
        DIHEDRAL_TRY(m_move.SetConstants(Shaders::MoveStarsMaterial{.seconds = moment.time, .count = m_count}));
        Graphics::Dispatch(m_move, (m_count + groupSize - 1) / groupSize);

        Graphics::SubmitCamera(SceneCamera(moment, {0, 8.5f, 12}, {0, -0.6f, 0}));
        DIHEDRAL_TRY(m_bloom.BeginScene(moment.size));
        m_draw.Bind();
        m_quad.Draw({.instances = m_count});
        return m_bloom.EndScene();
    }

private:
    std::uint32_t m_count = 0;
    cMaterial m_move;
    cMaterial m_draw;
    cMesh m_quad;
    cBloom m_bloom;
};

} // namespace

std::unique_ptr<iScene> CreateParticlesScene() {
    return std::make_unique<cParticlesScene>();
}

} // namespace mygame
