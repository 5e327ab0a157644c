#include "../../Game/Streaming/Art/Art.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <set>

namespace dihedral::tests {

TEST_CASE("Neighbouring tiles of the valley agree where they meet, however far from the origin", "[rules]") {
    using namespace mygame::streaming;
    // The last lies further than --time can reach.
    const int z = GENERATE(-1, -400'000);
    const glm::ivec2 step = GENERATE(glm::ivec2(1, 0), glm::ivec2(0, 1));
    const glm::ivec2 tile(static_cast<int>(ValleyMiddle(z * tileSide) / tileSide) + 1, z);
    CAPTURE(z, step.x);
    const sLand first(tile);
    const sLand second(tile + step);

    const std::vector<sGroundVertex> firstGround = ShapeGround(first).vertices;
    const std::vector<sGroundVertex> secondGround = ShapeGround(second).vertices;
    constexpr int side = tileSide / groundStep + 1;
    for (int along = 0; along < side; ++along) {
        const int inSecond = along * (step.x * side + step.y);
        const sGroundVertex& vertex = firstGround[inSecond + (side - 1) * (step.y * side + step.x)];
        REQUIRE(vertex.position == secondGround[inSecond].position + glm::vec3(step.x, 0, step.y) * float{tileSide});
        REQUIRE(vertex.moisture == secondGround[inSecond].moisture);
    }

    const std::vector<sProp> props = ScatterProps(first);
    CHECK(props.size() > 50);
    const std::vector<std::uint32_t> firstMap = PaintMap(first, props);
    const std::vector<std::uint32_t> secondMap = PaintMap(second, ScatterProps(second));
    std::set<std::uint32_t> texels;
    int differing = 0;
    for (int along = 0; along < mapSide; ++along) {
        for (int across = 0; across < 2 * mapGutter; ++across) {
            const int stride = step.y * mapSide + step.x;
            const int inSecond = along * (step.x * mapSide + step.y) + across * stride;
            texels.insert(secondMap[inSecond]);
            differing += firstMap[inSecond + tileSide * stride] != secondMap[inSecond] ? 1 : 0;
        }
    }
    CHECK(differing == 0);
    CHECK(texels.size() > 500);
}

} // namespace dihedral::tests
