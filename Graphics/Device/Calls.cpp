#include "Calls.h"

#include "../../Platform/ThreadEnd.h"
#include "../Resources/NeverDestroyed.h"

#include <Dihedral/Engine/Log.h>

namespace dihedral::Internal {
namespace {

std::atomic<bool> g_hasLoggedNoDevice = false;

struct sVisits {
    std::mutex mutex;
    std::condition_variable ended;
    sDevice* device = nullptr; // while visits may begin
    std::uint32_t count = 0;
};

void AllowVisitsTo(sDevice* device) {
    auto& visits = NeverDestroyed<sVisits>();
    const std::lock_guard lock(visits.mutex);
    visits.device = device;
}

void EndVisits() {
    AllowVisitsTo(nullptr);
    g_device->uploads.Refuse(cResult::Failure(Checks::noDevice, "Graphics was cleaned up before the upload"));
    auto& visits = NeverDestroyed<sVisits>();
    std::unique_lock lock(visits.mutex);
    visits.ended.wait(lock, [&] { return visits.count == 0; });
}

// This only sets the device free. Destroying it waits for the driver's threads, which is not safe while a thread ends.
void LeaveDeviceBehind() {
    AllowVisitsTo(nullptr);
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

cVisit::cVisit() {
    auto& visits = NeverDestroyed<sVisits>();
    const std::lock_guard lock(visits.mutex);
    m_device = visits.device;
    visits.count += m_device != nullptr ? 1 : 0;
}

cVisit::~cVisit() {
    auto& visits = NeverDestroyed<sVisits>();
    const std::lock_guard lock(visits.mutex);
    if (m_device != nullptr && --visits.count == 0)
        visits.ended.notify_all();
}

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
    AllowVisitsTo(g_device);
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
    EndVisits();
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

cResult NoDeviceToVisit(std::string_view call) {
    return g_deviceThread == endedDeviceThread
               ? NoDevice(call)
               : cResult::Failure(Checks::noDevice, call, " needs Graphics::Initialize first");
}

void ReportNoDevice(std::string_view call) {
    if (const std::uintptr_t thread = g_deviceThread; thread != noDeviceThread && thread != endedDeviceThread)
        cDeviceStatus::NoteWrongThread();
    else if (!g_hasLoggedNoDevice.exchange(true))
        Log(eLogLevel::Error, NoDevice(call).Message());
}

void BindInFull(const cMaterialState* material, std::string_view call, std::string_view kind) {
    WithDeviceOrReport(call, [&](sDevice& device) {
        if (material != nullptr)
            material->FinishUploads();
        cResult result = CheckUsable(material, kind);
        device.materials.Bind(result ? material->Binding() : sBinding{});
        return result;
    });
}

} // namespace dihedral::Internal
