#include "Glfw.h"

#include <Dihedral/Platform/cGamepads.h>

namespace dihedral {
namespace {

static_assert(cGamepads::slots == GLFW_JOYSTICK_LAST + 1 &&
              static_cast<int>(eGamepadButton::Guide) == GLFW_GAMEPAD_BUTTON_GUIDE &&
              static_cast<int>(eGamepadButton::Left) == GLFW_GAMEPAD_BUTTON_LAST);

// GLFW's triggers go from -1 to 1. It leaves one that the pad lacks at exactly 0, which no real one's steps fall on.
float PullOf(float axis) {
    return axis == 0 ? 0 : (axis + 1) / 2;
}

std::optional<sGamepadReading> ReadGamepad(int slot) {
    GLFWgamepadstate state{};
    if (!cGlfwUse::IsAny() || glfwGetGamepadState(slot, &state) != GLFW_TRUE)
        return std::nullopt;
    const char* name = glfwGetGamepadName(slot);
    sGamepadReading reading{
        .name = name != nullptr ? name : "",
        .leftStick = {state.axes[GLFW_GAMEPAD_AXIS_LEFT_X], -state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
        .rightStick = {state.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], -state.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
        .leftTrigger = PullOf(state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]),
        .rightTrigger = PullOf(state.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER])};
    for (std::size_t button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; ++button)
        reading.buttons[button] = state.buttons[button] == GLFW_PRESS;
    return reading;
}

bool IsInUse(const cGamepad& pad) {
    for (int button = 0; button < static_cast<int>(eGamepadButton::Count); ++button) {
        if (pad.IsDown(static_cast<eGamepadButton>(button)) || pad.WasReleased(static_cast<eGamepadButton>(button)))
            return true;
    }
    return pad.LeftStick() != glm::vec2(0) || pad.RightStick() != glm::vec2(0);
}

// The active pad gives way only to one with a better claim. It stays for the poll that tells of its end.
int ClaimOf(const cGamepad& pad) {
    return IsInUse(pad) || pad.WasDisconnected() ? 2 : pad.IsConnected() ? 1 : 0;
}

} // namespace

void cGamepads::Poll() {
    for (std::size_t slot = 0; slot < slots; ++slot)
        m_pads[slot].Update(ReadGamepad(static_cast<int>(slot)));
    for (std::size_t slot = 0; slot < slots; ++slot) {
        if (m_pads[slot].IsConnected() && ClaimOf(m_pads[slot]) > ClaimOf(Active()))
            m_active = slot;
    }
}

const cGamepad& cGamepads::operator[](std::size_t slot) const {
    static const cGamepad none;
    return slot < slots ? m_pads[slot] : none;
}

cResult cGamepads::SetDeadZones(const sDeadZones& zones) {
    for (cGamepad& pad : m_pads)
        DIHEDRAL_TRY(pad.SetDeadZones(zones));
    return {};
}

cResult cGamepads::AddMappings(std::string_view lines) {
    if (!cGlfwUse::IsAny())
        return cResult::Failure(eResult::InvalidState, "gamepads need a real window that a cWindow opened");
    return CatchOutOfMemory([&] {
        return CheckGlfw("a gamepad mapping is malformed", eResult::InvalidArgument,
                         [&] { glfwUpdateGamepadMappings(std::string(lines).c_str()); });
    });
}

} // namespace dihedral
