#include "cGlContext.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <optional>
#include <span>
#include <vector>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <X11/Xlib.h>

namespace dihedral {
namespace {

cResult EglFailure(const char* what) {
    return cResult::Failure(eResult::Unsupported, what, " (EGL error ", eglGetError(), ')');
}

bool HasExtension(const char* extensions, std::string_view name) {
    return extensions != nullptr && std::string_view(extensions).find(name) != std::string_view::npos;
}

cResult ShowingFailure() {
    const EGLint error = eglGetError();
    return cResult::Failure(error == EGL_CONTEXT_LOST ? eResult::DeviceLost : eResult::DriverError,
                            "cannot show the frame (EGL error ", error, ')');
}

// A window's own connection to the X server may close with it, so a context that outlasts windows opens another.
using Connection = std::shared_ptr<Display>;

Connection Connect(const sSurface& surface) {
    Display* display = XOpenDisplay(XDisplayString(static_cast<Display*>(surface.display)));
    return display != nullptr ? Connection(display, XCloseDisplay) : nullptr;
}

// In the order to try them. Those without a connection are headless.
std::vector<EGLDisplay> DisplaysFor(Display* connection, EGLDeviceEXT gpu) {
    std::vector<EGLDisplay> displays;
    if (connection != nullptr) {
        const std::array<EGLAttrib, 3> onGpu{EGL_DEVICE_EXT, reinterpret_cast<EGLAttrib>(gpu), EGL_NONE};
        if (gpu != nullptr && HasExtension(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), "EGL_EXT_explicit_device"))
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, connection, onGpu.data()));
        displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, connection, nullptr));
        return displays;
    }
    for (const cGlContext::sGpu& candidate : cGlContext::Gpus()) {
        if (gpu == nullptr || gpu == candidate.handle)
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, candidate.handle, nullptr));
    }
    return displays;
}

// A window's configuration has to suit the visual that the window was made with.
EGLConfig ChooseConfig(EGLDisplay display, const sSurface& surface) {
    const std::array<EGLint, 11> wanted{EGL_SURFACE_TYPE,
                                        surface.handle != 0 ? EGL_WINDOW_BIT : EGL_PBUFFER_BIT,
                                        EGL_RENDERABLE_TYPE,
                                        EGL_OPENGL_BIT,
                                        EGL_RED_SIZE,
                                        1,
                                        EGL_GREEN_SIZE,
                                        1,
                                        EGL_BLUE_SIZE,
                                        1,
                                        EGL_NONE};
    std::array<EGLConfig, 512> configs{};
    EGLint count = 0;
    eglChooseConfig(display, wanted.data(), configs.data(), configs.size(), &count);
    XWindowAttributes window{};
    if (surface.handle == 0 ||
        XGetWindowAttributes(static_cast<Display*>(surface.display), surface.handle, &window) == 0)
        return configs[0];

    EGLConfig sameDepth = nullptr;
    for (EGLConfig config : std::span(configs.data(), count)) {
        EGLint visual = 0;
        EGLint bits = 0;
        eglGetConfigAttrib(display, config, EGL_NATIVE_VISUAL_ID, &visual);
        eglGetConfigAttrib(display, config, EGL_BUFFER_SIZE, &bits);
        if (static_cast<VisualID>(visual) == XVisualIDFromVisual(window.visual))
            return config;
        if (sameDepth == nullptr && bits == window.depth)
            sameDepth = config;
    }
    return sameDepth;
}

} // namespace

struct cGlContext::sState {
    Connection connection;
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
    std::map<std::uintptr_t, EGLSurface> windows;
    EGLSurface current = EGL_NO_SURFACE;
    std::optional<bool> vsync; // of the current window

    bool MakeCurrent(EGLSurface window) {
        if (eglMakeCurrent(display, window, window, context) != EGL_TRUE)
            return false;
        current = window;
        vsync.reset();
        return true;
    }

    cResult AddWindow(const sSurface& surface) {
        EGLSurface& window = windows[surface.handle];
        if (window == EGL_NO_SURFACE)
            window = eglCreateWindowSurface(display, ChooseConfig(display, surface), surface.handle, nullptr);
        if (window != EGL_NO_SURFACE && MakeCurrent(window))
            return {};
        cResult failure = EglFailure("the driver cannot draw into the window");
        RemoveWindow(surface.handle);
        return failure;
    }

    void RemoveWindow(std::uintptr_t handle) {
        const auto removed = windows.extract(handle);
        if (removed.empty() || removed.mapped() == EGL_NO_SURFACE)
            return;
        // A context that is lost may refuse, and must let go of the window all the same.
        if (removed.mapped() == current && !MakeCurrent(EGL_NO_SURFACE))
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroySurface(display, removed.mapped());
        XSync(connection.get(), False); // before another connection destroys the window
    }

    cResult Initialize(EGLDisplay candidate, const sSurface& surface, bool debug, bool reportsResets) {
        if (candidate == EGL_NO_DISPLAY || eglInitialize(candidate, nullptr, nullptr) != EGL_TRUE)
            return EglFailure("no EGL driver starts");
        display = candidate;
        EGLConfig config = ChooseConfig(display, surface);
        if (config == nullptr || eglBindAPI(EGL_OPENGL_API) != EGL_TRUE)
            return EglFailure("the EGL driver has no desktop OpenGL");

        for (const EGLint onReset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
            const std::array<EGLint, 11> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                                4,
                                                EGL_CONTEXT_MINOR_VERSION,
                                                5,
                                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                EGL_CONTEXT_OPENGL_DEBUG,
                                                debug ? EGL_TRUE : EGL_FALSE,
                                                EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                                onReset,
                                                EGL_NONE};
            if (context == EGL_NO_CONTEXT && (reportsResets || onReset == EGL_NO_RESET_NOTIFICATION))
                context = eglCreateContext(display, config, EGL_NO_CONTEXT, wanted.data());
        }
        if (context == EGL_NO_CONTEXT)
            return EglFailure("the driver is too old: it has no OpenGL 4.5 core profile");
        if (surface.handle != 0)
            return AddWindow(surface);
        return MakeCurrent(EGL_NO_SURFACE) ? cResult{} : EglFailure("the context cannot be made current");
    }

    ~sState() {
        while (!windows.empty())
            RemoveWindow(windows.begin()->first);
        if (context != EGL_NO_CONTEXT) {
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            eglDestroyContext(display, context);
        }
        // A device's display is the whole process's, so it stays.
        if (connection && display != EGL_NO_DISPLAY)
            eglTerminate(display);
    }
};

cGlContext::cGlContext() = default;
cGlContext::~cGlContext() = default;

cGlContext::cKeepCurrent::cKeepCurrent()
    : m_display(eglGetCurrentDisplay()), m_context(eglGetCurrentContext()),
      m_drawSurface(eglGetCurrentSurface(EGL_DRAW)), m_readSurface(eglGetCurrentSurface(EGL_READ)) {}

cGlContext::cKeepCurrent::~cKeepCurrent() {
    if (m_context != EGL_NO_CONTEXT)
        eglMakeCurrent(m_display, m_drawSurface, m_readSurface, m_context);
}

// EGL lists GPUs before its software rasteriser.
std::vector<cGlContext::sGpu> cGlContext::Gpus() {
    const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(FindFunction("eglQueryDevicesEXT"));
    const auto queryText = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(FindFunction("eglQueryDeviceStringEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    std::vector<sGpu> gpus;
    if (queryDevices != nullptr && queryText != nullptr &&
        queryDevices(devices.size(), devices.data(), &count) == EGL_TRUE) {
        for (EGLDeviceEXT device : std::span(devices.data(), count))
            gpus.push_back({device, HasExtension(queryText(device, EGL_EXTENSIONS), "EGL_MESA_device_software")});
    }
    return gpus;
}

bool cGlContext::HasUserChosenGpu() {
    const std::array variables{"DRI_PRIME", "__NV_PRIME_RENDER_OFFLOAD", "LIBGL_ALWAYS_SOFTWARE"};
    return std::any_of(variables.begin(), variables.end(),
                       [](const char* name) { return std::getenv(name) != nullptr; });
}

cResult cGlContext::Initialize(const sSurface& surface, bool debug, bool reportsResets, void* gpu) {
    const Connection connection = surface.handle != 0 ? Connect(surface) : nullptr;
    if (surface.handle != 0 && !connection)
        return cResult::Failure(eResult::Unsupported, "the window's X server refuses another connection");
    const std::vector<EGLDisplay> displays = DisplaysFor(connection.get(), gpu);
    cResult result = cResult::Failure(eResult::Unsupported, "no EGL driver is installed");
    for (std::size_t i = 0; i < displays.size() && !result; ++i) {
        m_state = std::make_unique<sState>();
        m_state->connection = connection;
        result = m_state->Initialize(displays[i], surface, debug, reportsResets);
    }
    return result;
}

cResult cGlContext::AddWindow(const sSurface& surface) {
    if (!m_state || !m_state->connection)
        return cResult::Failure(eResult::Unsupported,
                                "EGL can show frames only if Graphics::Initialize was given a real window");
    return m_state->AddWindow(surface);
}

void cGlContext::RemoveWindow(std::uintptr_t window) {
    if (m_state)
        m_state->RemoveWindow(window);
}

cResult cGlContext::SelectWindow(std::uintptr_t window) {
    EGLSurface wanted = m_state->windows.at(window);
    return wanted == m_state->current || m_state->MakeCurrent(wanted) ? cResult{} : ShowingFailure();
}

cResult cGlContext::SwapBuffers(bool vsync) {
    if (std::exchange(m_state->vsync, vsync) != vsync)
        eglSwapInterval(m_state->display, vsync ? 1 : 0);
    return eglSwapBuffers(m_state->display, m_state->current) == EGL_TRUE ? cResult{} : ShowingFailure();
}

void cGlContext::LeaveThread() {
    eglMakeCurrent(m_state->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

void cGlContext::EnterThread() {
    eglBindAPI(EGL_OPENGL_API);
    m_state->MakeCurrent(EGL_NO_SURFACE);
}

cGlContext::Function cGlContext::FindFunction(const char* name) {
    return eglGetProcAddress(name);
}

} // namespace dihedral
