#include "Models.h"

namespace dihedral::tests {

TEST_CASE("Line breaks mean nothing in a 3VN file, and its normals are made usable") {
    const std::string text = "3 2 1 0 0 0 0 0 1 1 0 0 0 0 0 0 0 5 3 0 1 2 0 1 1";
    const sModelData model = Parsed(text, "a.3VN");
    REQUIRE(model.mesh.vertices.size() == 3);
    CHECK(model.mesh.vertices[0].normal == glm::vec3(0, 1, 0));
    CHECK(model.mesh.vertices[1].normal == glm::vec3(0, 0, 1));
    CHECK(model.mesh.vertices[2].position == glm::vec3(1, 0, 0));
    CHECK(model.materials.size() == 1);
    CHECK(Parsed("\xEF\xBB\xBF" + ReplaceAll(text, ' ', "\t\r\n\r\n") + "\x1A", "a.3vn") == model);
}

TEST_CASE("A fault in a 3VN file names its line") {
    const std::string start = "3 1 1\n0 0 0\n1 0 0\n0 1 0\n0.0000 0.0000 1.0000\n";
    CheckRefused(start + "3 0 1 3 0 0 0", "a.3vn", {"a.3vn:6: ", "vertex index of 3"});
    CheckRefused(start + "3 0 1 2\n0 0 1", "a.3vn", {"a.3vn:7: ", "normal index of 1"});
    CheckRefused(start + "3 0 1 -2 0 0 0", "a.3vn", {"a.3vn:6: ", "\"-2\""});
    CheckRefused(start + "3 0 1 2 0 0\n\n", "a.3vn", {"a.3vn:6: ", "end of the file"});
    CheckRefused(start + "2 0 1 0 0", "a.3vn", {"a.3vn:6: ", "2 corners"});
    CheckRefused(start + "3 0 1 2 0 0 0\n3 0 1 2 0 0 0", "a.3vn", {"a.3vn:7: ", "more numbers"});
    CheckRefused(start + "4000000000 0 1 2", "a.3vn", {"a.3vn:6: "}, eResult::LimitExceeded);
    CheckRefused("2000000000 2000000000 1\n0 0 0", "a.3vn", {"a.3vn:1: ", "more than the file holds"});
    CheckRefused("3\n0 0\n0 2\n1 1", "a.3vn", {"not a 3VN mesh"});
    CheckRefused("", "a.3vn", {"a.3vn:1: ", "number of vertices"});
}

} // namespace dihedral::tests
