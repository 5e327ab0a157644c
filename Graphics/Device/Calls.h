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

inline bool IsFrameThread() {
    return OwnDevice() != nullptr;
}

// Keeps the device from being cleaned up while another thread than its own is in a call.
class cVisit {
public:
    cVisit();
    cVisit(const cVisit&) = delete;
    cVisit& operator=(const cVisit&) = delete;
    ~cVisit();

    // Null if there is none, or its end has begun.
    sDevice* Device() const { return m_device; }

private:
    sDevice* m_device = nullptr;
};

cResult NoDevice(std::string_view call);
cResult NoDeviceToVisit(std::string_view call);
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

// The same for a call that any thread may make. Unless IsFrameThread, `function` uses only the parts of the device that
// say that they allow it, and leaves the rest to `uploads`.
template <typename Function>
cResult WithDeviceOnAnyThread(std::string_view call, Function function) {
    if (IsFrameThread())
        return WithDevice(call, function);
    return CatchOutOfMemory([&] {
        const cVisit visit;
        return visit.Device() != nullptr ? function(*visit.Device()) : NoDeviceToVisit(call);
    });
}

// Has the frame's thread do a little work: now if this is that thread, and otherwise among the uploads.
template <typename Work>
cResult DoOnFrameThread(sDevice& device, Work work) {
    if (IsFrameThread())
        return CatchOutOfMemory(work);
    return device.uploads.Add([work = std::move(work)] { return CatchOutOfMemory(work); });
}

// How a call starts that returns nothing, and whose failure goes to RenderFrame.
template <typename Function>
void WithDeviceOrReport(std::string_view call, Function function) {
    sDevice* device = OwnDevice();
    if (device == nullptr)
        return ReportNoDevice(call);
    device->status.Errors().Attempt([&] { return function(*device).Within(call); });
}

void BindInFull(const cMaterialState* material, std::string_view call, std::string_view kind);

// The same for Bind, which can afford no more than this.
inline void BindForDrawing(const cMaterialState* material, const char* call, const char* kind) {
    sDevice* device = OwnDevice();
    if (device != nullptr && material != nullptr && !material->HasUploads() &&
        material->Binding().session == device->resources.Session()) [[likely]]
        device->materials.Bind(material->Binding());
    else
        BindInFull(material, call, kind);
}

} // namespace dihedral::Internal
