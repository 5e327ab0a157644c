#pragma once

#include "../Device/Calls.h"

#include <Dihedral/Graphics/Interop.h>
#include <Dihedral/Graphics/cTexture.h>

namespace dihedral::Internal {

// Fails unless the device is of that API.
cResult FindSharing(sDevice& device, eApi api, cContextSharing*& sharing);
// Gives the texture's own copy, which from here on is the only one, since the game may write to it at any time.
cResult ShareTexture(sDevice& device, const cTexture& texture, const iTexture*& native);
cResult WrapGameTexture(sDevice& device, cContextSharing& sharing, std::uintptr_t handle,
                        const sWrapDescriptor& descriptor, cTexture& texture);

// WithDevice for a call of one API's header. `function` also takes that API's `Sharing`.
template <typename Sharing, typename Function>
cResult WithSharing(eApi api, std::string_view call, Function function) {
    return WithDevice(call, [&](sDevice& device) -> cResult {
        cContextSharing* sharing = nullptr;
        DIHEDRAL_TRY(FindSharing(device, api, sharing).Within(call));
        return function(device, *static_cast<Sharing*>(sharing));
    });
}

} // namespace dihedral::Internal
