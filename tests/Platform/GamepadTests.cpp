#include "Results.h"

#include <Dihedral/Platform/cGamepads.h>

#include <catch2/catch_approx.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <limits>

namespace dihedral::tests {

using Catch::Approx;

TEST_CASE("A stick has a round dead zone, keeps its direction and reaches from 0 to 1", "[gamepad]") {
    cGamepad pad;
    // The default zones end at 0.24 and begin at 0.95. A square gate reaches 1.41 in its corners.
    for (const auto& [radius, expected] : {std::pair(0.0f, 0.0f), std::pair(0.239f, 0.0f), std::pair(0.2471f, 0.01f),
                                           std::pair(0.595f, 0.5f), std::pair(0.95f, 1.0f), std::pair(1.41f, 1.0f)}) {
        for (int degrees = 0; degrees < 360; degrees += 5) {
            CAPTURE(radius, degrees);
            const float angle = glm::radians(static_cast<float>(degrees));
            const glm::vec2 direction(std::cos(angle), std::sin(angle));
            pad.Update(sGamepadReading{.leftStick = radius * direction, .rightStick = -radius * direction});
            REQUIRE(glm::distance(pad.LeftStick(), expected * direction) < 1e-5f);
            REQUIRE(glm::distance(pad.RightStick(), -expected * direction) < 1e-5f);
        }
    }
}

TEST_CASE("A trigger has dead zones, and presses once however it trembles", "[gamepad]") {
    cGamepad pad;
    pad.Update(sGamepadReading{.leftTrigger = 0.11f, .rightTrigger = 0.96f});
    CHECK((pad.LeftTrigger() == 0 && pad.RightTrigger() == 1));
    pad.Update(sGamepadReading{.leftTrigger = 0.535f});
    CHECK(pad.LeftTrigger() == Approx(0.5));

    REQUIRE(pad.SetDeadZones({0, 0, 0}));
    std::string states;
    for (const float pull : {0.0f, 0.49f, 0.51f, 0.49f, 0.51f, 0.41f, 0.39f, 0.49f}) {
        pad.Update(sGamepadReading{.rightTrigger = pull});
        constexpr eGamepadButton trigger = eGamepadButton::RightTrigger;
        states += pad.WasPressed(trigger) ? 'v' : pad.WasReleased(trigger) ? '^' : pad.IsDown(trigger) ? '_' : '.';
    }
    CHECK(states == "..v___^.");
}

TEST_CASE("A pad that goes releases everything, and tells of each change once", "[gamepad]") {
    using enum eGamepadButton;
    cGamepad pad;
    const sGamepadReading held{.name = "Pad", .buttons = 1u << 2, .leftStick = {1, 0}, .leftTrigger = 1};
    pad.Update(held);
    CHECK((pad.WasConnected() && pad.WasPressed(X) && pad.WasPressed(LeftTrigger) && !pad.IsDown(A)));
    pad.Update(held);
    CHECK((pad.IsConnected() && !pad.WasConnected() && pad.IsDown(X) && !pad.WasPressed(X) && !pad.IsDown(Count)));
    pad.Update({});
    CHECK((pad.WasDisconnected() && pad.WasReleased(X) && pad.WasReleased(LeftTrigger) && !pad.IsDown(X)));
    CHECK((pad.LeftStick() == glm::vec2(0) && pad.LeftTrigger() == 0 && pad.Name() == "Pad"));
    pad.Update({});
    CHECK_FALSE((pad.IsConnected() || pad.WasDisconnected() || pad.WasReleased(X)));
}

TEST_CASE("Bad dead zones are refused, and bad readings count as rest", "[gamepad]") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    cGamepad pad;
    for (const sDeadZones& zones : {sDeadZones{.stick = -0.1f}, sDeadZones{.trigger = 0.96f}, sDeadZones{.outer = -1},
                                    sDeadZones{0.5f, 0, 0.5f}, sDeadZones{.stick = nan}, sDeadZones{.outer = nan}})
        CheckFailure(pad.SetDeadZones(zones), eResult::InvalidArgument, {"dead zones"});
    pad.Update(sGamepadReading{.leftStick = {nan, 1},
                               .rightStick = {std::numeric_limits<float>::infinity(), 0},
                               .leftTrigger = nan,
                               .rightTrigger = 0.535f});
    CHECK((pad.LeftStick() == glm::vec2(0) && pad.RightStick() == glm::vec2(0) && pad.LeftTrigger() == 0));
    CHECK(pad.RightTrigger() == Approx(0.5));
}

TEST_CASE("Without a real window there are no gamepads", "[gamepad]") {
    cGamepads pads;
    pads.Poll();
    CHECK_FALSE((pads[0].IsConnected() || pads[cGamepads::slots].IsConnected() || pads.Active().IsConnected()));
    CheckFailure(cGamepads::AddMappings(""), eResult::InvalidState, {"window"});
}

} // namespace dihedral::tests
