#pragma once

#include <Dihedral/Platform/cClock.h>

#include <windows.h>

namespace dihedral::Internal::Direct3D {

// Direct3D 11 can only be polled. A short wait yields, and a long one naps, which leaves the core to whatever is
// drawing.
template <typename Condition>
void PollUntil(Condition isDone) {
    constexpr DWORD highResolution = 0x2; // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION; Sleep(1) can take 16 ms
    HANDLE timer = nullptr;
    for (const cClock waited; !isDone();) {
        if (timer == nullptr && waited.Seconds() > 0.004)
            timer = CreateWaitableTimerExW(nullptr, nullptr, highResolution, TIMER_ALL_ACCESS);
        LARGE_INTEGER nap{};
        nap.QuadPart = -2500; // from now, in units of 100 ns
        if (timer != nullptr && SetWaitableTimer(timer, &nap, 0, nullptr, nullptr, FALSE))
            WaitForSingleObject(timer, INFINITE);
        else
            SwitchToThread();
    }
    if (timer != nullptr)
        CloseHandle(timer);
}

} // namespace dihedral::Internal::Direct3D
