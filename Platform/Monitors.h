#pragma once

#include <Dihedral/Engine/cResult.h>

#include <glm/vec2.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace dihedral {

/// What a monitor can be set to.
struct sDisplayMode {
    std::uint32_t width = 0; ///< In pixels.
    std::uint32_t height = 0;
    std::uint32_t refreshRate = 0; ///< In hertz. In a request, 0 takes the highest that the size has.

    bool operator==(const sDisplayMode&) const = default;
};

/// A monitor as it was when it was listed.
struct sMonitor {
    std::string id;   ///< Differs between monitors, and lasts while one stays on its connector, so it can be saved.
    std::string name; ///< For a person to read. Two monitors may have the same.
    glm::ivec2 position{0};          ///< Of its top left corner on the desktop, in pixels.
    float contentScale = 1;          ///< 1 at 96 DPI, 2 at 192.
    sDisplayMode mode;               ///< The one that it has.
    std::vector<sDisplayMode> modes; ///< From the fewest pixels to the most, then by refresh rate.
};

/// The primary monitor comes first. It needs a display, and no window. While windows are open, the list is as of the
/// last cWindow::Poll. Call it on the main thread.
cResult ListMonitors(std::vector<sMonitor>& monitors);

} // namespace dihedral
