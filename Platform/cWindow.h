#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Platform/Monitors.h>
#include <Dihedral/Platform/cInput.h>
#include <Dihedral/Platform/eCursor.h>
#include <Dihedral/Platform/eWindowId.h>

#include <glm/vec2.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace dihedral {

struct sSurface;

/// The defaults open a resizable window of 1280x720.
struct sWindowDescriptor {
    std::string title = "Dihedral";
    std::uint32_t width = 1280; ///< In pixels, from 1 to 16,384.
    std::uint32_t height = 720;
    bool scalesWithDpi = false; ///< Multiplies the size by the monitor's content scale.
    bool resizable = true;
    bool fullScreen = false; ///< As SetFullScreen. The size is the one to return to.
    bool headless = false;   ///< Opens nothing and needs no display. Frames can still be read back.
    /// An HWND that the game owns, to draw into instead. The game keeps its message loop and its input handling.
    void* win32Window = nullptr;
    /// The same on Linux: an X11 Window and its Display. Clean the cWindow up before either goes.
    void* x11Display = nullptr;
    std::uintptr_t x11Window = 0;
};

/// A window, with its keyboard and mouse. Use it on the main thread. A headless window has a size and nothing else.
class cWindow {
public:
    cWindow();
    cWindow(cWindow&& other) noexcept;
    cWindow& operator=(cWindow&& other) noexcept;
    ~cWindow();

    /// Closes the window that it had, also if it then fails.
    cResult Initialize(const sWindowDescriptor& descriptor = {});
    /// Also cleans up Graphics, if this is the last window that it draws into. If Graphics is on another thread, the
    /// window is hidden, and that thread's next RenderFrame lets go of it.
    void CleanUp();
    /// None unless the window is initialised.
    eWindowId Id() const;

    /// Handles waiting events. Those of other windows are kept for their own Poll. False once the window has been asked
    /// to close.
    /// On Windows it does not return while the user drags or resizes any window, or has its menu open, and calls
    /// `drawFrame` over and over instead. There Input has the keys that are held, and the rest waits for Poll to
    /// return. `drawFrame` must not clean up, initialise or move this cWindow, or the one that is dragged.
    bool Poll(const std::function<void()>& drawFrame = {});
    /// Makes Poll return false from now on. The window stays open until CleanUp.
    void Close();
    /// Each Poll updates it. It is empty for a headless window, or one that the game owns.
    const cInput& Input() const;

    /// In pixels, and 0x0 while minimised.
    glm::uvec2 Size() const;
    /// A real window has the new size after a later Poll, if the system allows it. In full screen, this is the size
    /// to return to.
    cResult SetSize(std::uint32_t width, std::uint32_t height);
    /// Of the top left pixel on the desktop, as sMonitor::position.
    glm::ivec2 Position() const;
    /// It takes effect as SetSize does.
    void SetPosition(glm::ivec2 position);
    /// 1 at 96 DPI, 2 at 192.
    float ContentScale() const;
    /// In UTF-8.
    void SetTitle(const std::string& title);
    /// While all real windows are minimised, Poll waits up to a 60th of a second, in place of vsync.
    void SetMinimized(bool minimized);
    /// Borderless, over the monitor that holds the window's centre, with no change of display mode.
    void SetFullScreen(bool fullScreen);
    /// Takes an sMonitor's id, and changes that monitor's display mode if given one. If the monitor has gone or lacks
    /// the mode, it returns Unsupported and changes nothing. A window whose monitor goes later leaves full screen.
    cResult SetFullScreenOn(std::string_view monitor, const std::optional<sDisplayMode>& mode = {});
    bool IsFullScreen() const;
    /// The id of the monitor that holds the window's centre, or else of the primary one. Empty unless the cWindow has
    /// opened a real window.
    std::string Monitor() const;

    /// Hides the cursor and keeps it in the window, so that MouseMotion has no bounds.
    void SetCursorCaptured(bool captured);
    bool IsCursorCaptured() const;
    /// The cursor's shape over this window.
    void SetCursor(eCursor shape);
    /// For an interface on top of the game: hides SetCursor's shape for as long as this is called after each Poll.
    void OverrideCursor(eCursor shape) const;
    /// The shape that either has asked for.
    eCursor Cursor() const;

    /// Whether any cWindow has opened a real window, which the two calls below need.
    static bool HasClipboard();
    /// The system's clipboard in UTF-8, and empty if it holds no text. Bytes that are not UTF-8 become U+FFFD.
    static cResult ReadClipboard(std::string& text);
    /// Takes UTF-8 without a zero byte.
    static cResult WriteClipboard(std::string_view text);

    /// For renderers. Null unless the window is initialised.
    sSurface* Surface() const;

private:
    struct sState;

    std::unique_ptr<sState> m_state;
};

} // namespace dihedral
