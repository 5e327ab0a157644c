#include "Device/Calls.h"

namespace dihedral {

using namespace Internal;

bool cResource::IsInitialized() const {
    return m_state && m_state->IsUsable();
}

bool cUploadableResource::IsReady() const {
    const auto* state = sAccess::State<cResourceState>(*this);
    return state != nullptr && !state->HasUploads() && state->IsUsable();
}

cResult cUploadableResource::Status() const {
    const auto* state = sAccess::State<cResourceState>(*this);
    return state != nullptr ? state->UploadStatus() : cResult{};
}

cResult cUploadableResource::WaitUntilReady() const {
    return WithDeviceOnAnyThread("WaitUntilReady", [&](sDevice& device) -> cResult {
        cResourceState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "resource", state));
        if (!IsFrameThread())
            DIHEDRAL_TRY(device.uploads.Await(*state).Within(state->Label()));
        return state->UploadStatus();
    });
}

std::string_view cResource::Name() const {
    return m_state ? std::string_view(m_state->Name()) : std::string_view();
}

} // namespace dihedral
