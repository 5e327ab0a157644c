#include "Choice.h"

#include <Dihedral/Engine/Log.h>
#include <Dihedral/Platform/cClock.h>

#include <thread>

namespace dihedral::Internal {
namespace {

struct sLostGpu {
    eApi api;
    std::string adapter;
    cClock since{};
};

// Never destroyed, since a static window cleans Graphics up as the program ends.
std::optional<sLostGpu>& LostGpu() {
    static auto* const lost = new std::optional<sLostGpu>;
    return *lost;
}

struct sEntryPoints {
    decltype(&CreateOpenGLBackend) create = nullptr;
    decltype(&ListOpenGLAdapters) listAdapters = nullptr;
};

cResult FindEntryPoints(eApi api, sEntryPoints& entryPoints) {
#ifdef DIHEDRAL_DIRECT3D
    if (api == eApi::Direct3D11)
        entryPoints = {CreateDirect3DBackend, ListDirect3DAdapters};
#endif
#ifdef DIHEDRAL_OPENGL
    if (api == eApi::OpenGL)
        entryPoints = {CreateOpenGLBackend, ListOpenGLAdapters};
#endif
    return entryPoints.create != nullptr ? cResult{}
                                         : cResult::Failure(eResult::Unsupported, "this build does not include it");
}

// Calls `attempt` with the API, or with each that the default stands for until one succeeds.
template <typename Attempt>
cResult TryApi(eApi api, const Attempt& attempt) {
    const auto attemptOn = [&](eApi one) { return attempt(one).Within(NameOf(one), " is not available"); };
    if (api != eApi::Default)
        return attemptOn(api);
#if defined(DIHEDRAL_DIRECT3D) && defined(DIHEDRAL_OPENGL)
    const cResult direct3D = attemptOn(eApi::Direct3D11);
    if (direct3D)
        return {};
    if (const cResult openGL = attemptOn(eApi::OpenGL); !openGL)
        return cResult::Failure(openGL.Code(), direct3D.Message(), "; ", openGL.Message());
    Log(eLogLevel::Warning, Concat(direct3D.Message(), "; using OpenGL"));
    return {};
#elif defined(DIHEDRAL_DIRECT3D)
    return attemptOn(eApi::Direct3D11);
#else
    return attemptOn(eApi::OpenGL);
#endif
}

// Once a flip-model swap chain has presented to a window, Windows shows nothing that OpenGL draws there. Wine has the
// same trouble the other way round.
cResult LeaveOtherApiBehind(eApi api, sSurface& surface) {
    if (!(api == eApi::OpenGL ? surface.hasHadDirect3D : surface.hasHadOpenGL))
        return {};
    if (!surface.replace)
        return cResult::Failure(eResult::Unsupported, "the other API has drawn into the game's window; make a new one");
    return surface.replace();
}

cResult CreateBackend(eApi api, const sBackendRequest& request, sSurface& surface, sChosenBackend& chosen) {
    sEntryPoints entryPoints;
    DIHEDRAL_TRY(FindEntryPoints(api, entryPoints));
    DIHEDRAL_TRY(LeaveOtherApiBehind(api, surface));
    sChosenBackend made;
    DIHEDRAL_TRY(entryPoints.create(surface, request.options, made.backend));
    DIHEDRAL_TRY(CreateSwapChainFor(surface, *made.backend, request.frameLatency, made.swapChain));
    chosen = std::move(made);
    return {};
}

// While a driver restarts, its GPU is missing, refuses devices or loses them again, and software or a slower GPU would
// start at once. `chosen` stays empty if the time runs out.
cResult AwaitGpu(const sLostGpu& lost, sBackendRequest request, sSurface& surface, sChosenBackend& chosen) {
    request.options.adapter = lost.adapter;
    for (; lost.since.Seconds() < request.secondsToAwaitGpu;
         std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
        cResult result = CreateBackend(lost.api, request, surface, chosen);
        if (result || result.Code() == eResult::OutOfMemory)
            return result;
    }
    return {};
}

} // namespace

cResult ChooseBackend(const sBackendRequest& request, sSurface& surface, sChosenBackend& chosen) {
    if (request.options.isGuest)
        return TryApi(request.api, [&](eApi one) { return CreateBackend(one, request, surface, chosen); });
    std::optional<sLostGpu>& lost = LostGpu();
    const std::string& adapter = request.options.adapter;
    const bool wantsLostGpu = lost && (request.api == eApi::Default || request.api == lost->api) &&
                              (adapter.empty() || adapter == lost->adapter);
    if (wantsLostGpu)
        DIHEDRAL_TRY(AwaitGpu(*lost, request, surface, chosen));
    if (!chosen.backend)
        DIHEDRAL_TRY(TryApi(request.api, [&](eApi one) { return CreateBackend(one, request, surface, chosen); }));

    const sDeviceInfo& info = chosen.backend->Info();
    if (wantsLostGpu && info.adapter != lost->adapter)
        Log(eLogLevel::Warning, Concat(lost->adapter, " has not come back; using ", info.adapter));
    if (info.isSoftware && adapter.empty())
        Log(eLogLevel::Warning,
            Concat("no GPU can run ", NameOf(info.api), "; drawing in software, on ", info.adapter));
    lost.reset();
    return {};
}

cResult CreateSwapChainFor(sSurface& surface, iBackend& backend, std::uint32_t frameLatency,
                           std::unique_ptr<iSwapChain>& swapChain) {
    if (surface.handle == 0)
        return {};
    const eApi api = backend.Info().api;
    DIHEDRAL_TRY(LeaveOtherApiBehind(api, surface));
    DIHEDRAL_TRY(backend.CreateSwapChain(surface, frameLatency, swapChain));
    (api == eApi::OpenGL ? surface.hasHadOpenGL : surface.hasHadDirect3D) = true;
    return {};
}

void NoteLostDevice(const sDeviceInfo& device) {
    if (!device.isSoftware)
        UnlessOutOfMemory([&] { LostGpu() = sLostGpu{device.api, device.adapter}; });
}

cResult ListAdaptersOf(eApi api, std::vector<sAdapter>& adapters) {
    return TryApi(api, [&](eApi one) -> cResult {
        sEntryPoints entryPoints;
        DIHEDRAL_TRY(FindEntryPoints(one, entryPoints));
        return entryPoints.listAdapters(adapters);
    });
}

} // namespace dihedral::Internal
