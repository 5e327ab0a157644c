#pragma once

#include "../Resources/sAccess.h"
#include "sDevice.h"

namespace dihedral::Internal {

// This file is the edge of the API. Each public call starts here, which checks that there is a device and that this is
// its thread, and turns running out of memory into a result.

// The device that the public calls work on, if Graphics is initialised.
extern sDevice* g_device;
// The CurrentThread that it belongs to, or one of the two values below. Other threads read only this.
extern std::atomic<std::uintptr_t> g_deviceThread;
constexpr std::uintptr_t noDeviceThread = 0, endedDeviceThread = 1;

// Makes `device` that device.
cResult StartDevice(std::unique_ptr<sDevice> device);
// Does nothing while the device belongs to another thread that is still running.
void StopDevice();
// What a window of the device calls before it goes away. The last one stops the device.
void LetGoOfWindow(sSurface& surface);

// The device, if there is one and this is its thread.
inline sDevice* OwnDevice() {
    return g_deviceThread.load(std::memory_order_relaxed) == CurrentThread() ? g_device : nullptr;
}

cResult NoDevice(std::string_view call);
void ReportNoDevice(std::string_view call);

// How each public call that returns a result starts. `function` takes the device. On a lost device calls fail in all
// kinds of ways, as if a format were not supported or a shader did not compile, so each failure asks for the real
// cause.
template <typename Function>
cResult WithDevice(std::string_view call, Function function) {
    return CatchOutOfMemory([&] {
        if (OwnDevice() == nullptr)
            return NoDevice(call);
        cResult result = function(*g_device);
        return result ? cResult{} : g_device->status.Explain(std::move(result));
    });
}

// The same for a call that returns nothing, whose failure goes to RenderFrame.
template <typename Function>
void WithDeviceOrReport(std::string_view call, Function function) {
    sDevice* device = OwnDevice();
    if (device == nullptr)
        return ReportNoDevice(call);
    device->status.Errors().Attempt([&] { return function(*device).Within(call); });
}

void RefuseBinding(const cMaterialState* material, std::string_view call, std::string_view kind);

// The same for Bind, which can afford no more than this.
inline void BindForDrawing(const cMaterialState* material, const char* call, const char* kind) {
    sDevice* device = OwnDevice();
    if (device != nullptr && material != nullptr && material->Binding().session == device->resources.Session())
        [[likely]]
        device->materials.Bind(material->Binding());
    else
        RefuseBinding(material, call, kind);
}

} // namespace dihedral::Internal
