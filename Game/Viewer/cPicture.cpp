#include "cPicture.h"

#include "../Scenery/Materials.h"

#include <Dihedral/Dihedral.h>

namespace mygame::viewer {

using namespace dihedral;

cResult cPicture::Initialize() {
    m_painted.reset();
    m_target.CleanUp();
    DIHEDRAL_TRY(m_quad.Initialize(GeometryFactory::GenerateFullscreenQuad(), "Picture"));
    DIHEDRAL_TRY(InitializeMaterial(m_copy, Shaders::Unlit, cRenderState::Overlay(), "Picture"));
    return m_painter.Initialize();
}

cResult cPicture::Show(const cWorkspace& workspace, glm::uvec2 size, bool isHeld) {
    constexpr double secondsToSettle = 0.4;
    if (m_target.Size() != size)
        DIHEDRAL_TRY(Resize(size));
    const sSubject subject{workspace.settings, workspace.Orbit(), size, workspace.Revision()};
    const bool hasChanged = m_painted != subject;
    if (hasChanged || (m_isCoarse && !isHeld && m_sinceChange.Seconds() > secondsToSettle)) {
        const auto isHeavy = [](const sPlacedModel& placed) { return placed.model->HasCoarseMesh(); };
        m_isCoarse = hasChanged && std::any_of(workspace.Placed().begin(), workspace.Placed().end(), isHeavy);
        DIHEDRAL_TRY(m_painter.Paint(workspace, m_target, m_isCoarse));
        m_painted = subject;
        m_sinceChange = {};
    }

    Graphics::SubmitCamera(glm::mat4(1), glm::mat4(1));
    Graphics::BeginPass({.name = "Picture"});
    Graphics::SetViewport(sRectangle{0, 0, static_cast<std::int32_t>(size.x), static_cast<std::int32_t>(size.y)});
    m_copy.Bind();
    m_quad.Draw();
    Graphics::EndPass();
    return {};
}

cResult cPicture::Resize(glm::uvec2 size) {
    DIHEDRAL_TRY(m_target.Initialize({.name = "Picture",
                                      .width = size.x,
                                      .height = size.y,
                                      .colors{{eFormat::RGBA8Srgb}},
                                      .depth{eFormat::Depth32Float},
                                      .samples = 4}));
    return m_copy.SetTexture("baseColorMap", m_target.Color(), {.filter = eFilter::Nearest, .wrap = eWrap::Clamp});
}

} // namespace mygame::viewer
