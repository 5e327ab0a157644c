#pragma once

#include "cDragWatcher.h"

#include <Dihedral/Platform/cWindow.h>
#include <Dihedral/Platform/sSurface.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <exception>
#include <optional>

namespace dihedral {

// Behind a cWindow. Its functions are for one that GLFW opens, and `window` is null in any other.
struct cWindow::sState {
    struct sPlacement {
        glm::ivec2 position;
        glm::ivec2 size;
    };

    sState() = default;
    sState(const sState&) = delete;
    sState& operator=(const sState&) = delete;
    ~sState();

    // Hides a window that a renderer on another thread still uses, and keeps it.
    static void Abandon(std::unique_ptr<sState> state);
    // Destroys those of them that this thread has abandoned, and that the renderer has let go of since.
    static void DestroyAbandoned();

    cResult Open(const sWindowDescriptor& descriptor);
    void SetTitle(const std::string& text);
    void SetFullScreen(bool fullScreen);
    void SetCursorCaptured(bool captured);
    bool IsCursorCaptured() const { return glfwGetInputMode(window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED; }
    void Poll(const std::function<void()>& drawFrame);

    sSurface surface;
    GLFWwindow* window = nullptr;
    cInput input;
    std::optional<sPlacement> beforeFullScreen;
    bool isClosing = false;

private:
    static sState& Of(GLFWwindow* from) { return *static_cast<sState*>(glfwGetWindowUserPointer(from)); }

    // This thread's list, since only the thread that made a window may destroy it.
    static sState*& FirstAbandoned();

    // Leaves `window` as it is on failure.
    cResult Create(glm::ivec2 size, bool resizable, bool scalesWithDpi);
    cResult Replace();
    sPlacement Placement() const;
    void ListenForEvents();
    // Leaves `to` with no events, and with the keys and the mouse where `from` has them. It allocates nothing.
    static void KeepOnlyState(const cInput& from, cInput& to);
    void OnDragTick();
    void OnKey(int key, int action);
    void OnMouseMove(glm::dvec2 position);

    std::string m_title;
    // Events also arrive in another window's Poll, and in calls such as a resize, so they wait here for this one's.
    cInput m_pending;
    bool m_knowsMousePosition = false;
    glm::dvec2 m_exactMousePosition{0}; // a captured cursor travels further than a float can follow
    cDragWatcher m_dragWatcher{[this] { OnDragTick(); }};
    const std::function<void()>* m_drawFrame = nullptr; // during Poll
    bool m_isDrawingFrame = false;
    std::exception_ptr m_frameException;
    sState* m_nextAbandoned = nullptr;
};

} // namespace dihedral
