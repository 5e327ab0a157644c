#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/Graphics.h>
#include <Dihedral/Graphics/cSunShadows.h>
#include <Dihedral/Shaders/Lit.h>

#include <glm/ext/matrix_clip_space.hpp>

#include <cmath>

namespace dihedral {
namespace {

// The smallest sphere around a slice of the view, as its centre's distance and its radius. Neither changes as the
// camera turns, so texels keep their size.
glm::vec2 SphereAroundSlice(const glm::mat4& projection, float start, float end) {
    const float corner = glm::length(glm::vec2(1 / projection[0][0], 1 / projection[1][1]));
    if (projection[2][3] == 0)
        return {(start + end) / 2, std::hypot(corner, (end - start) / 2)};
    const float middle = std::min((start + end) / 2 * (1 + corner * corner), end);
    return {middle, std::hypot(corner * end, end - middle)};
}

} // namespace

cResult cSunShadows::Initialize(const sSunShadowsDescriptor& descriptor) {
    const auto [distance, cascades, size, ratio] = descriptor;
    if (!(distance > 0 && std::isfinite(distance) && ratio > 0 && ratio < 1) || cascades < 1 || cascades > 4 ||
        size < 32 || size > 4096)
        return cResult::Failure(eResult::InvalidArgument,
                                "sun shadows need a distance above 0, 1 to 4 cascades, a size from 32 to 4096 "
                                "and a ratio between 0 and 1, not ",
                                distance, ", ", cascades, ", ", size, " and ", ratio);
    DIHEDRAL_TRY(m_atlas.Initialize(
        {.name = "Sun shadows", .width = size * cascades, .height = size, .depth{eFormat::Depth32Float}}));
    m_settings = descriptor;
    return {};
}

void cSunShadows::DrawCascades(const cCamera& camera, float aspect, glm::vec3 sunDirection,
                               const std::function<void()>& drawCasters) const {
    const float sunLength = glm::length(sunDirection);
    if (!(aspect > 0 && sunLength > 0 && std::isfinite(aspect + sunLength)))
        return Extension::ReportFailure("cSunShadows::Draw",
                                        cResult::Failure(Checks::camera, "the aspect is ", aspect,
                                                         " and the sun's direction has the length ", sunLength));
    const auto [distance, count, size, ratio] = m_settings;
    const glm::mat4 projection = camera.Projection(aspect);
    glm::mat4 sunView = cCamera().LookAt(glm::vec3(0), sunDirection).View();
    const auto inSunView = [&](float ahead) {
        return sunView * glm::vec4(camera.Position() + camera.Forward() * ahead, 1);
    };
    const glm::vec2 whole = SphereAroundSlice(projection, 0, distance);
    // The eye stands at the near plane. A range that lay mostly behind it would pass for a left-handed camera's.
    const float nearPlane = 0, farPlane = distance + 2 * whole.y;
    sunView[3].z = -inSunView(whole.x).z - whole.y - distance;
    Shaders::LitDihedralCascades cascades{.toSun =
                                              glm::orthoRH_ZO(-1.0f, 1.0f, -1.0f, 1.0f, nearPlane, farPlane) * sunView,
                                          .count = static_cast<std::int32_t>(count),
                                          .depthPerUnit = 1 / farPlane};

    Graphics::BeginPass({.name = "Sun shadows", .target = &m_atlas});
    const auto side = static_cast<std::int32_t>(size);
    for (std::int32_t i = 0; i < cascades.count; ++i) {
        const float end = distance * std::pow(ratio, static_cast<float>(cascades.count - 1 - i));
        const glm::vec2 sphere = SphereAroundSlice(projection, i == 0 ? 0 : end * ratio, end);
        // The rim is for the filter, and for moving the centre onto a whole texel.
        const float texel = 2 * sphere.y / static_cast<float>(side - 10), half = texel * static_cast<float>(side) / 2;
        const glm::vec2 center = glm::round(glm::vec2(inSunView(sphere.x)) / texel) * texel;
        cascades.squares[i] = glm::vec4(center, half, texel);
        Graphics::SetViewport(sRectangle{i * side, 0, side, side});
        Graphics::SubmitCamera(sunView, glm::orthoRH_ZO(center.x - half, center.x + half, center.y - half,
                                                        center.y + half, nearPlane, farPlane));
        drawCasters();
    }
    Graphics::EndPass();
    Graphics::SubmitCamera(camera);
    Graphics::SubmitConstants(cascades);
    Graphics::SubmitTexture("shadowMap", m_atlas.Depth(), {.wrap = eWrap::Clamp});
}

void cSunShadows::Withdraw() {
    Graphics::SubmitConstants(Shaders::LitDihedralCascades{});
    Graphics::SubmitTexture("shadowMap", cTexture());
}

} // namespace dihedral
