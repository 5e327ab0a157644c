#include "sWindowState.h"
#include "GlfwMonitors.h"

#include <utility>

namespace dihedral {
namespace {

constexpr const char* cannotOpenWindow = "cannot open a window";

} // namespace

cWindow::sState::~sState() {
    if (window == nullptr)
        return;
    sState** link = &FirstOpen();
    while (*link != this)
        link = &(*link)->m_nextOpen;
    *link = m_nextOpen;
    glfwDestroyWindow(window);
}

cWindow::sState*& cWindow::sState::FirstOpen() {
    static sState* first = nullptr;
    return first;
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
    m_title = descriptor.title;
    surface.replace = [this] { return Replace(); };
    DIHEDRAL_TRY(glfw.Begin(cannotOpenWindow));
    DIHEDRAL_TRY(Create({descriptor.width, descriptor.height}, descriptor.resizable, descriptor.scalesWithDpi));
    m_nextOpen = std::exchange(FirstOpen(), this);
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
        return GlfwFailure(cannotOpenWindow);
    glfwDestroyWindow(std::exchange(window, made));

    surface.TakeHandlesFrom(window);
    glfwGetFramebufferSize(window, &size.x, &size.y);
    surface.knownSize = glm::uvec2(size);
    surface.hasHadDirect3D = surface.hasHadOpenGL = false;
    m_pending.m_down.reset(); // no release will come for the old window's keys
    cursor.Attach(window);
    ListenForEvents();
    m_dragWatcher.Watch(surface.handle);
    return {};
}

cResult cWindow::sState::Replace() {
    // Only a restored window tells the place that it returns to.
    const bool wasMinimized = surface.isMinimized;
    if (wasMinimized)
        glfwRestoreWindow(window);
    const std::optional<sFullScreen> wasFullScreen = fullScreen;
    LeaveFullScreen();
    const bool wasMaximized = glfwGetWindowAttrib(window, GLFW_MAXIMIZED) == GLFW_TRUE;
    if (wasMaximized)
        glfwRestoreWindow(window);
    const bool wasCaptured = cursor.IsCaptured();
    SetCursorCaptured(false);

    const sPlacement place = Placement();
    cResult result = Create(place.size, glfwGetWindowAttrib(window, GLFW_RESIZABLE) == GLFW_TRUE, false);
    glfwSetWindowPos(window, place.position.x, place.position.y);
    if (wasMaximized)
        glfwMaximizeWindow(window);
    if (wasFullScreen && IsConnected(wasFullScreen->monitor))
        EnterFullScreen(*wasFullScreen);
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

void cWindow::sState::SetCursorCaptured(bool captured) {
    if (captured == cursor.IsCaptured())
        return;
    cursor.SetCaptured(captured);
    m_knowsMousePosition = false;
}

} // namespace dihedral
