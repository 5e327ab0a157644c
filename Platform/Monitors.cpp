#include "GlfwMonitors.h"

#ifdef _WIN32
#define GLFW_EXPOSE_NATIVE_WIN32
#else
#define GLFW_EXPOSE_NATIVE_X11
#endif
#include <GLFW/glfw3native.h>

#include <algorithm>
#include <span>
#include <tuple>

namespace dihedral {
namespace {

sDisplayMode ModeFrom(const GLFWvidmode& mode) {
    const glm::uvec2 size(mode.width, mode.height);
    return {size.x, size.y, static_cast<std::uint32_t>(mode.refreshRate)};
}

// GLFW does not enlarge X11's desktop for a mode, and Xlib ends a program that asks for one that reaches outside it.
void DropModesOutsideDesktop([[maybe_unused]] GLFWmonitor* monitor, [[maybe_unused]] std::vector<sDisplayMode>& modes) {
#ifndef _WIN32
    XWindowAttributes desktop{};
    XGetWindowAttributes(glfwGetX11Display(), XDefaultRootWindow(glfwGetX11Display()), &desktop);
    const glm::uvec2 room = glm::ivec2(desktop.width, desktop.height) - PositionOf(monitor);
    std::erase_if(modes, [&](const sDisplayMode& mode) { return mode.width > room.x || mode.height > room.y; });
#endif
}

// GLFW lists each mode once for each colour depth.
std::vector<sDisplayMode> ModesOf(GLFWmonitor* monitor) {
    int count = 0;
    const GLFWvidmode* listed = glfwGetVideoModes(monitor, &count);
    std::vector<sDisplayMode> modes(count);
    std::transform(listed, listed + count, modes.begin(), ModeFrom);
    const auto rank = [](const sDisplayMode& mode) {
        return std::tuple(mode.width * mode.height, mode.width, mode.refreshRate);
    };
    std::sort(modes.begin(), modes.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    modes.erase(std::unique(modes.begin(), modes.end()), modes.end());
    DropModesOutsideDesktop(monitor, modes);
    return modes;
}

std::span<GLFWmonitor* const> ConnectedMonitors() {
    int count = 0;
    GLFWmonitor* const* monitors = glfwGetMonitors(&count);
    return {monitors, static_cast<std::size_t>(count)};
}

} // namespace

bool IsConnected(const GLFWmonitor* monitor) {
    const std::span<GLFWmonitor* const> monitors = ConnectedMonitors();
    return std::find(monitors.begin(), monitors.end(), monitor) != monitors.end();
}

GLFWmonitor* MonitorAt(glm::ivec2 point) {
    for (GLFWmonitor* monitor : ConnectedMonitors()) {
        const sDisplayMode mode = CurrentModeOf(monitor);
        const glm::ivec2 size(mode.width, mode.height);
        const glm::ivec2 within = point - PositionOf(monitor);
        if (within.x >= 0 && within.y >= 0 && within.x < size.x && within.y < size.y)
            return monitor;
    }
    return nullptr;
}

cResult FindMonitor(std::string_view id, GLFWmonitor*& monitor) {
    std::string others;
    for (GLFWmonitor* candidate : ConnectedMonitors()) {
        if (IdOf(candidate) == id) {
            monitor = candidate;
            return {};
        }
        others += Concat(others.empty() ? "'" : ", '", IdOf(candidate), '\'');
    }
    return cResult::Failure(eResult::Unsupported, "the monitor '", id, "' is not connected; there is ",
                            others.empty() ? "none" : others);
}

cResult FindMode(GLFWmonitor* monitor, sDisplayMode& mode) {
    const std::vector<sDisplayMode> modes = ModesOf(monitor);
    const auto found = std::find_if(modes.rbegin(), modes.rend(), [&](const sDisplayMode& listed) {
        return listed ==
               sDisplayMode{mode.width, mode.height, mode.refreshRate != 0 ? mode.refreshRate : listed.refreshRate};
    });
    if (found == modes.rend())
        return cResult::Failure(eResult::Unsupported, "the monitor '", IdOf(monitor), "' has no mode ", Describe(mode),
                                "; ListMonitors gives those that it has");
    mode = *found;
    return {};
}

std::string_view IdOf(GLFWmonitor* monitor) {
#ifdef _WIN32
    // Windows calls most monitors "Generic PnP Monitor". This is such as \\.\DISPLAY2.
    return glfwGetWin32Adapter(monitor);
#else
    return glfwGetMonitorName(monitor);
#endif
}

glm::ivec2 PositionOf(GLFWmonitor* monitor) {
    glm::ivec2 corner(0);
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    return corner;
}

sDisplayMode CurrentModeOf(GLFWmonitor* monitor) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    return mode != nullptr ? ModeFrom(*mode) : sDisplayMode{};
}

std::string Describe(const sDisplayMode& mode) {
    return Concat(mode.width, 'x', mode.height, mode.refreshRate != 0 ? Concat(" at ", mode.refreshRate, " Hz") : "");
}

cResult ListMonitors(std::vector<sMonitor>& monitors) {
    return CatchOutOfMemory([&]() -> cResult {
        cGlfwUse glfw;
        DIHEDRAL_TRY(glfw.Begin("cannot list the monitors"));
        std::vector<sMonitor> found;
        for (GLFWmonitor* monitor : ConnectedMonitors()) {
            // On Windows, monitors that show the same picture have one id, and count as one.
            if (std::any_of(found.begin(), found.end(), [&](const sMonitor& seen) { return seen.id == IdOf(monitor); }))
                continue;
            float scale = 1;
            glfwGetMonitorContentScale(monitor, &scale, nullptr);
            found.push_back({std::string(IdOf(monitor)), glfwGetMonitorName(monitor), PositionOf(monitor), scale,
                             CurrentModeOf(monitor), ModesOf(monitor)});
        }
        monitors = std::move(found);
        return {};
    });
}

} // namespace dihedral
