#include <Dihedral/Platform/cGamepad.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace dihedral {
namespace {

float PastDeadZones(float travel, float inner, float outer) {
    return travel > inner && std::isfinite(travel) ? std::min((travel - inner) / (1 - outer - inner), 1.0f) : 0;
}

// A zone for each axis would pull the stick towards the axes, so this goes by its distance from the centre.
glm::vec2 PastDeadZones(glm::vec2 stick, float inner, float outer) {
    const float radius = glm::length(stick);
    const float scaled = PastDeadZones(radius, inner, outer);
    return scaled > 0 ? stick / radius * scaled : glm::vec2(0);
}

} // namespace

void cGamepad::Update(const std::optional<sGamepadReading>& reading) {
    const sGamepadReading now = reading.value_or(sGamepadReading{});
    m_wasConnected = std::exchange(m_isConnected, reading.has_value());
    if (reading && m_name != now.name)
        UnlessOutOfMemory([&] { m_name = now.name; });
    m_leftStick = PastDeadZones(now.leftStick, m_zones.stick, m_zones.outer);
    m_rightStick = PastDeadZones(now.rightStick, m_zones.stick, m_zones.outer);
    m_leftTrigger = PastDeadZones(now.leftTrigger, m_zones.trigger, m_zones.outer);
    m_rightTrigger = PastDeadZones(now.rightTrigger, m_zones.trigger, m_zones.outer);

    m_downBefore = std::exchange(m_down, now.buttons);
    // With one threshold, a finger that trembles there would press again and again.
    for (const auto& [button, pull] : {std::pair(eGamepadButton::LeftTrigger, m_leftTrigger),
                                       std::pair(eGamepadButton::RightTrigger, m_rightTrigger)})
        m_down[static_cast<std::size_t>(button)] = pull > (Has(m_downBefore, button) ? 0.4f : 0.5f);
}

cResult cGamepad::SetDeadZones(const sDeadZones& zones) {
    const auto leavesTravel = [&](float inner) { return inner >= 0 && zones.outer >= 0 && inner < 1 - zones.outer; };
    if (!leavesTravel(zones.stick) || !leavesTravel(zones.trigger))
        return cResult::Failure(eResult::InvalidArgument, "dead zones of ", zones.stick, " for sticks, ", zones.trigger,
                                " for triggers and ", zones.outer,
                                " at the outside must not be negative, and must leave some travel");
    m_zones = zones;
    return {};
}

} // namespace dihedral
