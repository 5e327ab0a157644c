#include "Calls.h"

#include "../../Platform/ThreadEnd.h"

#include <Dihedral/Engine/Log.h>

namespace dihedral::Internal {
namespace {

std::atomic<bool> g_hasLoggedNoDevice = false;

// This only sets the device free. Destroying it waits for the driver's threads, which is not safe while a thread ends.
void LeaveDeviceBehind() {
    g_device->backend->LeaveThread();
    g_device->resources.SetThread(endedDeviceThread);
    g_deviceThread = endedDeviceThread;
}

void AdoptDeviceIfLeftBehind() {
    if (std::uintptr_t ended = endedDeviceThread; g_deviceThread.compare_exchange_strong(ended, CurrentThread())) {
        g_device->resources.SetThread(CurrentThread());
        g_device->backend->EnterThread();
    }
}

} // namespace

sDevice* g_device = nullptr;
std::atomic<std::uintptr_t> g_deviceThread = noDeviceThread;

cResult StartDevice(std::unique_ptr<sDevice> device) {
    const sDeviceInfo& info = device->backend->Info();
    const cResult sized = device->windows.Initialize();
    if (sized.Code() == eResult::DeviceLost)
        NoteLostDevice(info);
    DIHEDRAL_TRY(sized);
    Log(eLogLevel::Info, Concat(NameOf(info.api), " on ", info.renderer));
    DIHEDRAL_TRY(CallAtThreadEnd(&LeaveDeviceBehind));
    g_hasLoggedNoDevice = false;
    g_device = device.release();
    g_deviceThread = CurrentThread();
    g_device->windows.Selected()->Surface().beforeCleanUp = &LetGoOfWindow;
    return {};
}

void StopDevice() {
    AdoptDeviceIfLeftBehind();
    if (OwnDevice() == nullptr)
        return;
    if (g_device->status.IsLost())
        NoteLostDevice(g_device->backend->Info());
    CancelCallAtThreadEnd();
    delete std::exchange(g_device, nullptr);
    g_deviceThread = noDeviceThread;
}

void LetGoOfWindow(sSurface& surface) {
    sDevice* device = OwnDevice();
    if (device == nullptr || device->windows.Count() == 1)
        return StopDevice();
    device->status.Errors().Attempt([&] { device->frame.SendWaitingDraws(); });
    device->windows.Remove(surface);
}

cResult NoDevice(std::string_view call) {
    if (g_deviceThread == endedDeviceThread)
        return cResult::Failure(
            Checks::wrongThread, call,
            " was called after the thread of Graphics::Initialize has ended; initialise Graphics again");
    if (g_deviceThread == noDeviceThread || g_deviceThread == CurrentThread())
        return cResult::Failure(Checks::noDevice, call, " needs Graphics::Initialize first");
    return cResult::Failure(Checks::wrongThread, call, " was called on another thread than Graphics::Initialize");
}

void ReportNoDevice(std::string_view call) {
    if (const std::uintptr_t thread = g_deviceThread; thread != noDeviceThread && thread != endedDeviceThread)
        cDeviceStatus::NoteWrongThread();
    else if (!g_hasLoggedNoDevice.exchange(true))
        Log(eLogLevel::Error, NoDevice(call).Message());
}

void RefuseBinding(const cMaterialState* material, std::string_view call, std::string_view kind) {
    WithDeviceOrReport(call, [&](sDevice& device) {
        device.materials.Bind({});
        return Unusable(material, kind);
    });
}

} // namespace dihedral::Internal
