#pragma once

#include <Dihedral/Engine/Images/sImage.h>
#include <Dihedral/Platform/cWindow.h>

#include <functional>
#include <memory>

namespace dihedral::tests {

/// Plays the user of a real window: sees its pixels on the screen, and sends it the system's own events. On an X
/// server without a window manager, it also minimises and restores the window when that asks.
class cDesktop {
public:
    explicit cDesktop(cWindow& window);
    cDesktop(const cDesktop&) = delete;
    cDesktop& operator=(const cDesktop&) = delete;
    ~cDesktop();

    /// Polls the window until `isDone`. False if patience runs out first.
    bool Await(const std::function<bool()>& isDone);

    /// What the screen shows within the window, as RGBA8Srgb.
    sImage Capture() const;
    /// Of the monitor that the window is on.
    glm::uvec2 MonitorSize() const;
    std::string Title() const;
    /// Puts the real mouse over the window, and gives a number that differs between shapes of the cursor.
    std::uint64_t CursorShown() const;

    /// Takes W, Escape, Left or one of the first three mouse buttons.
    void SendKey(eKey key, bool isDown) const;
    /// One notch away from the user.
    void SendScroll() const;
    void SendMousePosition(glm::ivec2 position) const;
    void SendFocusLoss() const;
    void SendClose() const;
    /// Moves the real mouse, wherever it is.
    void MoveMouseBy(glm::ivec2 motion) const;
#ifdef _WIN32
    /// Has the next Poll enter the system's loop for moving a window, until EndDrag or until patience runs out.
    void BeginDrag() const;
    void EndDrag() const;
#endif

private:
    struct sNative;

    void HandleEvents();

    cWindow& m_window;
    std::unique_ptr<sNative> m_native;
};

#ifdef _WIN32
/// A window as a game would make it for itself.
class cWin32Window {
public:
    explicit cWin32Window(glm::ivec2 size);
    cWin32Window(const cWin32Window&) = delete;
    cWin32Window& operator=(const cWin32Window&) = delete;
    ~cWin32Window();

    void* Handle() const { return m_handle; }
    void Resize(glm::ivec2 size) const;
    void SetMinimized(bool minimized) const;

private:
    void* m_handle;
};
#endif

/// Opaque RGBA8Srgb from the blue, green, red and unused bytes that both desktops give.
sImage ImageFromScreenBytes(glm::uvec2 size, const void* pixels);

} // namespace dihedral::tests
