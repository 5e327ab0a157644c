#pragma once

#include "cGlContext.h"

#include <windows.h>

#include <array>

namespace dihedral {

// A window with its device context. WGL has no context without one, so a handle of 0 gets a hidden window.
class cWglDrawable {
public:
    explicit cWglDrawable(std::uintptr_t handle)
        : m_isHidden(handle == 0),
          m_window(m_isHidden ? CreateWindowExW(0, L"STATIC", L"", WS_POPUP | WS_CLIPSIBLINGS | WS_CLIPCHILDREN, 0, 0,
                                                1, 1, nullptr, nullptr, nullptr, nullptr)
                              : reinterpret_cast<HWND>(handle)),
          m_device(m_window != nullptr ? GetDC(m_window) : nullptr) {}
    cWglDrawable(const cWglDrawable&) = delete;
    cWglDrawable& operator=(const cWglDrawable&) = delete;
    ~cWglDrawable() {
        if (m_device != nullptr)
            ReleaseDC(m_window, m_device);
        if (m_isHidden && m_window != nullptr)
            DestroyWindow(m_window);
    }

    // A window keeps its first pixel format for life. A `format` of 0 is set to the one that the window has or gets.
    bool EnsurePixelFormat(int& format) const {
        if (m_device == nullptr)
            return false;
        PIXELFORMATDESCRIPTOR wanted{};
        wanted.nSize = sizeof wanted;
        wanted.nVersion = 1;
        wanted.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
        wanted.iPixelType = PFD_TYPE_RGBA;
        wanted.cColorBits = 24;
        const int existing = GetPixelFormat(m_device);
        if (format == 0)
            format = existing != 0 ? existing : ChoosePixelFormat(m_device, &wanted);
        return existing != 0 || SetPixelFormat(m_device, format, &wanted) != FALSE;
    }

    HDC Device() const { return m_device; }

private:
    bool m_isHidden;
    HWND m_window;
    HDC m_device;
};

// An OpenGL 4.5 core context, or null. Only a context that is current can reveal the function that makes one.
inline HGLRC CreateCoreContext(HDC device, HGLRC sharesWith, bool debug, bool reportsResets) {
    // From WGL_ARB_create_context, _profile and _robustness. The Windows SDK has no header for them.
    constexpr int majorVersion = 0x2091;
    constexpr int minorVersion = 0x2092;
    constexpr int flags = 0x2094;
    constexpr int debugFlag = 0x1;
    constexpr int profileMask = 0x9126;
    constexpr int coreProfile = 0x1;
    constexpr int resetStrategy = 0x8256;
    constexpr int loseContextOnReset = 0x8252;
    using Create = HGLRC(WINAPI*)(HDC, HGLRC, const int*);

    const auto create = reinterpret_cast<Create>(cGlContext::FindFunction("wglCreateContextAttribsARB"));
    // The list ends at the first name that is 0.
    const std::array wanted{majorVersion,
                            4,
                            minorVersion,
                            5,
                            profileMask,
                            coreProfile,
                            flags,
                            debug ? debugFlag : 0,
                            reportsResets ? resetStrategy : 0,
                            loseContextOnReset,
                            0};
    return create != nullptr ? create(device, sharesWith, wanted.data()) : nullptr;
}

} // namespace dihedral
