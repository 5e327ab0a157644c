#include "ThreadEnd.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace dihedral {

#ifdef _WIN32

namespace {

// By then the other threads, a driver's among them, have been stopped wherever they were.
bool IsProgramEnding() {
    using Query = BOOLEAN(WINAPI*)();
    const FARPROC query = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "RtlDllShutdownInProgress");
    return query != nullptr && reinterpret_cast<Query>(reinterpret_cast<void (*)()>(query))() != FALSE;
}

void WINAPI OnThreadEnd(void* function) {
    if (function != nullptr && !IsProgramEnding())
        reinterpret_cast<void (*)()>(function)();
}

// Unlike a thread_local's destructor, this storage's callback runs before drivers hear of the thread's end.
DWORD ThreadEndSlot() {
    static const DWORD slot = FlsAlloc(OnThreadEnd);
    return slot;
}

} // namespace

cResult CallAtThreadEnd(void (*function)()) {
    if (FlsSetValue(ThreadEndSlot(), reinterpret_cast<void*>(function)) == FALSE)
        return cResult::Failure(eResult::OutOfMemory, "out of memory for fiber-local storage");
    return {};
}

void CancelCallAtThreadEnd() {
    FlsSetValue(ThreadEndSlot(), nullptr);
}

#else

namespace {

thread_local void (*g_atThreadEnd)() = nullptr;

// Its destructor runs before those of drivers' thread-specific data.
struct sThreadEndCaller {
    ~sThreadEndCaller() {
        const bool isMainThread = gettid() == getpid();
        if (g_atThreadEnd != nullptr && !isMainThread)
            g_atThreadEnd();
    }
};

} // namespace

cResult CallAtThreadEnd(void (*function)()) {
    thread_local const sThreadEndCaller caller;
    g_atThreadEnd = function;
    return {};
}

void CancelCallAtThreadEnd() {
    g_atThreadEnd = nullptr;
}

#endif

} // namespace dihedral
