#pragma once

#include "Glfw.h"

#include <Dihedral/Platform/Monitors.h>

#include <string_view>

// Monitors as GLFW has them. It must be running.
namespace dihedral {

// GLFW frees a monitor when it hears that it has gone, so ask this of one that was kept.
bool IsConnected(const GLFWmonitor* monitor);
// Null if the point of the desktop is on none.
GLFWmonitor* MonitorAt(glm::ivec2 point);
cResult FindMonitor(std::string_view id, GLFWmonitor*& monitor);
// Gives `mode` its refresh rate, if it has none.
cResult FindMode(GLFWmonitor* monitor, sDisplayMode& mode);

std::string_view IdOf(GLFWmonitor* monitor);
glm::ivec2 PositionOf(GLFWmonitor* monitor);
// All zeros for a monitor that is on its way out.
sDisplayMode CurrentModeOf(GLFWmonitor* monitor);
// Such as "1280x720 at 60 Hz".
std::string Describe(const sDisplayMode& mode);

} // namespace dihedral
