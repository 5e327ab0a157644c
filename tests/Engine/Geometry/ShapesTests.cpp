#include "Solids.h"

#include <Dihedral/Engine/Geometry/MeshOperations.h>
#include <Dihedral/Engine/Geometry/Shapes.h>
#include <Dihedral/Engine/Geometry/Triangulation.h>

namespace dihedral::tests {
namespace {

using namespace GeometryFactory;

// Normals and tangents are unit and at right angles, and agree with each triangle's winding and UVs.
void CheckShading(const sMeshData& mesh) {
    REQUIRE(CheckMeshData(mesh));
    REQUIRE(!mesh.indices.empty());
    int badFrames = 0;
    int badNormals = 0;
    int badTangents = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const sVertex& a = mesh.vertices[mesh.indices[i]];
        const sVertex& b = mesh.vertices[mesh.indices[i + 1]];
        const sVertex& c = mesh.vertices[mesh.indices[i + 2]];
        const glm::vec3 facing(AreaVector(std::array{a.position, b.position, c.position}));
        const auto uvArea = static_cast<float>(OutlineArea(std::array{a.uv, b.uv, c.uv}));
        const glm::vec3 alongU =
            (b.position - a.position) * (c.uv.y - a.uv.y) - (c.position - a.position) * (b.uv.y - a.uv.y);
        for (const sVertex& vertex : {a, b, c}) {
            const glm::vec3 tangent(vertex.tangent);
            badFrames += !IsNear({glm::length(vertex.normal), glm::length(tangent), glm::dot(vertex.normal, tangent)},
                                 {1, 1, 0});
            badNormals += !(glm::dot(facing, vertex.normal) > 0);
            badTangents += !(glm::dot(alongU * uvArea, tangent) > 0 && uvArea * vertex.tangent.w > 0);
        }
    }
    CHECK(badFrames == 0);
    CHECK(badNormals == 0);
    CHECK(badTangents == 0);
}

void CheckShape(const char* name, const sMeshData& mesh, double volume, double tolerance = 1e-5) {
    INFO(name);
    CheckShading(mesh);
    CheckSolid(SolidOf(mesh), volume, tolerance);
    CHECK(std::all_of(mesh.vertices.begin(), mesh.vertices.end(), [](auto& v) { return v.color == glm::vec4(1); }));
}

// How much of a circle a regular polygon fills.
double PolygonShare(int sides) {
    return sides * std::sin(2 * pi / sides) / (2 * pi);
}

double SphereVolume(int sectors, int stacks) {
    return 4 * pi / 3 * PolygonShare(sectors) * std::pow(std::cos(pi / stacks / 2), 2);
}

} // namespace

TEST_CASE("The triangle and the quad have their stated vertices") {
    const glm::vec4 red(1, 0, 0, 1), green(0, 1, 0, 1), blue(0, 0, 1, 1), yellow(1, 1, 0, 1);
    const glm::vec3 z(0, 0, 1);
    CHECK(GenerateTriangleVertices() == std::vector<sVertex>{{{0, 0.5, 0}, z, red, {0.5, 1}},
                                                             {{-0.5, -0.5, 0}, z, green, {0, 0}},
                                                             {{0.5, -0.5, 0}, z, blue, {1, 0}}});
    CHECK(GenerateTriangleIndices() == std::vector<std::uint32_t>{0, 1, 2});
    CHECK(GenerateQuadVertices() == std::vector<sVertex>{{{-0.5, -0.5, 0}, z, red, {0, 0}},
                                                         {{0.5, -0.5, 0}, z, green, {1, 0}},
                                                         {{0.5, 0.5, 0}, z, blue, {1, 1}},
                                                         {{-0.5, 0.5, 0}, z, yellow, {0, 1}}});
    CHECK(GenerateQuadIndices() == std::vector<std::uint32_t>{0, 1, 2, 2, 3, 0});
    CHECK(GenerateFullscreenQuadVertices().at(2) == sVertex{.position = {1, 1, 0}, .uv = {1, 1}});
    CHECK(GenerateFullscreenQuadIndices() == GenerateQuadIndices());
}

TEST_CASE("A plane faces up") {
    const sMeshData plane = GeneratePlane({3, 2}, 4, 5);
    CheckShading(plane);
    CHECK(plane.indices.size() == 4 * 5 * 6);
    CHECK(SolidOf(plane).Area() == Catch::Approx(6));
    CHECK(plane.vertices[0].normal == glm::vec3(0, 1, 0));
}

TEST_CASE("The cube and the box") {
    CHECK(GenerateCubeVertices().size() == 24);
    CHECK(GenerateCubeIndices().size() == 36);
    CheckShape("cube", GenerateCube(), 1);
    const sMeshData box = GenerateBox({10, 0, -1}, {2, -3, 4});
    CheckShape("box", box, 24);
    CHECK(SolidOf(box).Bounds().min == glm::vec3(9, -1.5, -3));
}

TEST_CASE("The sphere has a seam, and its normals are its positions") {
    const std::vector<sVertex> vertices = GenerateSphereVertices();
    REQUIRE(vertices.size() == 21 * 21);
    CHECK(GenerateSphereIndices().size() == 20 * 19 * 6);
    CHECK(std::all_of(vertices.begin(), vertices.end(), [](auto& v) { return v.normal == v.position; }));
    CHECK(vertices[210].position == vertices[230].position);
    CHECK(vertices[210].uv == glm::vec2(0, 0.5));
    CHECK(vertices[230].uv == glm::vec2(1, 0.5));
    CHECK(GenerateSphere(-1, 0) == GenerateSphere(3, 2));
}

TEST_CASE("Round shapes of any size are closed, outward and of the right volume") {
    std::mt19937 random(4);
    for (int round = 0; round < 12; ++round) {
        const int sectors = 3 + static_cast<int>(random() % 20);
        const int stacks = 3 + static_cast<int>(random() % 9);
        const float radius = static_cast<float>(1 + random() % 40) / 10;
        const float height = static_cast<float>(1 + random() % 40) / 10;
        CAPTURE(sectors, stacks, radius, height);
        const double disc = pi * radius * radius * PolygonShare(sectors);
        CheckShape("sphere", GenerateSphere(sectors, stacks), SphereVolume(sectors, stacks));
        CheckShape("cylinder", GenerateCylinder(radius, height, sectors), disc * height);
        CheckShape("cone", GenerateCone(-radius, -height, sectors), disc * height / 3);
        CheckShape("capsule", GenerateCapsule(radius, height, sectors, stacks),
                   disc * height + std::pow(radius, 3) * SphereVolume(sectors, 2 * stacks));
        CheckShape("torus", GenerateTorus(radius + height, radius, sectors, stacks),
                   2 * pi * (radius + height) * disc * PolygonShare(stacks));
        const glm::vec2 ring[] = {{radius, 0}, {2 * radius, 0}, {2 * radius, height}, {radius, height}, {radius, 0}};
        CheckShape("revolution", GenerateRevolution(ring, sectors), 3 * disc * height);
    }
    CHECK(GenerateRevolution({}).indices.empty());
}

TEST_CASE("An icosphere runs from an icosahedron towards a ball") {
    CheckShape("icosahedron", GenerateIcosphere(0), 2.53615071);
    CheckShape("icosphere", GenerateIcosphere(3), 4 * pi / 3, 0.01);
    CHECK(SolidOf(GenerateIcosphere(2)).Data().positions.size() == 162);
}

TEST_CASE("Tangents follow the UVs, and split where a texture is mirrored") {
    sMeshData mesh = GeneratePlane({2, 1}, 2, 1);
    for (sVertex& vertex : mesh.vertices)
        vertex.uv.x = std::abs(vertex.position.x);
    REQUIRE(GenerateTangents(mesh));
    CheckShading(mesh);
    CHECK(mesh.vertices.size() == 8);
    CHECK(mesh.vertices[0].tangent == glm::vec4(-1, 0, 0, -1));
    mesh.indices[4] = 8;
    CheckFailure(GenerateTangents(mesh), eResult::InvalidArgument, {"index 8", "8 vertices"});
}

} // namespace dihedral::tests
