#pragma once

#include "../Batching/cRecorder.h"
#include "../Resources/sTargetState.h"

#include <Dihedral/Engine/cCamera.h>
#include <Dihedral/Graphics/eDrawOrder.h>

namespace dihedral::Internal {

// What Graphics::SubmitCamera was given.
struct sCameraSettings {
    std::optional<cCamera> camera; // if there is one, it gives the projection, at the viewport's aspect ratio
    glm::mat4 view{1};
    glm::mat4 projection{1};
    std::optional<glm::vec2> pixelAnchor; // if there is one, the projection is in the viewport's pixels

    bool operator==(const sCameraSettings&) const = default;
};

// What the game has set for the draws that follow.
struct sDrawSettings {
    sCameraSettings camera;
    std::optional<float> time;
    std::optional<sRectangle> viewport;
    std::optional<sRectangle> scissor;
    bool isBatching = true;
};

// Where and how draws land.
struct sPassView {
    const sTargetState* target = nullptr;
    sRectangle viewport;
    sRectangle scissor;
    sViewConstants constants{};
    glm::vec3 away{0, 0, 1}; // from the near plane towards the far one, in the world
    bool isMirrored = false;
    eDrawOrder order = eDrawOrder::Batched;
    eColorSpace colorSpace = eColorSpace::Linear;
    bool isBatching = true;
};

// Leaves the target and the order at their defaults. `frameTime` stands in for a time that was not submitted.
sPassView DescribeView(const sDrawSettings& settings, glm::ivec2 targetSize, float frameTime);
// Leaves the order at its default.
sRecordingView DescribeRecording(const sDrawSettings& settings, glm::ivec2 targetSize);

cResult CheckCamera(const glm::mat4& view, const glm::mat4& projection);
cResult CheckClear(const std::optional<glm::vec4>& color, std::optional<float> depth);
cResult CheckViewport(const std::optional<sRectangle>& viewport, const sLimits& limits);
cResult CheckScissor(const std::optional<sRectangle>& scissor);

} // namespace dihedral::Internal
