#pragma once

#include "../Backend/EntryPoints.h"

// Which API and which adapter Graphics starts on.
namespace dihedral::Internal {

struct sBackendRequest {
    eApi api = eApi::Default;
    sBackendOptions options;
    std::uint32_t frameLatency = 1;
    double secondsToAwaitGpu = 0;
};

// An API counts as working only if it can also show frames in the window.
struct sChosenBackend {
    std::unique_ptr<iBackend> backend;
    std::unique_ptr<iSwapChain> swapChain; // null if the window is headless
};

// Any API but Default, and any adapter that the options name, is never replaced by another.
cResult ChooseBackend(const sBackendRequest& request, sSurface& surface, sChosenBackend& chosen);
// Leaves `swapChain` null for a headless surface.
cResult CreateSwapChainFor(sSurface& surface, iBackend& backend, std::uint32_t frameLatency,
                           std::unique_ptr<iSwapChain>& swapChain);
// Has the next ChooseBackend wait for the GPU of a device that was lost.
void NoteLostDevice(const sDeviceInfo& device);
cResult ListAdaptersOf(eApi api, std::vector<sAdapter>& adapters);

} // namespace dihedral::Internal
