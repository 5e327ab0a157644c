#include "cGlContext.h"

#include "FastGpu.win32.h"
#include "WglContexts.h"

#include <optional>
#include <utility>

namespace dihedral {
namespace {

using WglSwapInterval = BOOL(WINAPI*)(int);

cResult WglFailure(const char* what) {
    return cResult::Failure(eResult::Unsupported, what, " (Windows error ", GetLastError(), ')');
}

// A window keeps its first pixel format for life.
bool EnsurePixelFormat(HDC device) {
    PIXELFORMATDESCRIPTOR wanted{};
    wanted.nSize = sizeof wanted;
    wanted.nVersion = 1;
    wanted.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
    wanted.iPixelType = PFD_TYPE_RGBA;
    wanted.cColorBits = 24;
    return GetPixelFormat(device) != 0 || SetPixelFormat(device, ChoosePixelFormat(device, &wanted), &wanted) != FALSE;
}

} // namespace

struct cGlContext::sState {
    HWND hiddenWindow = nullptr;
    HWND window = nullptr;
    HDC device = nullptr;
    HGLRC context = nullptr;
    std::optional<bool> vsync;

    // Takes `next` as the current context, in place of the one before.
    bool Adopt(HGLRC next) {
        if (context != nullptr) {
            wglMakeCurrent(nullptr, nullptr);
            wglDeleteContext(context);
        }
        context = next;
        return next != nullptr && wglMakeCurrent(device, next) != FALSE;
    }

    // WGL has no context without a window, so a null `given` gets a hidden one.
    bool OpenDevice(HWND given) {
        if (given == nullptr)
            hiddenWindow = CreateWindowExW(0, L"STATIC", L"", WS_POPUP | WS_CLIPSIBLINGS | WS_CLIPCHILDREN, 0, 0, 1, 1,
                                           nullptr, nullptr, nullptr, nullptr);
        window = given != nullptr ? given : hiddenWindow;
        device = window != nullptr ? GetDC(window) : nullptr;
        return device != nullptr && EnsurePixelFormat(device);
    }

    void CloseDevice() {
        if (device != nullptr)
            ReleaseDC(window, std::exchange(device, nullptr));
        if (hiddenWindow != nullptr)
            DestroyWindow(std::exchange(hiddenWindow, nullptr));
    }

    ~sState() {
        Adopt(nullptr);
        CloseDevice();
    }
};

cGlContext::cGlContext() = default;
cGlContext::~cGlContext() = default;

cGlContext::cKeepCurrent::cKeepCurrent() : m_display(wglGetCurrentDC()), m_context(wglGetCurrentContext()) {}

cGlContext::cKeepCurrent::~cKeepCurrent() {
    if (m_context != nullptr)
        wglMakeCurrent(static_cast<HDC>(m_display), static_cast<HGLRC>(m_context));
}

std::vector<cGlContext::sGpu> cGlContext::Gpus() {
    return {sGpu{}};
}

// Windows applies the user's choice by itself, over the program's.
bool cGlContext::HasUserChosenGpu() {
    return false;
}

cResult cGlContext::Initialize(const sSurface& surface, bool debug, bool reportsResets, void*) {
    LinkFastGpuRequest();
    m_state = std::make_unique<sState>();
    sState& state = *m_state;
    if (!state.OpenDevice(reinterpret_cast<HWND>(surface.handle)))
        return WglFailure("the window has no OpenGL pixel format");

    if (!state.Adopt(wglCreateContext(state.device)))
        return WglFailure("no OpenGL driver starts");
    HGLRC modern = CreateCoreContext(state.device, nullptr, debug, reportsResets);
    if (modern == nullptr && reportsResets)
        modern = CreateCoreContext(state.device, nullptr, debug, false);
    if (modern == nullptr)
        return WglFailure("the driver is too old: it has no OpenGL 4.5 core profile");
    return state.Adopt(modern) ? cResult{} : WglFailure("the context cannot be made current");
}

cResult cGlContext::SwapBuffers(bool vsync) {
    if (std::exchange(m_state->vsync, vsync) != vsync) {
        if (const auto swapInterval = reinterpret_cast<WglSwapInterval>(FindFunction("wglSwapIntervalEXT")))
            swapInterval(vsync ? 1 : 0);
    }
    if (::SwapBuffers(m_state->device) == FALSE)
        return cResult::Failure(eResult::DriverError, "cannot show the frame (Windows error ", GetLastError(), ')');
    return {};
}

// A device context and a hidden window both end with their thread.
void cGlContext::LeaveThread() {
    wglMakeCurrent(nullptr, nullptr);
    m_state->CloseDevice();
}

// The context is only needed to free what it holds, and the window may be gone, so a hidden one serves.
void cGlContext::EnterThread() {
    if (m_state->OpenDevice(nullptr))
        wglMakeCurrent(m_state->device, m_state->context);
}

cGlContext::Function cGlContext::FindFunction(const char* name) {
    // OpenGL 1.1's functions come from opengl32.dll itself; for those some drivers answer -1 or 1 to 3, not null.
    const PROC extension = wglGetProcAddress(name);
    const auto address = reinterpret_cast<std::intptr_t>(extension);
    return reinterpret_cast<Function>(
        address >= -1 && address <= 3 ? GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name) : extension);
}

} // namespace dihedral
