#include "cSmoothing.h"

#include "../Scenery/Materials.h"
#include "../Scenery/Maths.h"

#include <Shaders/Smoothing.h>

namespace mygame {

using namespace dihedral;

cResult cSmoothing::Initialize() {
    return InitializeMaterial(m_material, Shaders::Smoothing, cRenderState::Overlay());
}

cResult cSmoothing::Resize(glm::uvec2 size) {
    Cut();
    DIHEDRAL_TRY(m_blended.Initialize(
        {.name = "Smoothing", .width = size.x, .height = size.y, .colors = {{eFormat::RGBA16Float}}}));
    DIHEDRAL_TRY(
        m_history.Initialize({.name = "History", .width = size.x, .height = size.y, .format = eFormat::RGBA16Float}));
    return m_material.SetTexture("history", m_history, {.wrap = eWrap::Clamp});
}

float cSmoothing::Phase() const {
    return Share(m_frames % places, places);
}

glm::mat4 cSmoothing::Shifted(const glm::mat4& projection) const {
    const glm::vec3 pixels = OnCircle(fullTurn * Phase() + 0.32f, 0.4f);
    const glm::vec2 shift = 2.0f * glm::vec2(pixels.x, pixels.z) / glm::vec2(m_blended.Size());
    return glm::translate(glm::mat4(1), {shift, 0}) * projection;
}

cResult cSmoothing::Add(const cTexture& frame, const glm::mat4& viewProjection) {
    if (m_frames == 0)
        m_earlierViewProjection = viewProjection;
    // With this frame's shift, a pixel that has not moved finds its own past.
    DIHEDRAL_TRY(
        m_material.SetConstants(Shaders::SmoothingMaterial{.toEarlierPicture = Shifted(m_earlierViewProjection),
                                                           .share = Share(1, std::min(m_frames + 1, places)),
                                                           .trust = m_frames < places ? 1.0f : 0.0f}));
    DIHEDRAL_TRY(m_material.SetTexture("current", frame, {.filter = eFilter::Nearest, .wrap = eWrap::Clamp}));
    Graphics::DrawFullScreen(m_material, {.target = &m_blended});
    m_earlierViewProjection = viewProjection;
    ++m_frames;
    return m_history.Copy(m_blended.Color());
}

} // namespace mygame
