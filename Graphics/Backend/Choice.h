#pragma once

#include "iBackend.h"

// Which API and which adapter Graphics starts on.
namespace dihedral::Internal {

// Any API but Default, and any adapter that the options name, is never replaced by another.
cResult ChooseBackend(eApi api, sSurface& surface, const sBackendOptions& options, double secondsToAwaitGpu,
                      std::unique_ptr<iBackend>& backend);
// Has the next ChooseBackend wait for the GPU of a device that was lost.
void NoteLostDevice(const sDeviceInfo& device);
cResult ListAdaptersOf(eApi api, std::vector<sAdapter>& adapters);

} // namespace dihedral::Internal
