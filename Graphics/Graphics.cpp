#include "Device/Calls.h"

#include <Dihedral/Graphics/Graphics.h>
#include <Dihedral/Graphics/cReadback.h>

namespace dihedral {

using namespace Internal;

namespace {

// RenderDoc's own calls may leave an error behind, as when a headless frame has no window to make a thumbnail of.
cResult FinishCapture(cRenderDoc& renderDoc, cDeviceStatus& status) {
    status.Errors().Report(status.Explain({}));
    cResult result = renderDoc.EndFrame();
    static_cast<void>(status.Explain({}));
    return result;
}

} // namespace

// Whichever step fails, the frame ends, so that the next one starts clean.
cResult Graphics::RenderFrame() {
    if (const sDevice* device = OwnDevice(); device != nullptr && device->windows.AreAllAbandoned()) {
        StopDevice();
        return CatchOutOfMemory([] {
            return cResult::Failure(Checks::noDevice,
                                    "the window was cleaned up on another thread, so Graphics is now too");
        });
    }
    return WithDevice("Graphics::RenderFrame", [](sDevice& device) {
        cFirstError& errors = device.status.Errors();

        // Draw and show.
        device.frame.Act().EndOpenPasses();
        device.windows.RemoveAbandoned();
        if (!device.status.IsLost()) {
            errors.Attempt([&] { device.timer.EndFrame(); });
            errors.Attempt([&] { device.frame.Act().Present(); });
        }
        device.frame.EndFrame();
        if (device.renderDoc.IsCapturing())
            errors.Attempt([&] { return FinishCapture(device.renderDoc, device.status); });

        // No draw is waiting now, so resources can be replaced and freed.
        errors.Attempt([&] { device.reloader.Update(); });
        device.collector.Collect();
        if (device.status.IsLost())
            device.uploads.Refuse(device.status.Explain({}));
        device.uploads.RunForFrame();
        device.programs.DestroyOrphans();
        errors.Attempt([&] { return device.meshes.EndFrame(); });
        if (!device.status.IsLost())
            errors.Attempt([&] { return device.materials.EndFrame(); });

        device.renderDoc.BeginFrame();
        return device.status.EndFrame();
    });
}

cResult Graphics::ReadFrame(sImage& image) {
    cReadback readback;
    DIHEDRAL_TRY(readback.RequestFrame());
    return readback.Read(image);
}

cResult Graphics::WaitForGpu() {
    return WithDevice("Graphics::WaitForGpu", [](sDevice& device) {
        device.meshes.Upload();
        device.frame.Act().WaitForGpu();
        return device.status.Explain({});
    });
}

void Graphics::SetVsync(bool vsync) {
    WithDeviceOrReport("Graphics::SetVsync", [&](sDevice& device) -> cResult {
        device.windows.SetVsync(vsync);
        return {};
    });
}

} // namespace dihedral
