#include "../Device/Calls.h"

#include <Dihedral/Graphics/Interop.h>

namespace dihedral {

using namespace Internal;

cNativeScope::cNativeScope(eNativeTarget target) {
    WithDeviceOrReport("cNativeScope", [&](sDevice& device) {
        return device.frame.Act().BeginGameCalls(this, target == eNativeTarget::CurrentPass, m_hasBegun);
    });
}

cNativeScope::~cNativeScope() {
    if (sDevice* device = OwnDevice(); device != nullptr && m_hasBegun)
        device->frame.Act().EndGameCalls(this);
}

} // namespace dihedral
