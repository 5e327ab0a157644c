#include "sWindowState.h"
#include "GlfwMonitors.h"

#include <exception>
#include <span>
#include <utility>

namespace dihedral {
namespace {

static_assert(static_cast<int>(eKey::MouseMiddle) == GLFW_MOUSE_BUTTON_MIDDLE &&
              static_cast<int>(eKey::Digit9) == GLFW_KEY_9 &&
              static_cast<int>(eKey::RightBracket) == GLFW_KEY_RIGHT_BRACKET &&
              static_cast<int>(eKey::End) == GLFW_KEY_END && static_cast<int>(eKey::KeypadEnter) == GLFW_KEY_KP_ENTER &&
              static_cast<int>(eKey::Menu) == GLFW_KEY_LAST);

// The Poll that is under way. GLFW has one queue of events, so any window's drag can hold it up.
struct sPoll {
    const std::function<void()>& drawFrame;
    bool isDrawingFrame = false;
    std::exception_ptr frameException{};
};

sPoll* g_poll = nullptr;

} // namespace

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

void cWindow::sState::HandleEvents(bool waits) {
    // GLFW cannot handle events from inside one.
    if (g_poll != nullptr && g_poll->isDrawingFrame)
        return;
    if (waits)
        glfwWaitEventsTimeout(1.0 / 60);
    else
        glfwPollEvents();
    for (sState* state = FirstOpen(); state != nullptr; state = state->m_nextOpen) {
        if (state->fullScreen && !IsConnected(state->fullScreen->monitor))
            state->LeaveFullScreen();
    }
}

bool cWindow::sState::IsAnyShown() {
    for (const sState* state = FirstOpen(); state != nullptr; state = state->m_nextOpen) {
        if (!state->surface.isMinimized && !state->surface.isAbandoned)
            return true;
    }
    return false;
}

void cWindow::sState::Poll(const std::function<void()>& drawFrame) {
    if (g_poll != nullptr)
        return;
    sPoll poll{drawFrame};
    g_poll = &poll;
    HandleEvents(!IsAnyShown()); // then no vsync paces the game's loop
    g_poll = nullptr;
    input = std::move(m_pending);
    KeepOnlyState(input, m_pending);
    cursor.OnPoll();
    DestroyAbandoned();
    if (poll.frameException)
        std::rethrow_exception(poll.frameException);
}

void cWindow::sState::KeepOnlyState(const cInput& from, cInput& to) {
    // With Microsoft's iterator debugging, even a new cInput that is empty would allocate.
    static const cInput none;
    to = none;
    to.m_down = from.m_down;
    to.m_mousePosition = from.m_mousePosition;
}

void cWindow::sState::OnDragTick() {
    if (g_poll == nullptr || !g_poll->drawFrame || g_poll->isDrawingFrame || g_poll->frameException)
        return;
    // The game may have polled another window just before, and has yet to read what that found.
    for (sState* state = FirstOpen(); state != nullptr; state = state->m_nextOpen) {
        state->m_inputBeforeDrag = std::move(state->input);
        KeepOnlyState(state->m_pending, state->input);
    }
    g_poll->isDrawingFrame = true;
    // The game's own exception cannot pass through the system's loop, so Poll throws it afterwards.
    try {
        g_poll->drawFrame();
    } catch (...) {
        g_poll->frameException = std::current_exception();
    }
    g_poll->isDrawingFrame = false;
    for (sState* state = FirstOpen(); state != nullptr; state = state->m_nextOpen)
        state->input = std::move(state->m_inputBeforeDrag);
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
