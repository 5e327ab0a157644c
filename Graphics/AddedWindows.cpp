// Further windows on the device that Graphics::Initialize made.

#include "Device/Calls.h"

#include <Dihedral/Graphics/Graphics.h>

namespace dihedral {

using namespace Internal;

cResult Graphics::AddWindow(cWindow& window, const sAddedWindowDescriptor& descriptor) {
    return WithDevice("Graphics::AddWindow", [&](sDevice& device) -> cResult {
        sSurface* surface = window.Surface();
        if (surface == nullptr)
            return cResult::Failure(Checks::noWindow, "Graphics::AddWindow needs an initialised window");
        if (device.windows.Count() == 0)
            return cResult::Failure(Checks::noWindow, "a guest takes no window, since the game presents");
        if (device.windows.Has(*surface))
            return cResult::Failure(Checks::noWindow, "Graphics draws into this window already");
        std::unique_ptr<iSwapChain> swapChain;
        DIHEDRAL_TRY(CreateSwapChainFor(*surface, *device.backend, device.windows.FrameLatency(), swapChain));
        DIHEDRAL_TRY(device.windows.Add(*surface, std::move(swapChain), descriptor.depthFormat, descriptor.samples));
        surface->beforeCleanUp = &LetGoOfWindow;
        return {};
    });
}

cResult Graphics::SelectWindow(eWindowId window) {
    return WithDevice("Graphics::SelectWindow", [&](sDevice& device) {
        return device.frame.Act().SelectWindow(window).Within("Graphics::SelectWindow");
    });
}

} // namespace dihedral
