#include "Backend/Choice.h"
#include "Device/sDevice.h"

#include <Dihedral/Engine/Log.h>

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

} // namespace

std::string_view NameOf(eApi api) {
    return api == eApi::Direct3D11 ? "Direct3D 11" : api == eApi::OpenGL ? "OpenGL" : "the default API";
}

cResult Graphics::ListAdapters(std::vector<sAdapter>& adapters, eApi api) {
    return CatchOutOfMemory([&] { return ListAdaptersOf(api, adapters); });
}

cResult Graphics::Initialize(cWindow& window, const sGraphicsDescriptor& descriptor) {
    return CatchOutOfMemory([&]() -> cResult {
        if (g_device != nullptr)
            return cResult::Failure(Checks::noDevice, "Graphics is initialised already; call Graphics::CleanUp first");
        sSurface* surface = window.Surface();
        if (surface == nullptr)
            return cResult::Failure(Checks::noDevice, "Graphics::Initialize needs an initialised window");
        DIHEDRAL_TRY(CheckDescriptor(descriptor));

        const sBackendOptions options{
            descriptor.debug.value_or(EnvironmentSwitch("DIHEDRAL_DEBUG", isDebugBuild || cRenderDoc::IsLoaded())),
            descriptor.shaderCache, cRenderDoc::IsLoaded(), descriptor.adapter, descriptor.frameLatency};
        std::unique_ptr<iBackend> backend;
        DIHEDRAL_TRY(ChooseBackend(descriptor.api, *surface, options, descriptor.secondsToAwaitGpu, backend));

        auto device = std::make_unique<sDevice>(std::move(backend), *surface, options.debug);
        device->isBatching = EnvironmentSwitch("DIHEDRAL_BATCHING", true);
        device->reloader.SetEnabled(EnvironmentSwitch("DIHEDRAL_HOT_RELOAD", false));
        device->frame.vsync = descriptor.vsync;
        device->frame.windowSettings = {.name = "Window",
                                        .colors = {{eFormat::RGBA8Srgb}},
                                        .depth = {descriptor.depthFormat},
                                        .samples = descriptor.samples};
        const glm::uvec2 size = surface->Size();
        const sDeviceInfo& info = device->backend->Info();
        const cResult sized = ResizeWindowTarget(*device, {std::max(size.x, 1u), std::max(size.y, 1u)});
        if (sized.Code() == eResult::DeviceLost)
            NoteLostDevice(info);
        DIHEDRAL_TRY(sized);

        Log(eLogLevel::Info, Concat(NameOf(info.api), " on ", info.renderer));
        surface->beforeCleanUp = &Graphics::CleanUp;
        g_device = device.release();
        return {};
    });
}

void Graphics::CleanUp() {
    if (g_device == nullptr)
        return;
    if (OwnDevice() == nullptr)
        return ReportNoDevice("Graphics::CleanUp");
    if (g_device->loss)
        NoteLostDevice(g_device->backend->Info());
    g_device->surface.beforeCleanUp = nullptr;
    delete std::exchange(g_device, nullptr);
}

bool Graphics::IsInitialized() {
    return g_device != nullptr;
}

const sDeviceInfo& Graphics::Device() {
    static const sDeviceInfo none;
    return g_device != nullptr ? g_device->backend->Info() : none;
}

sFormatSupport Graphics::Support(eFormat format) {
    return OwnDevice() != nullptr ? SupportOf(*g_device, format) : sFormatSupport{};
}

} // namespace dihedral
