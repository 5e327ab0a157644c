#include <Dihedral/Engine/cCamera.h>

#include <catch2/catch_test_macros.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace dihedral::tests {
namespace {

bool ProjectsTo(const cCamera& camera, glm::vec3 point, glm::vec3 expected) {
    const glm::vec4 clip = camera.Projection(2) * camera.View() * glm::vec4(point, 1);
    return glm::distance(glm::vec3(clip) / clip.w, expected) < 1e-5f;
}

} // namespace

TEST_CASE("A camera maps its frustum's corners to clip space") {
    cCamera camera;
    camera.LookAt({0, 0, 5}, {0, 0, 0}).SetPerspective(glm::radians(90.0f), 1, 10);
    CHECK(ProjectsTo(camera, {2, 1, 4}, {1, 1, 0}));
    CHECK(ProjectsTo(camera, {-20, -10, -5}, {-1, -1, 1}));
    camera.SetReversedDepth(true);
    CHECK(ProjectsTo(camera, {2, 1, 4}, {1, 1, 1}));
    CHECK(ProjectsTo(camera, {0, 0, -5}, {0, 0, 0}));
    camera.SetReversedDepth(false).SetOrthographic(6, 1, 10);
    CHECK(ProjectsTo(camera, {6, 3, 4}, {1, 1, 0}));
    CHECK(ProjectsTo(camera, {-6, -3, -5}, {-1, -1, 1}));
}

TEST_CASE("A camera can look straight down, or at its own position") {
    cCamera camera;
    camera.LookAt({0, 5, 0}, {0, 0, 0}).SetOrthographic(2, 0, 10);
    CHECK(ProjectsTo(camera, {2, 0, -1}, {1, 1, 0.5f}));
    camera.LookAt({0, 5, 0}, {0, 5, 0});
    CHECK(camera.Forward() == glm::vec3(0, -1, 0));
}

} // namespace dihedral::tests
