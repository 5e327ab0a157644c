#include "Solids.h"

#include <Dihedral/Engine/Geometry/Prism.h>
#include <Dihedral/Engine/Geometry/Shapes.h>

namespace dihedral::tests {
namespace {

std::vector<std::vector<glm::vec3>> CubeFaces(glm::vec3 centre = {0, 0, 0}) {
    std::vector<std::vector<glm::vec3>> faces(6);
    const sMeshData cube = GeometryFactory::GenerateBox(centre, {2, 2, 2});
    for (std::size_t i = 0; i < cube.vertices.size(); ++i)
        faces[i / 4].push_back(cube.vertices[i].position);
    return faces;
}

std::vector<std::uint32_t> PositionsOf(std::span<const sCorner> face) {
    std::vector<std::uint32_t> positions;
    for (const sCorner& corner : face)
        positions.push_back(corner.position);
    return positions;
}

// The divergence theorem gives the volume from the normals alone, if each is its face's and points outward.
double VolumeByNormals(const cPolyhedron& solid) {
    double volume = 0;
    sMeshData mesh;
    REQUIRE(solid.ToMesh(mesh));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](std::size_t k) { return glm::dvec3(mesh.vertices[mesh.indices[i + k]].position); };
        volume += glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) *
                  glm::dot(glm::dvec3(mesh.vertices[mesh.indices[i]].normal), at(0)) / 6;
    }
    return volume;
}

bool SegmentsMeet(glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec2 d) {
    const auto side = [](glm::vec2 p, glm::vec2 q, glm::vec2 r) { return OutlineArea(std::array{p, q, r}); };
    const auto holds = [&](glm::vec2 p, glm::vec2 q, glm::vec2 r) {
        return side(p, q, r) == 0 && glm::dot(p - r, q - r) <= 0;
    };
    return (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) || holds(a, b, c) ||
           holds(a, b, d) || holds(c, d, a) || holds(c, d, b);
}

} // namespace

TEST_CASE("A cube's 24 corners weld to 8") {
    cPolyhedron cube;
    REQUIRE(cube.InitializeFromFaces(CubeFaces({1e6, 0, 0})));
    CHECK(cube.Data().positions.size() == 8);
    CHECK(cube.Area() == 24);
    CheckSolid(cube, 8, 0);
    CHECK(cube.Bounds().max == glm::vec3(1e6 + 1, 1, 1));
    const std::span<const std::uint32_t> faces = cube.FacesAt(0);
    CHECK(std::vector(faces.begin(), faces.end()) == std::vector<std::uint32_t>{0, 3, 5});
    CHECK(cube.FacesAt(8).empty());
    CHECK(cube.Face(6).empty());

    REQUIRE(cube.InitializeFromFaces(std::span<const std::vector<glm::vec3>>(CubeFaces()).first(5)));
    CHECK(!cube.IsClosed());
    CHECK(cube.IsConsistentlyWound());
}

TEST_CASE("A polyhedron refuses bad data, and stays as it was") {
    cPolyhedron cube;
    REQUIRE(cube.InitializeFromFaces(CubeFaces()));
    sPolyhedronData data = cube.Data();
    data.corners[5].normal = 6;
    CheckFailure(cube.Initialize(data), eResult::InvalidArgument, {"corner 5", "normal 6 of 6"});
    data.faceSizes[1] = 5;
    CheckFailure(cube.Initialize(data), eResult::InvalidArgument, {"25 corners", "24"});
    data.faceSizes[1] = 2;
    CheckFailure(cube.Initialize(data), eResult::InvalidArgument, {"face 1", "2 corners"});
    CheckFailure(cube.MakeCreasedNormals(30), eResult::InvalidArgument, {"30", "radians"});
    CheckSolid(cube, 8);
}

TEST_CASE("Repair turns each piece outward, however its faces were turned") {
    std::mt19937 random(5);
    for (int round = 0; round < 20; ++round) {
        std::vector<std::vector<glm::vec3>> faces = CubeFaces();
        for (std::vector<glm::vec3>& face : CubeFaces({5, 0, 0}))
            faces.emplace_back(face.rbegin(), face.rend());
        const std::size_t turned = 1 + random() % 5;
        for (std::size_t face = 0; face < turned; ++face)
            std::reverse(faces[face].begin(), faces[face].end());
        std::shuffle(faces.begin(), faces.end(), random);
        cPolyhedron cubes;
        REQUIRE(cubes.InitializeFromFaces(faces));
        CHECK(cubes.IsClosed());
        CHECK(!cubes.IsConsistentlyWound());
        REQUIRE(cubes.RepairWinding());
        CheckSolid(cubes, 16);
        CHECK(VolumeByNormals(cubes) == Catch::Approx(16));
    }
}

TEST_CASE("A one-sided strip cannot be repaired") {
    sPolyhedronData strip;
    for (std::uint32_t i = 0; i < 5; ++i) {
        strip.positions.emplace_back(i, i * i, i * i * i);
        strip.corners.insert(strip.corners.end(), {{i}, {(i + 1) % 5}, {(i + 2) % 5}});
        strip.faceSizes.push_back(3);
    }
    cPolyhedron polyhedron;
    REQUIRE(polyhedron.Initialize(strip));
    CheckFailure(polyhedron.RepairWinding(), eResult::InvalidState, {"one side"});
}

TEST_CASE("Normals can be flat, smooth or creased") {
    cPolyhedron cube = SolidOf(GeometryFactory::GenerateCube());
    REQUIRE(cube.MakeSmoothNormals());
    CHECK(cube.Data().normals.size() == 8);
    for (const sCorner& corner : cube.Data().corners)
        CHECK(IsNear(cube.Data().normals[corner.normal], glm::normalize(cube.Data().positions[corner.position])));
    REQUIRE(cube.MakeFlatNormals());
    CHECK(cube.Data().normals.size() == 12);
    CHECK(VolumeByNormals(cube) == Catch::Approx(1));

    const sMeshData expected = GeometryFactory::GenerateCylinder(1, 1, 12);
    cPolyhedron cylinder = SolidOf(expected);
    REQUIRE(cylinder.MakeCreasedNormals(glm::radians(35.0f)));
    for (std::size_t i = 0; i < expected.indices.size(); ++i)
        CHECK(IsNear(cylinder.Data().normals[cylinder.Data().corners[i].normal],
                     expected.vertices[expected.indices[i]].normal));
}

TEST_CASE("A prism has its stated layout") {
    cPolyhedron prism;
    REQUIRE(MakePrism(std::vector<glm::vec2>{{0, 0}, {2, 0}, {2, 0}, {0, 1}, {0, 0}}, 3, prism));
    CHECK(prism.Data().positions ==
          std::vector<glm::vec3>{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 3}, {2, 0, 3}, {0, 1, 3}});
    CHECK(prism.Data().faceSizes == std::vector<std::uint32_t>{4, 4, 4, 3, 3});
    CHECK(PositionsOf(prism.Data().corners) ==
          std::vector<std::uint32_t>{0, 1, 4, 3, 1, 2, 5, 4, 2, 0, 3, 5, 0, 2, 1, 3, 4, 5});
    REQUIRE(prism.Data().normals.size() == 5);
    CHECK(prism.Data().normals[0] == glm::vec3(0, -1, 0));
    CHECK(prism.Data().normals[3] == glm::vec3(0, 0, -1));
}

TEST_CASE("Random prisms are outward solids, either way round and either way up") {
    std::mt19937 random(6);
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        std::vector<glm::vec2> base = RandomStar(random, 3 + random() % 30);
        const double volume = OutlineArea(base) * 2.5;
        if (round % 2 == 0)
            std::reverse(base.begin(), base.end());
        cPolyhedron prism;
        REQUIRE(MakePrism(base, round % 4 < 2 ? 2.5f : -2.5f, prism));
        CheckSolid(prism, volume);
        CHECK(VolumeByNormals(prism) == Catch::Approx(volume));
        CHECK(prism.Data().normals.size() == base.size() + 2);
    }
}

TEST_CASE("A prism's base must have area and not cross itself") {
    const auto make = [](const std::vector<glm::vec2>& base, float height = 1) {
        cPolyhedron prism;
        return MakePrism(base, height, prism);
    };
    CheckFailure(make({{0, 0}, {1, 1}, {1, 0}, {0, 1}}), eResult::InvalidArgument, {"crosses"});
    CheckFailure(make({{0.1, 0.3}, {0.2, 0.6}, {0.7, 2.1}}), eResult::InvalidArgument, {"no area"});
    CheckFailure(make({{0, 0}, {1, 1}}), eResult::InvalidArgument, {"no area"});
    CheckFailure(make({{0, 0}, {1, 0}, {0, NAN}}), eResult::InvalidArgument, {"not finite"});
    CheckFailure(make({{0, 0}, {1, 0}, {0, 1}}, 0), eResult::InvalidArgument, {"height"});

    // On a small grid, edges often touch, overlap or stand upright. Every pair is compared here.
    std::mt19937 random(7);
    int disagreements = 0;
    for (int round = 0; round < 5000; ++round) {
        std::vector<glm::vec2> base(4 + random() % 4);
        for (glm::vec2& point : base)
            point = {random() % 5, random() % 5};
        if (base.front() == base.back() || std::adjacent_find(base.begin(), base.end()) != base.end())
            continue;
        bool meets = false;
        for (std::size_t i = 0; i < base.size(); ++i)
            for (std::size_t j = i + 2; j < base.size() - (i == 0); ++j)
                meets |= SegmentsMeet(base[i], base[i + 1], base[j], base[(j + 1) % base.size()]);
        disagreements += meets == static_cast<bool>(make(base));
    }
    CHECK(disagreements == 0);
}

} // namespace dihedral::tests
