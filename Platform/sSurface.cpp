#include <Dihedral/Platform/sSurface.h>

#ifdef _WIN32
#include <windows.h>
#define GLFW_EXPOSE_NATIVE_WIN32
#else
#define GLFW_EXPOSE_NATIVE_X11
#endif
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

namespace dihedral {

#ifdef _WIN32

glm::uvec2 sSurface::Size() const {
    // Asking Windows each time also covers a window whose messages the game handles.
    const auto window = reinterpret_cast<HWND>(handle);
    if (isMinimized || (window != nullptr && IsIconic(window)))
        return {0, 0};
    RECT client{};
    return window != nullptr && GetClientRect(window, &client) ? glm::uvec2(client.right, client.bottom)
                                                               : knownSize.load();
}

void sSurface::TakeHandlesFrom(GLFWwindow* window) {
    handle = reinterpret_cast<std::uintptr_t>(glfwGetWin32Window(window));
}

bool sSurface::TakeWin32Handle(void* window) {
    handle = reinterpret_cast<std::uintptr_t>(window);
    return IsWindow(static_cast<HWND>(window)) != FALSE;
}

bool sSurface::TakeX11Handle(void*, std::uintptr_t) {
    return false;
}

#else

glm::uvec2 sSurface::Size() const {
    if (XWindowAttributes window{};
        isGamesX11Window && XGetWindowAttributes(static_cast<Display*>(display), handle, &window) != 0)
        return window.map_state == IsViewable ? glm::uvec2(window.width, window.height) : glm::uvec2(0);
    return isMinimized ? glm::uvec2(0) : knownSize.load();
}

void sSurface::TakeHandlesFrom(GLFWwindow* window) {
    display = glfwGetX11Display();
    handle = glfwGetX11Window(window);
}

bool sSurface::TakeWin32Handle(void*) {
    return false;
}

bool sSurface::TakeX11Handle(void* x11Display, std::uintptr_t window) {
    if (x11Display == nullptr)
        return false;
    display = x11Display;
    handle = window;
    // Xlib's usual handler would end the program. The game's earlier errors must still reach it.
    XSync(static_cast<Display*>(display), False);
    const XErrorHandler games = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    XWindowAttributes attributes{};
    isGamesX11Window = XGetWindowAttributes(static_cast<Display*>(display), window, &attributes) != 0;
    XSetErrorHandler(games);
    return isGamesX11Window;
}

#endif

} // namespace dihedral
