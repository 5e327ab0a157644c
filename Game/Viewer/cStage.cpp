#include "cStage.h"

#include "../Scenery/Materials.h"
#include "SeeThroughState.h"

#include <Dihedral/Dihedral.h>
#include <ViewerShaders/Backdrop.h>
#include <ViewerShaders/Floor.h>
#include <ViewerShaders/Footprint.h>
#include <ViewerShaders/Soften.h>

namespace mygame::viewer {

using namespace dihedral;

cResult cStage::Initialize() {
    constexpr std::uint32_t side = 192;
    m_shadowRevision.reset();
    m_environmentFile.reset();
    DIHEDRAL_TRY(m_quad.Initialize(GeometryFactory::GenerateFullscreenQuad(), "Backdrop"));
    DIHEDRAL_TRY(m_plane.Initialize(GeometryFactory::GeneratePlane({4, 4}, 8, 8), "Floor"));
    DIHEDRAL_TRY(m_footprints.Initialize({"Footprints", side, side, {{eFormat::R16Float}}}));
    DIHEDRAL_TRY(m_shadow.Initialize({"Floor's shadow", side, side, {{eFormat::R16Float}}}));

    const sBlendEquation darkest{eBlendFactor::One, eBlendFactor::One, eBlendOperation::Max};
    DIHEDRAL_TRY(InitializeMaterial(m_backdrop, shaders::Backdrop, cRenderState::Overlay(), "Backdrop"));
    DIHEDRAL_TRY(
        InitializeMaterial(m_floor, shaders::Floor, SeeThroughState(sBlend::Premultiplied(), eCull::Back), "Floor"));
    DIHEDRAL_TRY(
        InitializeMaterial(m_footprint, shaders::Footprint, cRenderState::Overlay({darkest, darkest}), "Footprint"));
    DIHEDRAL_TRY(InitializeMaterial(m_soften, shaders::Soften, cRenderState::Overlay(), "Soften"));
    DIHEDRAL_TRY(m_soften.SetTexture("source", m_footprints.Color(), {.wrap = eWrap::Clamp}));
    return m_floor.SetTexture("shadow", m_shadow.Color(), {.wrap = eWrap::Clamp});
}

cResult cStage::Light(const cWorkspace& workspace) {
    const sViewSettings& settings = workspace.settings;
    // The light goes round with the camera, so no side of a model is ever dark.
    Shaders::LitLighting lighting{.sunDirection = workspace.Orbit().Axes() * -DirectionAt(settings.lightAngles),
                                  .sunColor = settings.lightColor * settings.lightStrength,
                                  .skyColor = glm::vec3(0.92f, 1, 1.15f) * settings.ambient,
                                  .groundColor = glm::vec3(0.42f, 0.4f, 0.38f) * settings.ambient};
    for (const auto& [model, transform] : workspace.Placed())
        AddSceneLights(model->Pose(), transform * model->SceneToUnit(), lighting);
    Graphics::SubmitConstants(lighting);
    if (settings.showsFloor && std::exchange(m_shadowRevision, workspace.Revision()) != workspace.Revision())
        DrawShadow(workspace);
    return SubmitEnvironment(workspace);
}

cResult cStage::SubmitEnvironment(const cWorkspace& workspace) {
    const std::filesystem::path& file = workspace.settings.environment;
    const auto isScene = [](const sPlacedModel& placed) { return placed.model->ShowsScene(); };
    if (file.empty() && std::none_of(workspace.Placed().begin(), workspace.Placed().end(), isScene))
        return {};
    if (m_environmentFile != file) {
        const cResult loaded = file.empty() ? cResult{} : m_environment.Load(file);
        if (workspace.IsUnattended() || loaded.Code() == eResult::DeviceLost)
            DIHEDRAL_TRY(loaded);
        if (!loaded)
            Log(eLogLevel::Error, loaded.Message());
        if (file.empty() || !loaded)
            DIHEDRAL_TRY(m_environment.Initialize());
        m_environmentFile = file;
    }
    // The studio leaves room for the viewer's own light.
    m_environment.Submit((file.empty() ? 0.7f : 1) * workspace.settings.ambient / sViewSettings{}.ambient);
    return {};
}

void cStage::DrawBackdrop(const sViewSettings& settings) const {
    if (settings.showsEnvironment && !settings.environment.empty())
        return m_environment.DrawBackground(0, true);
    const glm::vec3 tint = glm::mix(glm::vec3(0.85f, 1, 1.35f), glm::vec3(1), settings.backdrop);
    m_backdrop.Bind();
    m_quad.Draw(glm::mat4(1), glm::vec4(tint * settings.backdrop * settings.backdrop, 1));
}

void cStage::DrawFloor(const cWorkspace& workspace) const {
    // A model's flat underside must not fight with it.
    const float height = workspace.FloorHeight() - 0.002f;
    m_floor.Bind();
    m_plane.Draw(glm::translate(glm::mat4(1), {0, height, 0}), glm::vec4(ContrastingGrey(workspace.settings), 0.3f));
}

void cStage::DrawShadow(const cWorkspace& workspace) const {
    const glm::mat4 ontoFloor = glm::translate(glm::mat4(1), {0, -workspace.FloorHeight(), 0});
    Graphics::BeginPass({.name = "Footprints", .target = &m_footprints});
    m_footprint.Bind();
    for (const auto& [model, transform] : workspace.Placed()) {
        for (std::uint32_t i = 0; i < model->Surfaces().size(); ++i) {
            const glm::vec4 color(std::clamp(model->Surfaces()[i].material.opacity, 0.45f, 1.0f));
            model->Mesh(true).Draw({.transform = ontoFloor * transform, .color = color, .submesh = i});
        }
    }
    Graphics::EndPass();

    Graphics::DrawFullScreen(m_soften, {.name = "Floor's shadow", .target = &m_shadow});
}

glm::vec3 ContrastingGrey(const sViewSettings& settings) {
    return settings.backdrop < 0.55f ? glm::vec3(0.62f, 0.68f, 0.78f) : glm::vec3(0.01f);
}

} // namespace mygame::viewer
