#include "Calls.h"

#include <Dihedral/Engine/Log.h>

namespace dihedral::Internal {
namespace {

std::atomic<bool> g_hasLoggedNoDevice = false;

} // namespace

sDevice* g_device = nullptr;

cResult StartDevice(std::unique_ptr<sDevice> device) {
    const sDeviceInfo& info = device->backend->Info();
    const cResult sized = device->window.Initialize();
    if (sized.Code() == eResult::DeviceLost)
        NoteLostDevice(info);
    DIHEDRAL_TRY(sized);
    Log(eLogLevel::Info, Concat(NameOf(info.api), " on ", info.renderer));
    g_hasLoggedNoDevice = false;
    g_device = device.release();
    return {};
}

void StopDevice() {
    if (g_device->status.IsLost())
        NoteLostDevice(g_device->backend->Info());
    delete std::exchange(g_device, nullptr);
}

cResult NoDevice(std::string_view call) {
    if (g_device == nullptr)
        return cResult::Failure(Checks::noDevice, call, " needs Graphics::Initialize first");
    return cResult::Failure(Checks::wrongThread, call, " was called on another thread than Graphics::Initialize");
}

void ReportNoDevice(std::string_view call) {
    if (g_device != nullptr)
        g_device->status.NoteWrongThread();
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
