#include "Device/Calls.h"

#include <Dihedral/Graphics/Threads.h>

namespace dihedral {

using namespace Internal;

bool Graphics::IsFrameThread() {
    return Internal::IsFrameThread();
}

void Graphics::SetUploadBudget(double seconds) {
    WithDeviceOrReport("Graphics::SetUploadBudget", [&](sDevice& device) -> cResult {
        if (!(seconds >= 0))
            return cResult::Failure(Checks::time, "the budget is ", seconds, " seconds, and must be 0 or more");
        device.uploads.SetBudget(seconds);
        return {};
    });
}

cResult Graphics::FinishUploads() {
    return WithDevice("Graphics::FinishUploads", [](sDevice& device) {
        cResourceList::DestroyOrphans();
        device.uploads.FinishAll();
        return device.status.Explain({});
    });
}

std::uint64_t Graphics::WaitingUploadBytes() {
    const cVisit visit;
    return visit.Device() != nullptr ? visit.Device()->uploads.WaitingBytes() : 0;
}

} // namespace dihedral
