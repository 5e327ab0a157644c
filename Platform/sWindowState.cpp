#include "sWindowState.h"

#include <span>
#include <utility>

namespace dihedral {
namespace {

static_assert(static_cast<int>(eKey::MouseMiddle) == GLFW_MOUSE_BUTTON_MIDDLE &&
              static_cast<int>(eKey::Digit9) == GLFW_KEY_9 &&
              static_cast<int>(eKey::RightBracket) == GLFW_KEY_RIGHT_BRACKET &&
              static_cast<int>(eKey::End) == GLFW_KEY_END && static_cast<int>(eKey::KeypadEnter) == GLFW_KEY_KP_ENTER &&
              static_cast<int>(eKey::Menu) == GLFW_KEY_LAST);

int g_openWindows = 0;

cResult GlfwFailure() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    return cResult::Failure(eResult::Unsupported,
                            "cannot open a window: ", reason != nullptr ? reason : "no reason given");
}

GLFWmonitor* MonitorAt(glm::ivec2 point) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        glm::ivec2 corner{};
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        const glm::ivec2 within = point - corner;
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode != nullptr && within.x >= 0 && within.y >= 0 && within.x < mode->width && within.y < mode->height)
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

} // namespace

cWindow::sState::~sState() {
    if (window == nullptr)
        return;
    glfwDestroyWindow(window);
    if (--g_openWindows == 0)
        glfwTerminate();
}

cWindow::sState*& cWindow::sState::FirstAbandoned() {
    thread_local sState* first = nullptr;
    return first;
}

void cWindow::sState::Abandon(std::unique_ptr<sState> state) {
    if (state->window != nullptr) {
        state->SetCursorCaptured(false);
        state->SetFullScreen(false);
        glfwHideWindow(state->window);
    }
    state->surface.isAbandoned = true;
    state->m_nextAbandoned = FirstAbandoned();
    FirstAbandoned() = state.release();
}

void cWindow::sState::DestroyAbandoned() {
    for (sState** link = &FirstAbandoned(); *link != nullptr;) {
        if ((*link)->surface.beforeCleanUp == nullptr)
            delete std::exchange(*link, (*link)->m_nextAbandoned);
        else
            link = &(*link)->m_nextAbandoned;
    }
}

cResult cWindow::sState::Open(const sWindowDescriptor& descriptor) {
#if !defined(_WIN32) && defined(GLFW_PLATFORM_X11)
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    m_title = descriptor.title;
    surface.replace = [this] { return Replace(); };
    if (glfwInit() != GLFW_TRUE)
        return GlfwFailure();
    DIHEDRAL_TRY(Create({descriptor.width, descriptor.height}, descriptor.resizable, descriptor.scalesWithDpi));
    ++g_openWindows;
    SetFullScreen(descriptor.fullScreen);
    return {};
}

cResult cWindow::sState::Create(glm::ivec2 size, bool resizable, bool scalesWithDpi) {
    glfwDefaultWindowHints();
    // The API is chosen later, so the back end makes its own context.
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_RESIZABLE, resizable ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scalesWithDpi ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* made = glfwCreateWindow(size.x, size.y, m_title.c_str(), nullptr, nullptr);
    if (made == nullptr)
        return GlfwFailure();
    glfwDestroyWindow(std::exchange(window, made));

    surface.TakeHandlesFrom(window);
    glfwGetFramebufferSize(window, &size.x, &size.y);
    surface.knownSize = glm::uvec2(size);
    surface.hasHadDirect3D = surface.hasHadOpenGL = false;
    m_pending.m_down.reset(); // no release will come for the old window's keys
    ListenForEvents();
    m_dragWatcher.Watch(surface.handle);
    return {};
}

cResult cWindow::sState::Replace() {
    // Only a restored window tells the place that it returns to.
    const bool wasMinimized = surface.isMinimized;
    if (wasMinimized)
        glfwRestoreWindow(window);
    const bool wasFullScreen = beforeFullScreen.has_value();
    SetFullScreen(false);
    const bool wasMaximized = glfwGetWindowAttrib(window, GLFW_MAXIMIZED) == GLFW_TRUE;
    if (wasMaximized)
        glfwRestoreWindow(window);
    const bool wasCaptured = IsCursorCaptured();
    SetCursorCaptured(false);

    const sPlacement place = Placement();
    cResult result = Create(place.size, glfwGetWindowAttrib(window, GLFW_RESIZABLE) == GLFW_TRUE, false);
    glfwSetWindowPos(window, place.position.x, place.position.y);
    if (wasMaximized)
        glfwMaximizeWindow(window);
    SetFullScreen(wasFullScreen);
    SetCursorCaptured(wasCaptured);
    if (wasMinimized)
        glfwIconifyWindow(window);
    return result;
}

cWindow::sState::sPlacement cWindow::sState::Placement() const {
    sPlacement place{};
    glfwGetWindowPos(window, &place.position.x, &place.position.y);
    glfwGetWindowSize(window, &place.size.x, &place.size.y);
    return place;
}

void cWindow::sState::SetTitle(const std::string& text) {
    glfwSetWindowTitle(window, text.c_str());
    UnlessOutOfMemory([&] { m_title = text; });
}

void cWindow::sState::SetFullScreen(bool fullScreen) {
    if (fullScreen == beforeFullScreen.has_value())
        return;
    if (!fullScreen) {
        const sPlacement old = *beforeFullScreen;
        beforeFullScreen.reset();
        glfwSetWindowAttrib(window, GLFW_DECORATED, GLFW_TRUE);
        glfwSetWindowMonitor(window, nullptr, old.position.x, old.position.y, old.size.x, old.size.y, GLFW_DONT_CARE);
        return;
    }
    const sPlacement old = Placement();
    GLFWmonitor* monitor = MonitorAt(old.position + old.size / 2);
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr)
        return;
    beforeFullScreen = old;
#ifdef _WIN32
    // A window that owns a monitor stays above all others, also after Alt+Tab, so this one only covers it.
    glm::ivec2 corner{};
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    glfwSetWindowAttrib(window, GLFW_DECORATED, GLFW_FALSE);
    glfwSetWindowMonitor(window, nullptr, corner.x, corner.y, mode->width, mode->height, GLFW_DONT_CARE);
#else
    // Asking for the monitor's current mode is what makes GLFW's full screen borderless.
    glfwSetWindowAttrib(window, GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
#endif
}

void cWindow::sState::SetCursorCaptured(bool captured) {
    if (captured == IsCursorCaptured())
        return;
    glfwSetInputMode(window, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    if (glfwRawMouseMotionSupported() == GLFW_TRUE)
        glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, captured ? GLFW_TRUE : GLFW_FALSE);
    m_knowsMousePosition = false;
}

void cWindow::sState::ListenForEvents() {
    glfwSetWindowUserPointer(window, this);
    glfwSetWindowCloseCallback(window, [](GLFWwindow* from) { Of(from).isClosing = true; });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* from, int width, int height) {
        Of(from).surface.knownSize = glm::uvec2(width, height);
    });
    glfwSetWindowIconifyCallback(
        window, [](GLFWwindow* from, int iconified) { Of(from).surface.isMinimized = iconified != 0; });
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int, int action, int) { Of(from).OnKey(key, action); });
    glfwSetMouseButtonCallback(window,
                               [](GLFWwindow* from, int button, int action, int) { Of(from).OnKey(button, action); });
    glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) { Of(from).OnMouseMove({x, y}); });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* from, int) { Of(from).m_knowsMousePosition = false; });
    glfwSetWindowFocusCallback(
        window, [](GLFWwindow* from, int isFocused) { Of(from).m_pending.m_lostFocus |= isFocused == 0; });
    glfwSetScrollCallback(window,
                          [](GLFWwindow* from, double x, double y) { Of(from).m_pending.m_scroll += glm::vec2(x, y); });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned code) {
        UnlessOutOfMemory([&] { Of(from).m_pending.m_typedText += static_cast<char32_t>(code); });
    });
    glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
        for (const char* path : std::span(paths, count))
            UnlessOutOfMemory([&] { Of(from).m_pending.m_droppedFiles.push_back(PathFromUtf8(path)); });
    });
}

void cWindow::sState::Poll(const std::function<void()>& drawFrame) {
    // GLFW cannot handle events from inside one.
    if (m_isDrawingFrame)
        return;
    m_drawFrame = drawFrame ? &drawFrame : nullptr;
    // A minimised window has no vsync to pace the game's loop.
    if (surface.isMinimized)
        glfwWaitEventsTimeout(1.0 / 60);
    else
        glfwPollEvents();
    m_drawFrame = nullptr;
    input = std::move(m_pending);
    KeepOnlyState(input, m_pending);
    if (m_frameException)
        std::rethrow_exception(std::exchange(m_frameException, nullptr));
}

void cWindow::sState::KeepOnlyState(const cInput& from, cInput& to) {
    // With Microsoft's iterator debugging, even a new cInput that is empty would allocate.
    static const cInput none;
    to = none;
    to.m_down = from.m_down;
    to.m_mousePosition = from.m_mousePosition;
}

void cWindow::sState::OnDragTick() {
    if (m_drawFrame == nullptr || m_isDrawingFrame || m_frameException)
        return;
    KeepOnlyState(m_pending, input);
    m_isDrawingFrame = true;
    // The game's own exception cannot pass through the system's loop, so Poll throws it afterwards.
    try {
        (*m_drawFrame)();
    } catch (...) {
        m_frameException = std::current_exception();
    }
    m_isDrawingFrame = false;
}

void cWindow::sState::OnKey(int key, int action) {
    if (key < 0 || key >= static_cast<int>(eKey::Count) || action == GLFW_REPEAT)
        return;
    m_pending.m_down[key] = action == GLFW_PRESS;
    (action == GLFW_PRESS ? m_pending.m_pressed : m_pending.m_released)[key] = true;
}

void cWindow::sState::OnMouseMove(glm::dvec2 position) {
    const glm::vec2 motion = m_knowsMousePosition ? position - m_exactMousePosition : glm::dvec2(0);
    m_pending.m_mouseMotion += motion;
    for (std::size_t button = 0; button < m_pending.m_mouseDrags.size(); ++button) {
        if (m_pending.m_down[button])
            m_pending.m_mouseDrags[button] += motion;
    }
    m_exactMousePosition = position;
    m_pending.m_mousePosition = position;
    m_knowsMousePosition = true;
}

} // namespace dihedral
