// A deferred renderer: the passes of one frame, in order. cCourt holds what they draw.

#include "../Scenery/Materials.h"
#include "../Scenery/Maths.h"
#include "../Scenery/cBloom.h"
#include "../Scenes/Scenes.h"
#include "cCascades.h"
#include "cCourt.h"
#include "cSmoothing.h"

#include <Shaders/Firefly.h>
#include <Shaders/Inlay.h>
#include <Shaders/MirroredStone.h>
#include <Shaders/Occlusion.h>
#include <Shaders/SoftWisp.h>
#include <Shaders/Stone.h>
#include <Shaders/Water.h>
#include <Shaders/Wisp.h>

namespace mygame {
namespace {

using namespace dihedral;

class cDeferredScene final : public iScene {
public:
    cResult Initialize(const sOptions& options) override {
        const cRenderState glowing = cRenderState::Transparent(sBlend::Additive());
        // The back of a volume shows wherever the camera is, and passes where a surface lies before it.
        const auto volume = [](const sBlend& blend, std::uint8_t colorMask) {
            return cRenderState{.blend = blend,
                                .colorMask = colorMask,
                                .depthTest = eCompare::Greater,
                                .depthWrite = false,
                                .cull = eCull::Front,
                                .depthClamp = true};
        };
        DIHEDRAL_TRY(InitializeMaterial(m_depthOnly, Shaders::Depth, {}));
        DIHEDRAL_TRY(InitializeMaterial(m_stone, Shaders::Stone, {.depthTest = eCompare::Equal, .depthWrite = false}));
        DIHEDRAL_TRY(InitializeMaterial(m_mirroredStone, Shaders::MirroredStone, {}));
        DIHEDRAL_TRY(
            InitializeMaterial(m_inlay, Shaders::Inlay, volume(sBlend::Alpha(), ColorMask::all - ColorMask::alpha)));
        DIHEDRAL_TRY(InitializeMaterial(m_occlusion, Shaders::Occlusion, cRenderState::Overlay()));
        DIHEDRAL_TRY(InitializeMaterial(m_sunlight, Shaders::Sunlight, cRenderState::Overlay()));
        DIHEDRAL_TRY(InitializeMaterial(m_firefly, Shaders::Firefly, volume(sBlend::Additive(), ColorMask::all)));
        DIHEDRAL_TRY(InitializeMaterial(m_water, Shaders::Water, cRenderState::Transparent()));
        DIHEDRAL_TRY(InitializeMaterial(m_softWisp, Shaders::SoftWisp, glowing));
        cRenderState mirroredGlow = glowing;
        mirroredGlow.cull = eCull::None;
        DIHEDRAL_TRY(InitializeMaterial(m_wisp, Shaders::Wisp, mirroredGlow));
        DIHEDRAL_TRY(m_court.Initialize(options.objects.value_or(cCourt::usualFireflies)));
        DIHEDRAL_TRY(m_cascades.Initialize());
        DIHEDRAL_TRY(m_sunlight.SetTexture("cascades", m_cascades.Maps(), {.wrap = eWrap::Clamp}));
        DIHEDRAL_TRY(m_smoothing.Initialize());
        m_size = {};
        return m_bloom.Initialize(1, {.exposure = 1.2f, .bloomStrength = 0.1f});
    }

    cResult Draw(const sMoment& moment) override {
        // A moment that does not follow on from the last has no history, so it is drawn at every shift at once.
        const bool isCut = moment.size != m_size || moment.time <= m_time;
        if (moment.size != m_size)
            DIHEDRAL_TRY(Resize(moment.size));
        if (isCut)
            m_smoothing.Cut();
        m_time = moment.time;
        m_court.MoveTo(moment.time);

        const cCamera camera =
            SceneCamera(moment, {3.2f * std::sin(0.12f * moment.time + 0.6f), 3.4f, 16}, {0, 1.2f, -2});
        const glm::mat4 projection = camera.Projection(Share(moment.size.x, moment.size.y));
        Shaders::SunlightEvening evening{.toSun = glm::normalize(glm::vec3(-0.75f, 0.3f, -0.55f)),
                                         .sunColor{0.6f, 0.24f, 0.09f}};
        m_cascades.Draw(camera, evening, [&] { m_court.DrawStone(); });
        for (std::uint32_t round = 0; round < (isCut ? cSmoothing::places : 1); ++round) {
            evening.phase = m_smoothing.Phase();
            Graphics::SubmitConstants(evening);
            DrawReflection(camera.View(), m_smoothing.Shifted(projection));
            Graphics::SubmitCamera(camera.View(), m_smoothing.Shifted(projection));
            DrawSurfaces();
            DrawLight();
            DIHEDRAL_TRY(m_smoothing.Add(m_light.Color(), projection * camera.View()));
        }
        return m_bloom.Show(m_smoothing.Picture());
    }

private:
    cResult Resize(glm::uvec2 size) {
        const glm::uvec2 half = (size + 1u) / 2u;
        DIHEDRAL_TRY(m_prepass.Initialize(
            {.name = "Depth prepass", .width = size.x, .height = size.y, .depth = {eFormat::Depth32Float}}));
        // The later passes test against that depth while their shaders read it.
        const sAttachment depth{.texture = &m_prepass.Depth()};
        DIHEDRAL_TRY(m_surfaces.Initialize({.name = "G-buffer",
                                            .colors = {{eFormat::RGBA8Srgb}, {eFormat::RGBA16Float}},
                                            .depth = depth,
                                            .readOnlyDepth = true}));
        DIHEDRAL_TRY(m_decals.Initialize(
            {.name = "Decals", .colors = {{.texture = &m_surfaces.Color(0)}}, .depth = depth, .readOnlyDepth = true}));
        DIHEDRAL_TRY(m_light.Initialize(
            {.name = "Light", .colors = {{eFormat::RGBA16Float}}, .depth = depth, .readOnlyDepth = true}));
        DIHEDRAL_TRY(m_openness.Initialize(
            {.name = "Ambient occlusion", .width = half.x, .height = half.y, .colors = {{eFormat::R8}}}));
        DIHEDRAL_TRY(m_reflection.Initialize({.name = "Reflection",
                                              .width = half.x,
                                              .height = half.y,
                                              .colors = {{eFormat::RGBA16Float}},
                                              .depth = {eFormat::Depth32Float}}));
        DIHEDRAL_TRY(m_smoothing.Resize(size));

        constexpr sSampler exact{.filter = eFilter::Nearest, .wrap = eWrap::Clamp}, smooth{.wrap = eWrap::Clamp};
        Graphics::SubmitTexture("depthMap", m_prepass.Depth(), exact);
        Graphics::SubmitTexture("colorMap", m_surfaces.Color(0), exact);
        Graphics::SubmitTexture("normalMap", m_surfaces.Color(1), exact);
        DIHEDRAL_TRY(m_sunlight.SetTexture("opennessMap", m_openness.Color(), smooth));
        DIHEDRAL_TRY(m_water.SetTexture("reflection", m_reflection.Color(), smooth));
        m_size = size;
        return {};
    }

    // The world upside down. The stone's shader clips away what lies under the water.
    void DrawReflection(const glm::mat4& view, const glm::mat4& projection) const {
        Graphics::BeginPass({.target = &m_reflection});
        Graphics::SubmitCamera(glm::scale(view, {1, -1, 1}), projection);
        m_mirroredStone.Bind();
        m_court.DrawStone();
        m_wisp.Bind();
        m_court.DrawFireflies();
        Graphics::EndPass();
    }

    void DrawSurfaces() const {
        Graphics::BeginPass({.target = &m_prepass});
        m_depthOnly.Bind();
        m_court.DrawStone();
        Graphics::EndPass();

        Graphics::BeginPass({.target = &m_surfaces, .order = eDrawOrder::Free});
        m_stone.Bind();
        m_court.DrawStone();
        Graphics::EndPass();

        Graphics::BeginPass({.target = &m_decals, .keep = true});
        m_inlay.Bind();
        m_court.DrawInlays();
        Graphics::EndPass();
        Graphics::DrawFullScreen(m_occlusion, {.target = &m_openness});
    }

    void DrawLight() const {
        Graphics::BeginPass({.target = &m_light});
        Graphics::DrawFullScreen(m_sunlight);
        m_firefly.Bind();
        m_court.DrawLightVolumes();
        m_water.Bind();
        m_court.DrawWater();
        m_softWisp.Bind();
        m_court.DrawMist();
        m_court.DrawFireflies();
        Graphics::EndPass();
    }

    glm::uvec2 m_size{0};
    float m_time = 0;
    cCourt m_court;
    cCascades m_cascades;
    cSmoothing m_smoothing;
    cBloom m_bloom;
    cRenderTarget m_prepass, m_surfaces, m_decals, m_openness, m_reflection, m_light;
    cMaterial m_depthOnly, m_stone, m_mirroredStone, m_inlay, m_occlusion, m_sunlight, m_firefly, m_water, m_wisp,
        m_softWisp;
};

} // namespace

std::unique_ptr<iScene> CreateDeferredScene() {
    return std::make_unique<cDeferredScene>();
}

} // namespace mygame
