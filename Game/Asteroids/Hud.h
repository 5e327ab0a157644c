#pragma once

#include "../Scenery/cOverlayArt.h"
#include "Rules/cWorld.h"

#include <Dihedral/Engine/cCamera.h>

#include <string>

namespace mygame::asteroids {

/// After a crash, so that a shot fired too late does not start the next flight.
constexpr float secondsBeforeRestart = 0.8f;

struct sHud {
    glm::vec2 size{1};
    dihedral::cCamera camera{};
    std::optional<glm::vec2> pointer{};
    bool isPaused = false;
    bool hasGamepad = false;
    std::string_view qualityNote{};
};

/// "1 rock" or "50,000 rocks".
std::string CountOfRocks(std::uint64_t count);
/// Call it after the world is drawn, inside a Dear ImGui frame, which draws the rings.
void DrawHud(const cWorld& world, const sHud& hud, const cOverlayArt& art);

} // namespace mygame::asteroids
