#include "Device/Calls.h"
#include "Device/Start.h"

#include <Dihedral/Graphics/Graphics.h>

#include <cmath>
#include <cstdlib>

namespace dihedral {

using namespace Internal;

namespace {

#ifdef NDEBUG
constexpr bool isDebugBuild = false;
#else
constexpr bool isDebugBuild = true;
#endif

bool EnvironmentSwitch(const char* name, bool otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? std::string_view(value) != "0" : otherwise;
}

cResult CheckDescriptor(const sGraphicsDescriptor& descriptor) {
    constexpr std::uint32_t mostFrameLatency = 3;
    if (descriptor.frameLatency < 1 || descriptor.frameLatency > mostFrameLatency)
        return cResult::Failure(eResult::InvalidArgument, "frameLatency is ", descriptor.frameLatency,
                                ", and must be from 1 to ", mostFrameLatency);
    if (!std::isfinite(descriptor.secondsToAwaitGpu) || descriptor.secondsToAwaitGpu < 0)
        return cResult::Failure(eResult::InvalidArgument, "secondsToAwaitGpu is ", descriptor.secondsToAwaitGpu,
                                ", and must be finite and not negative");
    return {};
}

struct sHost {
    bool isGuest = false;
    void* gameDevice = nullptr;
};

cResult StartGraphics(sSurface* surface, const sGraphicsDescriptor& descriptor, const sHost& host) {
    if (g_deviceThread == endedDeviceThread)
        StopDevice();
    if (Graphics::IsInitialized())
        return cResult::Failure(Checks::noDevice, "Graphics is initialised already; call Graphics::CleanUp first");
    if (surface == nullptr)
        return cResult::Failure(Checks::noDevice, "Graphics::Initialize needs an initialised window");
    DIHEDRAL_TRY(CheckDescriptor(descriptor));

    const bool isUnderRenderDoc = cRenderDoc::IsLoaded();
    const bool debug = descriptor.debug.value_or(EnvironmentSwitch("DIHEDRAL_DEBUG", isDebugBuild || isUnderRenderDoc));
    const sBackendOptions options{debug,        descriptor.shaderCache, isUnderRenderDoc, descriptor.adapter,
                                  host.isGuest, host.gameDevice};
    sChosenBackend chosen;
    DIHEDRAL_TRY(ChooseBackend({descriptor.api, options, descriptor.frameLatency, descriptor.secondsToAwaitGpu},
                               *surface, chosen));

    const sWindowSettings settings{descriptor.depthFormat, descriptor.samples, descriptor.vsync,
                                   descriptor.frameLatency};
    auto device = std::make_unique<sDevice>(std::move(chosen), *surface, settings, debug);
    device->frame.Set(&sDrawSettings::isBatching, EnvironmentSwitch("DIHEDRAL_BATCHING", true));
    device->reloader.SetEnabled(EnvironmentSwitch("DIHEDRAL_HOT_RELOAD", false));
    return StartDevice(std::move(device));
}

} // namespace

std::string_view NameOf(eApi api) {
    return api == eApi::Direct3D11 ? "Direct3D 11" : api == eApi::OpenGL ? "OpenGL" : "the default API";
}

cResult Graphics::ListAdapters(std::vector<sAdapter>& adapters, eApi api) {
    return CatchOutOfMemory([&] { return ListAdaptersOf(api, adapters); });
}

cResult Graphics::Initialize(cWindow& window, const sGraphicsDescriptor& descriptor) {
    return CatchOutOfMemory([&] { return StartGraphics(window.Surface(), descriptor, {}); });
}

cResult Internal::StartAsGuest(eApi api, void* device, std::optional<bool> debug,
                               const std::optional<std::filesystem::path>& shaderCache) {
    return CatchOutOfMemory([&]() -> cResult {
        sSurface none; // a device starts with a window, which this stands in for
        DIHEDRAL_TRY(
            StartGraphics(&none, {.api = api, .depthFormat = eFormat::None, .debug = debug, .shaderCache = shaderCache},
                          {.isGuest = true, .gameDevice = device}));
        g_device->windows.Remove(none);
        return {};
    });
}

void Graphics::CleanUp() {
    StopDevice();
    if (IsInitialized())
        ReportNoDevice("Graphics::CleanUp");
}

bool Graphics::IsInitialized() {
    return g_deviceThread != noDeviceThread;
}

const sDeviceInfo& Graphics::Device() {
    static const sDeviceInfo none;
    return g_device != nullptr ? g_device->backend->Info() : none;
}

sFormatSupport Graphics::Support(eFormat format) {
    const cVisit visit;
    return visit.Device() != nullptr ? visit.Device()->textures.Support(format) : sFormatSupport{};
}

} // namespace dihedral
