#include "View.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace dihedral::Internal {
namespace {

sRectangle Intersect(const sRectangle& a, const sRectangle& b) {
    const std::int32_t x = std::max(a.x, b.x);
    const std::int32_t y = std::max(a.y, b.y);
    const auto extent = [](std::int32_t start, std::int64_t endA, std::int64_t endB) {
        return static_cast<std::int32_t>(std::max<std::int64_t>(std::min(endA, endB) - start, 0));
    };
    return {x, y, extent(x, std::int64_t{a.x} + a.width, std::int64_t{b.x} + b.width),
            extent(y, std::int64_t{a.y} + a.height, std::int64_t{b.y} + b.height)};
}

glm::vec3 RowOf(const glm::mat4& matrix, int row) {
    return {matrix[0][row], matrix[1][row], matrix[2][row]};
}

// Leaves depth as it is, as having no camera does.
bool KeepsClipDepth(const glm::mat4& projection) {
    return RowOf(projection, 3) == glm::vec3(0) && RowOf(projection, 2) == glm::vec3(0, 0, 1) && projection[3].z == 0;
}

// A left-handed orthographic matrix is also a right-handed one with reversed depth. The camera is taken to look towards
// most of its depth range, as in Standard.glsl.
bool ReversesOrthographicDepth(const sCameraSettings& settings, const glm::mat4& projection) {
    const glm::vec3 slope = RowOf(projection, 2);
    const bool isLeftHanded = !settings.camera && (0.5f - projection[3].z) * glm::sign(slope.z) > 0.25f;
    return slope.x == 0 && slope.y == 0 && (slope.z > 0) != isLeftHanded;
}

glm::vec3 AwayFrom(const sCameraSettings& settings, const glm::mat4& projection) {
    const glm::mat3 view(settings.view);
    if (RowOf(projection, 3) != glm::vec3(0))
        return RowOf(projection, 3) * view;
    return RowOf(projection, 2) * view * (ReversesOrthographicDepth(settings, projection) ? -1.0f : 1.0f);
}

// A reflection in the view does that, and so does a flipped or left-handed projection. Reversed depth does not.
bool TurnsFacesOver(const sViewConstants& camera, const glm::vec3& away) {
    const float volume = glm::dot(glm::cross(RowOf(camera.viewProjection, 0), RowOf(camera.viewProjection, 1)), away);
    // In clip space a face is the way it looks on the screen.
    return KeepsClipDepth(camera.projection) ? volume < 0 : volume > 0;
}

glm::vec3 PositionOf(const sCameraSettings& settings) {
    return settings.camera ? settings.camera->Position() : glm::vec3(glm::inverse(settings.view)[3]);
}

sRectangle ViewportOf(const sDrawSettings& settings, glm::ivec2 targetSize) {
    return settings.viewport.value_or(sRectangle{0, 0, targetSize.x, targetSize.y});
}

// Never 0, so that it can be divided by.
glm::vec2 SizeOf(const sRectangle& viewport) {
    return {std::max(viewport.width, 1), std::max(viewport.height, 1)};
}

glm::mat4 ProjectionOf(const sCameraSettings& settings, glm::vec2 viewportSize) {
    if (settings.pixelAnchor) {
        const glm::vec2 first = -glm::floor(*settings.pixelAnchor * viewportSize);
        const glm::vec2 last = first + viewportSize;
        return glm::orthoRH_ZO(first.x, last.x, last.y, first.y, -1.0f, 1.0f);
    }
    return settings.camera ? settings.camera->Projection(viewportSize.x / viewportSize.y) : settings.projection;
}

cResult CheckRectangle(const std::optional<sRectangle>& area, std::int32_t largestSide, std::int32_t farthestCorner) {
    if (area && (std::min(area->width, area->height) < 0 || std::max(area->width, area->height) > largestSide ||
                 std::min(area->x, area->y) < -farthestCorner || std::max(area->x, area->y) > farthestCorner))
        return cResult::Failure(Checks::rectangle, area->width, 'x', area->height, " at (", area->x, ", ", area->y,
                                ") needs sides from 0 to ", largestSide, " and a corner within ", farthestCorner,
                                " of the origin");
    return {};
}

} // namespace

sPassView DescribeView(const sDrawSettings& settings, glm::ivec2 targetSize, float frameTime) {
    const sRectangle whole{0, 0, targetSize.x, targetSize.y};
    sPassView view{.viewport = ViewportOf(settings, targetSize), .isBatching = settings.isBatching};
    view.scissor = Intersect(Intersect(view.viewport, whole), settings.scissor.value_or(whole));

    const sCameraSettings& camera = settings.camera;
    sViewConstants& constants = view.constants;
    constants.viewport = glm::vec4(glm::vec2(view.viewport.x, view.viewport.y), SizeOf(view.viewport));
    constants.view = camera.view;
    constants.projection = ProjectionOf(camera, SizeOf(view.viewport));
    constants.viewProjection = constants.projection * constants.view;
    constants.inverseViewProjection = glm::inverse(constants.viewProjection);
    constants.cameraPosition = PositionOf(camera);
    constants.time = settings.time.value_or(frameTime);
    view.away = AwayFrom(camera, constants.projection);
    view.isMirrored = TurnsFacesOver(constants, view.away);
    return view;
}

sRecordingView DescribeRecording(const sDrawSettings& settings, glm::ivec2 targetSize) {
    const glm::vec2 size = SizeOf(ViewportOf(settings, targetSize));
    const glm::mat4 projection = ProjectionOf(settings.camera, size);
    return {{projection * settings.camera.view, PositionOf(settings.camera), size},
            AwayFrom(settings.camera, projection),
            glm::ivec2(size)};
}

cResult CheckCamera(const glm::mat4& view, const glm::mat4& projection) {
    for (int column = 0; column < 4; ++column) {
        const glm::vec4 sum = view[column] + projection[column];
        if (!std::isfinite(sum.x + sum.y + sum.z + sum.w))
            return cResult::Failure(Checks::camera, "column ", column, " of the view or the projection is not finite");
    }
    return {};
}

cResult CheckClear(const std::optional<glm::vec4>& color, std::optional<float> depth) {
    if (color && !std::isfinite(color->r + color->g + color->b + color->a))
        return cResult::Failure(Checks::clearValue, "the clear colour (", color->r, ", ", color->g, ", ", color->b,
                                ", ", color->a, ") is not finite");
    if (depth && !(*depth >= 0 && *depth <= 1))
        return cResult::Failure(Checks::clearValue, "the clear depth is ", *depth, ", not from 0 to 1");
    return {};
}

cResult CheckViewport(const std::optional<sRectangle>& viewport, const sLimits& limits) {
    // The rest of Direct3D's range is left for the viewport's size.
    constexpr std::int32_t farthestCorner = 16383;
    return CheckRectangle(viewport, static_cast<std::int32_t>(limits.textureSize), farthestCorner);
}

cResult CheckScissor(const std::optional<sRectangle>& scissor) {
    return CheckRectangle(scissor, INT32_MAX, INT32_MAX);
}

} // namespace dihedral::Internal
