// What the game submits for the draws that follow: the camera, the time, constants and shared resources.

#include "Device/Calls.h"
#include "Frame/ExpectedView.h"

#include <Dihedral/Graphics/Graphics.h>

#include <cmath>

namespace dihedral {

using namespace Internal;

namespace {

cResult SubmitResource(cShaderGlobals& globals, std::string_view name, bool isBuffer, sResourceBinding binding) {
    if (binding.resource && !binding.resource->IsUsable())
        return Unusable(binding.resource.get(), {});
    globals.SetResource(name, isBuffer, std::move(binding));
    return {};
}

void SetCamera(cFrame& frame, const sCameraSettings& camera) {
    frame.Set(&sDrawSettings::camera, camera);
    NoteSubmittedCamera(camera);
}

} // namespace

void Graphics::SubmitCamera(const cCamera& camera) {
    WithDeviceOrReport("Graphics::SubmitCamera", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckCamera(camera.View(), camera.Projection(1)));
        SetCamera(device.frame, {.camera = camera, .view = camera.View()});
        return {};
    });
}

void Graphics::SubmitCamera(const glm::mat4& view, const glm::mat4& projection) {
    WithDeviceOrReport("Graphics::SubmitCamera", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckCamera(view, projection));
        SetCamera(device.frame, {.view = view, .projection = projection});
        return {};
    });
}

void Graphics::SubmitPixelCamera(const sPixelCamera& camera) {
    WithDeviceOrReport("Graphics::SubmitPixelCamera", [&](sDevice& device) -> cResult {
        if (!(camera.zoom > 0))
            return cResult::Failure(Checks::camera, "the zoom is ", camera.zoom, ", and must be above 0");
        glm::mat4 view(1);
        view[0].x = view[1].y = camera.zoom;
        view[3] = {-camera.zoom * camera.position, 0, 1};
        if (!std::isfinite(camera.zoom + view[3].x + view[3].y + camera.anchor.x + camera.anchor.y))
            return cResult::Failure(Checks::camera, "the position, the anchor or the zoom is not finite");
        SetCamera(device.frame, {.view = view, .pixelAnchor = camera.anchor});
        return {};
    });
}

void Graphics::SubmitTime(float seconds) {
    WithDeviceOrReport("Graphics::SubmitTime", [&](sDevice& device) -> cResult {
        if (!std::isfinite(seconds))
            return cResult::Failure(Checks::time, "the time is ", seconds);
        device.frame.Set(&sDrawSettings::time, std::optional(seconds));
        return {};
    });
}

void Graphics::SubmitClear(const glm::vec4& color, float depth) {
    WithDeviceOrReport("Graphics::SubmitClear", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckClear(color, depth));
        cWindowTarget* window = nullptr;
        DIHEDRAL_TRY(device.windows.NeedSelected(window));
        if (const sClear clear{color, depth, std::uint8_t{0}}; clear != window->Clear()) {
            device.frame.SendWaitingDraws();
            window->SetClear(clear);
        }
        return {};
    });
}

void Graphics::SubmitConstants(cConstants<eBlockScope::Frame> constants) {
    WithDeviceOrReport("Graphics::SubmitConstants", [&](sDevice& device) -> cResult {
        if (constants.Identity() == nullptr)
            return cResult::Failure(Checks::constantsMismatch, "no constants were given");
        device.globals.SetConstants(constants.Identity()->layout, constants.Bytes());
        return {};
    });
}

void Graphics::SubmitTexture(std::string_view name, const cTexture& texture, const sSampler& sampler,
                             const sTextureView& view) {
    WithDeviceOrReport("Graphics::SubmitTexture", [&](sDevice& device) -> cResult {
        sResourceBinding binding{sAccess::Share<cResourceState>(texture), nullptr, view};
        DIHEDRAL_TRY(device.samplers.Find(sampler, binding.sampler));
        return SubmitResource(device.globals, name, false, std::move(binding));
    });
}

void Graphics::SubmitBuffer(std::string_view name, const cBuffer& buffer) {
    WithDeviceOrReport("Graphics::SubmitBuffer", [&](sDevice& device) {
        return SubmitResource(device.globals, name, true, {sAccess::Share<cResourceState>(buffer)});
    });
}

} // namespace dihedral
