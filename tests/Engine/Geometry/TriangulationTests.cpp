#include "Solids.h"

#include <Dihedral/Engine/Geometry/Triangulation.h>

#include <map>

namespace dihedral::tests {
namespace {

// Triangles that all face one way and add up to the outline's area cannot leave it.
void CheckCutInside(const std::vector<glm::vec2>& outline) {
    std::vector<glm::vec3> corners;
    corners.reserve(outline.size());
    for (const glm::vec2 point : outline)
        corners.emplace_back(point.y, 7, point.x);
    std::vector<std::uint32_t> triangles;
    Triangulate(corners, triangles);
    REQUIRE(triangles.size() == 3 * (outline.size() - 2));
    const double expected = OutlineArea(outline);
    double area = 0;
    double backward = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        const glm::vec2 triangle[] = {outline.at(triangles[i]), outline.at(triangles[i + 1]),
                                      outline.at(triangles[i + 2])};
        const double part = OutlineArea(triangle) / expected;
        (part >= 0 ? area : backward) += part;
    }
    CHECK(area == Catch::Approx(1).epsilon(1e-9));
    CHECK(backward > -1e-12);
}

// The outer edge of a random clump of squares. It has corners in line, and touches itself where squares meet
// diagonally.
std::vector<glm::vec2> RandomClump(std::mt19937& random) {
    using Cell = std::pair<int, int>;
    std::map<Cell, bool> isFilled;
    Cell cell{0, 0};
    for (int step = 0; step < 60; ++step) {
        isFilled[cell] = true;
        (random() % 2 == 0 ? cell.first : cell.second) += random() % 2 == 0 ? 1 : -1;
    }
    const glm::ivec2 start(isFilled.begin()->first.first, isFilled.begin()->first.second);
    const auto isFilledOnLeft = [&](glm::ivec2 from, glm::ivec2 way) {
        const glm::ivec2 twice = 2 * from + way + glm::ivec2(-way.y, way.x) - 1;
        return isFilled.contains({twice.x / 2, twice.y / 2});
    };
    std::vector<glm::vec2> outline;
    glm::ivec2 point = start;
    glm::ivec2 way(1, 0);
    do {
        outline.emplace_back(point);
        point += way;
        if (const glm::ivec2 right(way.y, -way.x); !isFilledOnLeft(point, way))
            way = -right;
        else if (isFilledOnLeft(point, right))
            way = right;
    } while (point != start);
    return outline;
}

} // namespace

TEST_CASE("A convex face becomes the fan from its first corner") {
    const glm::vec3 square[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    std::vector<std::uint32_t> triangles{9};
    Triangulate(square, triangles);
    Triangulate(std::span(square).first(2), triangles);
    CHECK(triangles == std::vector<std::uint32_t>{9, 0, 1, 2, 0, 2, 3});
    CHECK(AreaVector(square) == glm::dvec3(0, 0, 1));
}

TEST_CASE("Concave faces are cut inside their outline, from any corner and either way round") {
    const std::vector<glm::vec2> outlines[] = {
        {{0, 0}, {2, 1}, {0, 2}, {1, 1}},
        {{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}},
        {{0, 0}, {0, 0}, {3, 0}, {3, 3}, {2, 1}, {2, 1}, {2, 1}, {0, 3}},
        {{0, 0}, {2, 0}, {2, -3}, {2, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}},
        {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}}, // A hole, joined by a slit.
        {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {1, 3}, {3, 1}},                         // One that touches a corner.
    };
    for (std::vector<glm::vec2> outline : outlines) {
        for (const float distance : {0.0f, 1e6f}) {
            for (glm::vec2& point : outline)
                point += distance;
            for (std::size_t turn = 0; turn < outline.size(); ++turn) {
                CAPTURE(outline.size(), distance, turn);
                std::rotate(outline.begin(), outline.begin() + 1, outline.end());
                CheckCutInside(outline);
                CheckCutInside({outline.rbegin(), outline.rend()});
            }
        }
    }
}

TEST_CASE("Random outlines are cut inside") {
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        CheckCutInside(RandomStar(random, 4 + random() % 80));
        CheckCutInside(RandomClump(random));
    }
}

TEST_CASE("A concave face of 20,000 corners is cut inside") {
    std::mt19937 random(2);
    CheckCutInside(RandomStar(random, 20'000));
}

TEST_CASE("An outline that crosses itself still gives its number of triangles") {
    std::mt19937 random(3);
    std::vector<glm::vec3> corners(500);
    for (glm::vec3& corner : corners)
        corner = {random() % 20, random() % 20, random() % 3};
    std::vector<std::uint32_t> triangles;
    Triangulate(corners, triangles);
    CHECK(triangles.size() == 3 * 498);
    CHECK(*std::max_element(triangles.begin(), triangles.end()) == 499);
}

} // namespace dihedral::tests
