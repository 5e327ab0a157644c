#pragma once

#include <cstdint>
#include <functional>

namespace dihedral {

// Windows runs a message loop of its own while the user moves or resizes a window, or has its menu open, so the game's
// loop stands still. This calls back from inside that loop. X11 has no such loop, and there it does nothing.
class cDragWatcher {
public:
    explicit cDragWatcher(std::function<void()> onTick) : m_onTick(std::move(onTick)) {}
    cDragWatcher(const cDragWatcher&) = delete;
    cDragWatcher& operator=(const cDragWatcher&) = delete;

    // Takes an sSurface's handle. The window must be destroyed before the watcher.
    void Watch(std::uintptr_t window);

private:
    struct sProcedure;

    std::function<void()> m_onTick;
    [[maybe_unused]] std::intptr_t m_nextProcedure = 0;
    [[maybe_unused]] bool m_isInSystemLoop = false;
};

} // namespace dihedral
