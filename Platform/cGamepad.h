#pragma once

#include <Dihedral/Engine/cResult.h>

#include <glm/vec2.hpp>

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dihedral {

/// A button is named for its place on an Xbox pad, so A is the cross of a PlayStation pad. A trigger counts as a button
/// too: it goes down when it is pulled past 0.5, and up below 0.4.
// clang-format off
enum class eGamepadButton : std::uint8_t {
    A, B, X, Y, LeftBumper, RightBumper, Back, Start, Guide, LeftStick, RightStick, Up, Right, Down, Left,
    LeftTrigger, RightTrigger,
    Count
};
// clang-format on

/// In shares of the whole travel. What lies between the inner and the outer zone is stretched to reach from 0 to 1.
struct sDeadZones {
    float stick = 0.24f;   ///< The radius within which a stick counts as centred.
    float trigger = 0.12f; ///< The pull below which a trigger counts as released.
    float outer = 0.05f;   ///< The last part of either's travel, which counts as all the way.
};

/// A pad's controls at one moment, before dead zones.
struct sGamepadReading {
    using Buttons = std::bitset<static_cast<std::size_t>(eGamepadButton::Count)>;

    std::string_view name{};
    Buttons buttons{};      ///< By eGamepadButton. The triggers' two are not read.
    glm::vec2 leftStick{0}; ///< Right and up, each from -1 to 1.
    glm::vec2 rightStick{0};
    float leftTrigger = 0; ///< From 0 to 1.
    float rightTrigger = 0;
};

/// One gamepad as the last update found it, and what changed since the one before. One that is not connected is at
/// rest. cGamepads keeps these up to date; a game can also feed its own from another library, or from a recording.
class cGamepad {
public:
    /// Takes nothing for a pad that is not connected, which releases every button.
    void Update(const std::optional<sGamepadReading>& reading);
    /// From the next update on. None is negative, and `outer` and either of the others add up to less than 1.
    cResult SetDeadZones(const sDeadZones& zones);

    bool IsConnected() const { return m_isConnected; }
    /// Each is true for one update. A pad that was there before the first counts as connected by that.
    bool WasConnected() const { return m_isConnected && !m_wasConnected; }
    bool WasDisconnected() const { return !m_isConnected && m_wasConnected; }
    /// In UTF-8. It stays after the pad has gone.
    const std::string& Name() const { return m_name; }

    bool IsDown(eGamepadButton button) const { return Has(m_down, button); }
    bool WasPressed(eGamepadButton button) const { return Has(m_down & ~m_downBefore, button); }
    bool WasReleased(eGamepadButton button) const { return Has(m_downBefore & ~m_down, button); }
    /// Right and up, with a length from 0 to 1. Dead zones leave the direction as it is.
    glm::vec2 LeftStick() const { return m_leftStick; }
    glm::vec2 RightStick() const { return m_rightStick; }
    /// From 0 to 1.
    float LeftTrigger() const { return m_leftTrigger; }
    float RightTrigger() const { return m_rightTrigger; }

private:
    using Buttons = sGamepadReading::Buttons;

    static bool Has(const Buttons& buttons, eGamepadButton button) {
        return button < eGamepadButton::Count && buttons[static_cast<std::size_t>(button)];
    }

    sDeadZones m_zones;
    std::string m_name;
    bool m_isConnected = false;
    bool m_wasConnected = false;
    Buttons m_down;
    Buttons m_downBefore;
    glm::vec2 m_leftStick{0};
    glm::vec2 m_rightStick{0};
    float m_leftTrigger = 0;
    float m_rightTrigger = 0;
};

} // namespace dihedral
