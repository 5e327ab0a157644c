#include "sWindowState.h"
#include "GlfwMonitors.h"

namespace dihedral {

GLFWmonitor* cWindow::sState::Monitor() const {
    if (fullScreen)
        return IsConnected(fullScreen->monitor) ? fullScreen->monitor : nullptr;
    GLFWmonitor* monitor = MonitorAt(Placement().Centre());
    return monitor != nullptr ? monitor : glfwGetPrimaryMonitor();
}

void cWindow::sState::SetFullScreen(bool wanted) {
    if (!wanted)
        LeaveFullScreen();
    else if (GLFWmonitor* monitor = fullScreen ? nullptr : Monitor())
        EnterFullScreen({monitor, std::nullopt, Placement()});
}

cResult cWindow::sState::SetFullScreenOn(std::string_view id, std::optional<sDisplayMode> mode) {
    HandleEvents(); // which is when GLFW hears of a monitor that has gone
    GLFWmonitor* monitor = nullptr;
    DIHEDRAL_TRY(FindMonitor(id, monitor));
    if (mode)
        DIHEDRAL_TRY(FindMode(monitor, *mode));
    if (fullScreen && fullScreen->monitor == monitor && fullScreen->mode == mode)
        return {};

    const sPlacement before = fullScreen ? fullScreen->before : Placement();
    LeaveFullScreen();
    EnterFullScreen({monitor, mode, before});
    if (!mode || CurrentModeOf(monitor) == *mode)
        return {};
    LeaveFullScreen();
    return cResult::Failure(eResult::DriverError, "the system did not set the monitor '", id, "' to ", Describe(*mode));
}

void cWindow::sState::EnterFullScreen(const sFullScreen& wanted) {
    const sDisplayMode desktop = CurrentModeOf(wanted.monitor);
    const sDisplayMode mode = wanted.mode.value_or(desktop);
    const glm::ivec2 size(mode.width, mode.height);
    if (size.x == 0)
        return;
    fullScreen = wanted;
#ifdef _WIN32
    // A window that owns a monitor stays above all others, also after Alt+Tab, so this one only covers it.
    if (mode == desktop) {
        const glm::ivec2 corner = PositionOf(wanted.monitor);
        glfwSetWindowAttrib(window, GLFW_DECORATED, GLFW_FALSE);
        glfwSetWindowMonitor(window, nullptr, corner.x, corner.y, size.x, size.y, GLFW_DONT_CARE);
        return;
    }
#endif
    // Asking for the monitor's current mode is what makes GLFW's full screen borderless. With another, the window is
    // minimised when the user leaves it, which gives the desktop its own mode back.
    glfwSetWindowAttrib(window, GLFW_AUTO_ICONIFY, mode != desktop ? GLFW_TRUE : GLFW_FALSE);
    glfwSetWindowMonitor(window, wanted.monitor, 0, 0, size.x, size.y, static_cast<int>(mode.refreshRate));
}

void cWindow::sState::LeaveFullScreen() {
    if (!fullScreen)
        return;
    sPlacement place = std::exchange(fullScreen, std::nullopt)->before;
    const auto moveThere = [&] {
        glfwSetWindowMonitor(window, nullptr, place.position.x, place.position.y, place.size.x, place.size.y,
                             GLFW_DONT_CARE);
    };
    glfwSetWindowAttrib(window, GLFW_DECORATED, GLFW_TRUE);
    moveThere();

    // Only now do the monitors have the desktop's modes, and the one that held the place may have gone.
    if (GLFWmonitor* primary = glfwGetPrimaryMonitor(); primary != nullptr && MonitorAt(place.Centre()) == nullptr) {
        constexpr int roomForTitle = 64;
        place.position = PositionOf(primary) + roomForTitle;
        moveThere();
    }
}

} // namespace dihedral
