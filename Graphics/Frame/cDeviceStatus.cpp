#include "cDeviceStatus.h"

#include <Dihedral/Engine/Checks.h>

namespace dihedral::Internal {

std::atomic<bool>& cDeviceStatus::SawWrongThread() {
    static std::atomic<bool> saw = false;
    return saw;
}

cResult cDeviceStatus::Explain(cResult result) {
    if (m_loss)
        return *m_loss;
    cResult status = result.Code() == eResult::DeviceLost ? result : m_backend.Status();
    if (status.Code() == eResult::DeviceLost)
        return m_loss.emplace(std::move(status));
    return result ? std::move(status) : std::move(result);
}

cResult cDeviceStatus::EndFrame() {
    if (SawWrongThread().exchange(false))
        m_errors.Report(cResult::Failure(
            Checks::wrongThread,
            "a call on another thread than Graphics::Initialize was ignored; record there with a cDrawList"));
    return Explain(m_errors.Take());
}

} // namespace dihedral::Internal
