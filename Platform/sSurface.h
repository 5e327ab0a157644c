#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Platform/eWindowId.h>

#include <glm/vec2.hpp>

#include <atomic>
#include <cstdint>
#include <functional>

struct GLFWwindow; // NOLINT(readability-identifier-naming): GLFW chooses the name.

namespace dihedral {

/// What a renderer needs of a cWindow. It stays at one address while the window lives, also if the window is moved.
struct sSurface {
    void* display = nullptr;   ///< The X11 Display.
    std::uintptr_t handle = 0; ///< The HWND or X11 Window, or 0 when headless.
    /// As of the last event. A render thread reads these two while the window's thread writes them.
    std::atomic<glm::uvec2> knownSize = glm::uvec2(0);
    std::atomic<bool> isMinimized = false;
    bool hasHadDirect3D = false; ///< Of this `handle`.
    bool hasHadOpenGL = false;
    /// Puts a new system window, with a new `handle`, in the old one's place. Empty unless the cWindow opened that.
    std::function<cResult()> replace;
    /// The window calls this before it goes away. The renderer sets it to null once it has let go of the window.
    std::atomic<void (*)(sSurface&)> beforeCleanUp = nullptr;
    /// The renderer could not let go at once, as it has another thread. The surface lasts until it has.
    std::atomic<bool> isAbandoned = false;
    eWindowId id = eWindowId::None;
    bool isGamesX11Window = false; ///< Its events go to the game, so Size asks the server.

    /// In pixels, and 0x0 while minimised.
    glm::uvec2 Size() const;
    /// Fills `display` and `handle`.
    void TakeHandlesFrom(GLFWwindow* window);
    /// False unless `window` is an HWND that exists.
    bool TakeWin32Handle(void* window);
    /// False unless `window` is an X11 Window that exists on that Display.
    bool TakeX11Handle(void* x11Display, std::uintptr_t window);
};

} // namespace dihedral
