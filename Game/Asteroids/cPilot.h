#pragma once

#include "Rules/sShip.h"

#include <Dihedral/Platform/cGamepad.h>
#include <Dihedral/Platform/cInput.h>

#include <optional>

namespace mygame::asteroids {

/// Turns the keys, the mouse and a gamepad into controls. The pointer is a stick that is centred in the middle of the
/// window.
class cPilot {
public:
    /// With `hasMouse` false, as while the pointer is over another panel, the mouse counts for nothing.
    sControls Read(const dihedral::cInput& input, const dihedral::cGamepad& pad, glm::vec2 windowSize, bool hasMouse);
    /// The pointer steers only once it has moved since this, or since a key or the pad last steered.
    void ReleasePointer() { m_pointer.reset(); }
    /// In pixels, while it steers.
    std::optional<glm::vec2> Pointer() const { return m_pointer; }

private:
    std::optional<glm::vec2> m_pointer;
};

} // namespace mygame::asteroids
