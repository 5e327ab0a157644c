#pragma once

#include "../Backend/iBackend.h"
#include "../Batching/cFirstError.h"

#include <atomic>

namespace dihedral::Internal {

// What has gone wrong: in this frame, and with the device for good.
class cDeviceStatus {
public:
    explicit cDeviceStatus(iBackend& backend) : m_backend(backend) { SawWrongThread() = false; }

    // RenderFrame returns the first of these.
    cFirstError& Errors() { return m_errors; }
    // Any thread may call this, even while the device goes away.
    static void NoteWrongThread() { SawWrongThread() = true; }
    bool IsLost() const { return m_loss.has_value(); }
    // Asks the driver. A lost device outranks `result`, and lasts; any other error of the driver's replaces a success.
    cResult Explain(cResult result);
    // Gives the frame's result, and starts afresh.
    cResult EndFrame();

private:
    static std::atomic<bool>& SawWrongThread();

    iBackend& m_backend;
    cFirstError m_errors;
    std::optional<cResult> m_loss;
};

} // namespace dihedral::Internal
