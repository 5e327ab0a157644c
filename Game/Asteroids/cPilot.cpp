#include "cPilot.h"

#include <glm/common.hpp>

#include <algorithm>

namespace mygame::asteroids {

using namespace dihedral;

sControls cPilot::Read(const cInput& input, const cGamepad& pad, glm::vec2 windowSize, bool hasMouse) {
    // At a low frame rate, a tap can begin and end within one frame.
    const auto isHeld = [&](eKey key) { return input.IsDown(key) || input.WasPressed(key); };
    const auto either = [&](eKey first, eKey second) { return isHeld(first) || isHeld(second) ? 1.0f : 0.0f; };
    glm::vec2 steer(either(eKey::D, eKey::Right) - either(eKey::A, eKey::Left),
                    either(eKey::W, eKey::Up) - either(eKey::S, eKey::Down));
    const auto held = [&](eGamepadButton button) { return pad.IsDown(button) ? 1.0f : 0.0f; };
    const glm::vec2 cross(held(eGamepadButton::Right) - held(eGamepadButton::Left),
                          held(eGamepadButton::Up) - held(eGamepadButton::Down));
    steer = glm::clamp(steer + cross + pad.LeftStick(), -1.0f, 1.0f);

    if (steer != glm::vec2(0) || !hasMouse)
        ReleasePointer();
    else if (input.MouseMotion() != glm::vec2(0))
        m_pointer = input.MousePosition();
    if (m_pointer) {
        constexpr float deadZone = 0.04f;
        const glm::vec2 stick = (*m_pointer - windowSize / 2.0f) / (0.42f * std::min(windowSize.x, windowSize.y));
        steer = glm::vec2(1, -1) * glm::sign(stick) * glm::clamp(glm::abs(stick) - deadZone, 0.0f, 1.0f);
    }
    return {.steer = steer,
            .fires = isHeld(eKey::Space) || (hasMouse && isHeld(eKey::MouseLeft)) || pad.IsDown(eGamepadButton::A) ||
                     pad.IsDown(eGamepadButton::RightTrigger),
            .boosts = isHeld(eKey::LeftShift) || isHeld(eKey::RightShift) || (hasMouse && isHeld(eKey::MouseRight)) ||
                      pad.IsDown(eGamepadButton::B) || pad.IsDown(eGamepadButton::LeftTrigger)};
}

} // namespace mygame::asteroids
