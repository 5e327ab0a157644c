#include "../../Game/Asteroids/Rules/Autopilot.h"
#include "../../Game/Asteroids/Rules/cQualityChoice.h"
#include "../../Game/Asteroids/Rules/cWorld.h"
#include "../../Game/Asteroids/cPilot.h"
#include "../../Game/Scenery/Maths.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <functional>

namespace mygame::asteroids {
namespace {

// With one rock, it is a lump of ore that takes two hits, 160 units ahead.
cWorld Flight(std::uint32_t rocks = 1) {
    cWorld world;
    world.Start(ePhase::Flying, rocks);
    return world;
}

void Play(cWorld& world, float seconds, const sControls& controls, float framesPerSecond = 10) {
    for (long frames = std::lround(seconds * framesPerSecond); frames > 0; --frames)
        world.Advance(1 / framesPerSecond, controls);
}

// Tries every rock, by its distance from the path.
bool TouchesAnyRock(const cField& field, glm::vec3 from, glm::vec3 path, float radius) {
    for (const sRock& rock : field.Rocks()) {
        const glm::vec3 centre = field.NearestCopy(rock.position, from);
        const glm::vec3 nearest = path * std::clamp(glm::dot(centre - from, path) / glm::dot(path, path), 0.0f, 1.0f);
        if (glm::distance(from + nearest, centre) < 0.9f * rock.radius + radius)
            return true;
    }
    return false;
}

int FramesUntilLowered(cQualityChoice& choice, float seconds) {
    for (int frame = 1; frame <= 500; ++frame) {
        if (choice.CountFrame(seconds))
            return frame;
    }
    return 0;
}

} // namespace

TEST_CASE("A field has the rocks asked for, and the start is safe for three seconds", "[rules]") {
    const std::uint32_t count = GENERATE(1u, 2u, 143u, 2'500u, 5'000u, 10'000u, 20'000u, fullRockCount);
    cWorld world = Flight(count);
    CHECK(world.Field().Rocks().size() == count);
    Play(world, 3, {});
    CHECK(world.Phase() == ePhase::Flying);
}

TEST_CASE("A sweep finds what trying every rock finds, across the field's edges too", "[rules]") {
    const cField field(2'500);
    cRandom random;
    int contacts = 0;
    for (int i = 0; i < 300; ++i) {
        glm::vec3 from = random.InCube(-60, 60);
        from.z += i % 2 == 0 ? field.Side() : 0;
        const glm::vec3 path = random.InCube(-60, 60);
        const std::optional<sContact> contact = field.Sweep(from, path, 2);
        REQUIRE(contact.has_value() == TouchesAnyRock(field, from, path, 2));
        if (contact && contact->share > 0) {
            CHECK_FALSE(TouchesAnyRock(field, from, path * contact->share, 1.99f));
            CHECK(TouchesAnyRock(field, from, path * contact->share, 2.01f));
            ++contacts;
        }
    }
    CHECK(contacts > 20);
}

TEST_CASE("The ship crashes at the rock's surface at any frame rate", "[rules]") {
    cWorld world = Flight();
    Play(world, 4, {.boosts = true}, GENERATE(0.25f, 10.0f, 144.0f));
    REQUIRE(world.Phase() == ePhase::Crashed);
    CHECK(world.Ship().position.z == Catch::Approx(20 + 0.9f * 4.5f + sShip::radius).margin(0.01));
    CHECK(world.Score() == 0);

    const glm::vec3 wreck = world.Ship().position;
    Play(world, 1, {.steer{1, 1}, .fires = true});
    CHECK(world.Ship().position == wreck);
    CHECK(world.Bolts().empty());
}

TEST_CASE("Bolts break a rock at any frame rate, which scores and clears the way", "[rules]") {
    cWorld world = Flight();
    Play(world, 2, {.fires = true}, GENERATE(0.5f, 10.0f, 144.0f));
    CHECK(world.Field().Rocks()[0].IsBroken());
    CHECK(world.Score() == 100);
    CHECK(world.Chain() == 2);
    Play(world, 3, {});
    CHECK(world.Phase() == ePhase::Flying);
    CHECK(world.Chain() == 1);
}

TEST_CASE("One hit damages a strong rock and scores nothing", "[rules]") {
    cWorld world = Flight();
    world.Advance(0.01f, {.fires = true});
    Play(world, 1, {});
    CHECK(world.Field().Rocks()[0].hits == 1);
    CHECK_FALSE(world.Field().Rocks()[0].IsBroken());
    CHECK(world.Score() == 0);
}

TEST_CASE("Rocks broken in quick succession multiply the points, up to a limit", "[rules]") {
    cWorld world = Flight(5'000);
    std::uint32_t expected = 0;
    std::uint32_t longest = 0;
    for (int frame = 0; frame < 30 * 64 && world.Phase() == ePhase::Flying; ++frame) {
        std::uint32_t chain = world.ChainSecondsLeft() > 1.0f / 64 ? world.Chain() : 1;
        world.Advance(1.0f / 64, Autopilot(world));
        for (const sBlast& blast : world.Blasts()) {
            if (blast.age > 0 || blast.points == 0)
                continue;
            const auto hits = static_cast<std::uint32_t>(std::ceil(blast.radius * blast.radius / 12));
            expected += (blast.kind == eBlast::Ore ? 50 : 10) * hits * std::min(chain++, 8u);
        }
        longest = std::max(longest, world.Chain());
    }
    CHECK(world.Score() == expected);
    CHECK(longest == 8);
}

TEST_CASE("A new flight restores the field and the ship, and keeps only the best score", "[rules]") {
    cWorld world = Flight();
    Play(world, 2, {.fires = true});
    // The field repeats, and the rock has grown back by the time that the ship comes round to it.
    Play(world, 20, {});
    REQUIRE(world.Phase() == ePhase::Crashed);
    REQUIRE(world.Score() == 100);

    world.Start(ePhase::Flying, 1);
    CHECK(world.Phase() == ePhase::Flying);
    CHECK(world.Ship().position == cField::start);
    CHECK(world.Score() == 0);
    CHECK(world.BestScore() == 100);
    CHECK(world.Blasts().empty());
}

TEST_CASE("The ship turns the way that it is steered, alike at any frame rate", "[rules]") {
    cWorld slow = Flight();
    cWorld fast = Flight();
    Play(slow, 1, {.steer{1, 0.5f}}, 10);
    Play(fast, 1, {.steer{1, 0.5f}}, 240);
    CHECK(slow.Ship().position.x > cField::start.x + 10);
    CHECK(slow.Ship().position.y > 3);
    CHECK(glm::distance(slow.Ship().position, fast.Ship().position) < 1);
}

TEST_CASE("The ship cannot leave the belt, and its coordinates stay small", "[rules]") {
    cWorld world = Flight();
    const sControls away{.steer{0.01f, GENERATE(-1.0f, 1.0f)}, .boosts = true};
    Play(world, 60, away);
    REQUIRE(world.Phase() == ePhase::Flying);
    CHECK(std::abs(world.Ship().position.y) == Catch::Approx(sShip::ceiling).margin(5));
    CHECK(glm::length(world.Ship().position) < 1.5f * world.Field().Side());
}

TEST_CASE("The demonstration breaks rocks, but neither crashes nor scores", "[rules]") {
    cWorld world;
    world.Start(ePhase::Demonstration, 2'500);
    Play(world, 20, {});
    CHECK(world.Phase() == ePhase::Demonstration);
    CHECK(std::count_if(world.Field().Rocks().begin(), world.Field().Rocks().end(), std::mem_fn(&sRock::IsBroken)) > 3);
    CHECK(world.BestScore() == 0);
}

TEST_CASE("Slow frames lower the quality, but a stall does not", "[rules]") {
    cQualityChoice choice;
    CHECK_FALSE(choice.CountFrame(5));
    CHECK(FramesUntilLowered(choice, 1.0f / 60) == 0);
    CHECK(choice.Current().rocks == fullRockCount);
    CHECK(choice.Reason().empty());

    CHECK(FramesUntilLowered(choice, 0.1f) > 0);
    CHECK(choice.Current().name == "high");
    CHECK(choice.Reason() == "slow frames");
    CHECK(FramesUntilLowered(choice, 1) == 5);
    CHECK(choice.Current().name == "lowest");
    CHECK(FramesUntilLowered(choice, 1) == 0);
}

TEST_CASE("A software renderer starts low, and the player's choice stands", "[rules]") {
    cQualityChoice choice(true);
    CHECK(choice.Current().name == "low");
    choice.Cycle();
    CHECK(FramesUntilLowered(choice, 1) == 0);
    CHECK(choice.Current().name == "medium");
}

TEST_CASE("A gamepad steers, fires and boosts, and lets go when it is pulled out", "[rules]") {
    dihedral::cGamepad pad;
    cPilot pilot;
    const auto read = [&](const std::optional<dihedral::sGamepadReading>& reading) {
        pad.Update(reading);
        return pilot.Read({}, pad, {1280, 720}, true);
    };
    cWorld world = Flight();
    Play(world, 2, read({{.leftStick = {0.15f, -0.1f}, .rightTrigger = 1}})); // a worn stick at rest
    CHECK(world.Ship().heading == glm::vec2(0));
    CHECK(world.Score() > 0);
    Play(world, 0.5f, read({{.leftStick = {0.6f, 0.6f}, .leftTrigger = 1}}));
    CHECK((world.Ship().heading.x > 0.1f && world.Ship().heading.y > 0.1f && world.Ship().boost > 0.5f));

    const sControls pulledOut = read({});
    CHECK((pulledOut.steer == glm::vec2(0) && !pulledOut.fires && !pulledOut.boosts));
}

} // namespace mygame::asteroids
