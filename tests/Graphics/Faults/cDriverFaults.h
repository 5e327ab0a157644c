#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <thread>

namespace dihedral::tests {

enum class eFault : std::uint8_t { OutOfMemory, DeviceRemoved, DeviceReset };

/// Stands between Dihedral and the drivers while it lives. Make it before Graphics::Initialize, and only one at a time.
class cDriverFaults {
public:
    cDriverFaults();
    cDriverFaults(const cDriverFaults&) = delete;
    cDriverFaults& operator=(const cDriverFaults&) = delete;
    ~cDriverFaults();

    /// Fails one of the calls that create, map or present, counting from 0. A lost device stays lost.
    void Arm(std::size_t index, eFault fault);
    /// False if the call never came.
    bool Disarm();
    /// How many of those calls there have been.
    std::size_t Calls() const { return m_calls; }
    /// What Dihedral has left in the drivers. Ask after Graphics::CleanUp.
    std::size_t LeakedObjects();

    /// From now on the first adapter is a GPU of this name, whatever the machine has.
    void PoseAsGpu() { m_posesAsGpu = true; }
    static constexpr const char* posedGpu = "Test GPU";
    /// For this many searches there is only software in its place, as while a driver restarts.
    void HideGpu(std::size_t searches) { m_hiddenSearches = searches; }
    /// How many of the frames that were shown Dihedral has not waited for. They must have drawn nothing.
    std::size_t FramesAhead() const;

    /// For the hooks: what to call the first adapter in a new search, or null to leave it alone.
    const char* NextAdapterName();
    /// For the hooks: the fault that this call is to have, if any. Only the thread that made this object has any.
    const eFault* NextCall();
    bool IsOnItsThread() const { return std::this_thread::get_id() == m_thread; }

    class iHooks;

private:
    std::thread::id m_thread = std::this_thread::get_id();
    std::size_t m_calls = 0;
    std::size_t m_callToFail = SIZE_MAX;
    bool m_posesAsGpu = false;
    std::size_t m_hiddenSearches = 0;
    eFault m_fault = eFault::OutOfMemory;
    std::unique_ptr<iHooks> m_direct3D;
    std::unique_ptr<iHooks> m_openGL;
};

} // namespace dihedral::tests
