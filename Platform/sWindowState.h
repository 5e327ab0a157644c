#pragma once

#include "Glfw.h"
#include "cCursor.h"
#include "cDragWatcher.h"

#include <Dihedral/Platform/cWindow.h>
#include <Dihedral/Platform/sSurface.h>

#include <optional>

namespace dihedral {

// Behind a cWindow. Its functions are for one that GLFW opens, and `window` is null in any other.
struct cWindow::sState {
    struct sPlacement {
        glm::ivec2 position;
        glm::ivec2 size;

        glm::ivec2 Centre() const { return position + size / 2; }
    };
    struct sFullScreen {
        GLFWmonitor* monitor;
        std::optional<sDisplayMode> mode; // without one, the desktop's
        sPlacement before;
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
    sPlacement Placement() const;
    // Null if there is none.
    GLFWmonitor* Monitor() const;
    void SetFullScreen(bool wanted);
    cResult SetFullScreenOn(std::string_view id, std::optional<sDisplayMode> mode);
    void SetCursorCaptured(bool captured);
    void Poll(const std::function<void()>& drawFrame);

    cGlfwUse glfw; // first, so that it outlasts the cursor
    sSurface surface;
    GLFWwindow* window = nullptr;
    cInput input;
    cCursor cursor;
    std::optional<sFullScreen> fullScreen;
    bool isClosing = false;

private:
    static sState& Of(GLFWwindow* from) { return *static_cast<sState*>(glfwGetWindowUserPointer(from)); }

    // This thread's list, since only the thread that made a window may destroy it.
    static sState*& FirstAbandoned();
    // The list of all that have a `window`.
    static sState*& FirstOpen();

    // Leaves `window` as it is on failure.
    cResult Create(glm::ivec2 size, bool resizable, bool scalesWithDpi);
    cResult Replace();
    void EnterFullScreen(const sFullScreen& wanted);
    void LeaveFullScreen();

    void ListenForEvents();
    // Those of every window. With `waits`, it first waits a frame's time for one to come.
    static void HandleEvents(bool waits = false);
    static bool IsAnyShown();
    // Leaves `to` with no events, and with the keys and the mouse where `from` has them. It allocates nothing.
    static void KeepOnlyState(const cInput& from, cInput& to);
    static void OnDragTick();
    void OnKey(int key, int action);
    void OnMouseMove(glm::dvec2 position);

    std::string m_title;
    // Events also arrive in another window's Poll, and in calls such as a resize, so they wait here for this one's.
    cInput m_pending;
    bool m_knowsMousePosition = false;
    glm::dvec2 m_exactMousePosition{0}; // a captured cursor travels further than a float can follow
    cDragWatcher m_dragWatcher{&OnDragTick};
    cInput m_inputBeforeDrag; // during a frame of a drag
    sState* m_nextOpen = nullptr;
    sState* m_nextAbandoned = nullptr;
};

} // namespace dihedral
