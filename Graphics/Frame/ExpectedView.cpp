#include "ExpectedView.h"

#include "../Resources/NeverDestroyed.h"

namespace dihedral::Internal {
namespace {

// It belongs to the process, since lists may outlive the device.
struct sLatestView {
    std::mutex mutex;
    sCameraSettings camera;
    glm::ivec2 viewportSize{0};
};

} // namespace

void NoteSubmittedCamera(const sCameraSettings& camera) {
    auto& latest = NeverDestroyed<sLatestView>();
    const std::lock_guard lock(latest.mutex);
    latest.camera = camera;
}

void NoteSubmittedList(const cDrawListState& list, const sRecordingView& view) {
    auto& latest = NeverDestroyed<sLatestView>();
    const std::lock_guard lock(latest.mutex);
    latest.viewportSize = list.viewportSize = view.viewportSize;
}

void ExpectCamera(cDrawListState& list, const std::optional<sCameraSettings>& camera) {
    if (!list.IsEmpty())
        return;
    auto& latest = NeverDestroyed<sLatestView>();
    const std::lock_guard lock(latest.mutex);
    const glm::ivec2 size = list.viewportSize.x != 0 ? list.viewportSize : latest.viewportSize;
    sDrawSettings settings;
    settings.camera = camera.value_or(latest.camera);
    list.SetCuller(size.x != 0 ? cDrawCuller(DescribeRecording(settings, size).frustum) : cDrawCuller());
}

} // namespace dihedral::Internal
