#include "cGlContext.h"

#include "FastGpu.win32.h"
#include "WglContexts.h"

#include <map>
#include <optional>
#include <utility>

namespace dihedral {
namespace {

using WglSwapInterval = BOOL(WINAPI*)(int);

cResult WglFailure(const char* what) {
    return cResult::Failure(eResult::Unsupported, what, " (Windows error ", GetLastError(), ')');
}

cResult ShowingFailure() {
    return cResult::Failure(eResult::DriverError, "cannot show the frame (Windows error ", GetLastError(), ')');
}

} // namespace

struct cGlContext::sState {
    std::map<std::uintptr_t, cWglDrawable> windows;
    std::optional<cWglDrawable> hidden;
    int pixelFormat = 0; // a context draws only into windows that have the one that it was made for
    HDC current = nullptr;
    HGLRC context = nullptr;
    std::optional<bool> vsync; // of the current window

    // The device context of a window, or of the hidden one for 0. Null if it cannot have the pixel format.
    HDC Open(std::uintptr_t handle) {
        if (handle == 0 && !hidden)
            hidden.emplace(handle);
        const cWglDrawable& window = handle == 0 ? *hidden : windows.try_emplace(handle, handle).first->second;
        return window.EnsurePixelFormat(pixelFormat) ? window.Device() : nullptr;
    }

    // A failure leaves no context current.
    bool MakeCurrent(HDC device) {
        vsync.reset();
        current = device != nullptr && wglMakeCurrent(device, context) != FALSE ? device : nullptr;
        return current != nullptr;
    }

    // Takes `next` as the current context, in place of the one before.
    bool Adopt(HGLRC next, HDC device) {
        if (context != nullptr) {
            wglMakeCurrent(nullptr, nullptr);
            wglDeleteContext(context);
        }
        context = next;
        return next != nullptr && MakeCurrent(device);
    }

    // If the context has no window, it gets any that takes it.
    void StayCurrent() {
        for (const auto& [handle, window] : windows) {
            if (current == nullptr)
                MakeCurrent(window.Device());
        }
        if (current == nullptr)
            MakeCurrent(Open(0));
    }

    void Leave() {
        wglMakeCurrent(nullptr, nullptr);
        current = nullptr;
    }

    ~sState() { Adopt(nullptr, nullptr); }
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
    HDC device = state.Open(surface.handle);
    if (device == nullptr)
        return WglFailure("the window has no OpenGL pixel format");

    if (!state.Adopt(wglCreateContext(device), device))
        return WglFailure("no OpenGL driver starts");
    HGLRC modern = CreateCoreContext(device, nullptr, debug, reportsResets);
    if (modern == nullptr && reportsResets)
        modern = CreateCoreContext(device, nullptr, debug, false);
    if (modern == nullptr)
        return WglFailure("the driver is too old: it has no OpenGL 4.5 core profile");
    return state.Adopt(modern, device) ? cResult{} : WglFailure("the context cannot be made current");
}

cResult cGlContext::AddWindow(const sSurface& surface) {
    if (!m_state)
        return cResult::Failure(eResult::Unsupported, "the OpenGL context is not Dihedral's own");
    if (m_state->MakeCurrent(m_state->Open(surface.handle)))
        return {};
    cResult failure = WglFailure("the window cannot have the pixel format of the OpenGL context");
    RemoveWindow(surface.handle);
    return failure;
}

void cGlContext::RemoveWindow(std::uintptr_t window) {
    if (!m_state)
        return;
    if (const auto removed = m_state->windows.extract(window); removed && removed.mapped().Device() == m_state->current)
        m_state->Leave();
    m_state->StayCurrent();
}

cResult cGlContext::SelectWindow(std::uintptr_t window) {
    HDC wanted = m_state->windows.at(window).Device();
    if (wanted == m_state->current || m_state->MakeCurrent(wanted))
        return {};
    cResult failure = ShowingFailure();
    m_state->StayCurrent();
    return failure;
}

cResult cGlContext::SwapBuffers(bool vsync) {
    if (std::exchange(m_state->vsync, vsync) != vsync) {
        if (const auto swapInterval = reinterpret_cast<WglSwapInterval>(FindFunction("wglSwapIntervalEXT")))
            swapInterval(vsync ? 1 : 0);
    }
    return ::SwapBuffers(m_state->current) != FALSE ? cResult{} : ShowingFailure();
}

// A device context and a hidden window both end with their thread.
void cGlContext::LeaveThread() {
    m_state->Leave();
    m_state->windows.clear();
    m_state->hidden.reset();
}

// The context is only needed to free what it holds, and the window may be gone, so a hidden one serves.
void cGlContext::EnterThread() {
    m_state->StayCurrent();
}

cGlContext::Function cGlContext::FindFunction(const char* name) {
    // OpenGL 1.1's functions come from opengl32.dll itself; for those some drivers answer -1 or 1 to 3, not null.
    const PROC extension = wglGetProcAddress(name);
    const auto address = reinterpret_cast<std::intptr_t>(extension);
    return reinterpret_cast<Function>(
        address >= -1 && address <= 3 ? GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name) : extension);
}

} // namespace dihedral
