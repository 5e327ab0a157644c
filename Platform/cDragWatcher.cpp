#include "cDragWatcher.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace dihedral {

#ifdef _WIN32

struct cDragWatcher::sProcedure {
    // GWLP_USERDATA is left for the game.
    static constexpr const wchar_t* property = L"DihedralDragWatcher";

    static LRESULT CALLBACK Handle(HWND window, UINT message, WPARAM first, LPARAM second) {
        auto& watcher = *static_cast<cDragWatcher*>(GetPropW(window, property));
        // GLFW comes first, so that a frame sees the new size.
        const LRESULT result =
            CallWindowProcW(reinterpret_cast<WNDPROC>(watcher.m_nextProcedure), window, message, first, second);
        const auto timer = reinterpret_cast<UINT_PTR>(&watcher);
        if (message == WM_ENTERSIZEMOVE || message == WM_ENTERMENULOOP) {
            watcher.m_isInSystemLoop = true;
            SetTimer(window, timer, USER_TIMER_MINIMUM, nullptr);
        } else if (message == WM_EXITSIZEMOVE || message == WM_EXITMENULOOP) {
            watcher.m_isInSystemLoop = false;
            KillTimer(window, timer);
        } else if (watcher.m_isInSystemLoop && (message == WM_SIZE || (message == WM_TIMER && first == timer))) {
            watcher.m_onTick();
        } else if (message == WM_NCDESTROY) {
            RemovePropW(window, property);
        }
        return result;
    }
};

void cDragWatcher::Watch(std::uintptr_t window) {
    const auto handle = reinterpret_cast<HWND>(window);
    m_isInSystemLoop = false;
    if (SetPropW(handle, sProcedure::property, this) != FALSE)
        m_nextProcedure = SetWindowLongPtrW(handle, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(&sProcedure::Handle));
}

#else

void cDragWatcher::Watch(std::uintptr_t) {}

#endif

} // namespace dihedral
