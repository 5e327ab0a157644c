#include "sDevice.h"

#include <Dihedral/Engine/Log.h>

namespace dihedral::Internal {

sDevice::sDevice(sChosenBackend chosen, sSurface& surface, const sWindowSettings& settings, bool debug)
    : backend(std::move(chosen.backend)), isDebugging(debug),
      windows(*backend, resources, textures, surface, std::move(chosen.swapChain), settings) {
    waitingDraws.SetQueue(&frame);
}

sDevice::~sDevice() {
    frame.Abandon();
    waitingDraws.SetQueue(nullptr);

    // Once the device has let go of its own resources, those that are left are the game's.
    materials.Bind({});
    fullScreenTriangle.reset();
    windows.ReleaseTargets();
    globals.WithdrawResources();
    defaultTextures.Clear();
    cResourceList::DestroyOrphans();
    collector.CollectForLastTime(); // later, emptying a resource must not destroy others under DetachAll's feet
    if (isDebugging) {
        resources.ForEach([](const cResourceState& state) {
            UnlessOutOfMemory([&] { Log(eLogLevel::Warning, Concat(state.Label(), " outlives Graphics::CleanUp")); });
        });
    }
    resources.DetachAll();
}

} // namespace dihedral::Internal
