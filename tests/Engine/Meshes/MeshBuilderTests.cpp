#include "Results.h"

#include <Dihedral/Engine/Meshes/cMeshBuilder.h>

#include <glm/geometric.hpp>
#include <glm/packing.hpp>

#include <array>
#include <cstring>

namespace dihedral::tests {
namespace {

using IndexList = std::vector<std::uint32_t>;

IndexList BuiltIndices(eWinding winding, const sMeshDescriptor& mesh) {
    cMeshBuilder builder(winding);
    REQUIRE(builder.Build(mesh));
    std::vector<std::byte> bytes(builder.IndexCount() * builder.IndexSize());
    builder.WriteIndices(bytes.data());
    IndexList indices(builder.IndexCount());
    for (std::size_t i = 0; i < indices.size(); ++i)
        std::memcpy(&indices[i], &bytes[i * builder.IndexSize()], builder.IndexSize());
    return indices;
}

} // namespace

TEST_CASE("The mesh builder gives each API its own winding, with the first corner first") {
    const std::vector<sVertex> corners{
        {.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {1, 1, 0}}, {.position = {0, 1, 0}}};
    const IndexList triangles{0, 1, 2, 0, 2, 3};
    const IndexList oneQuad{4};
    for (const sMeshDescriptor& mesh :
         {sMeshDescriptor{.vertices = corners, .indices = triangles},
          sMeshDescriptor{.vertices = corners, .topology = eTopology::Polygons, .cornerCounts = oneQuad}}) {
        CHECK(BuiltIndices(eWinding::CounterClockwise, mesh) == triangles);
        CHECK(BuiltIndices(eWinding::Clockwise, mesh) == IndexList{0, 2, 1, 0, 3, 2});
    }
}

TEST_CASE("The mesh builder keeps a concave polygon's triangles inside it") {
    const std::vector<sVertex> dart{
        {.position = {0, 0, 0}}, {.position = {2, 1, 0}}, {.position = {4, 0, 0}}, {.position = {2, 3, 0}}};
    const IndexList counts{4};
    const IndexList indices = BuiltIndices(eWinding::CounterClockwise,
                                           {.vertices = dart, .topology = eTopology::Polygons, .cornerCounts = counts});
    REQUIRE(indices.size() == 6);
    for (const std::size_t i : {0, 3}) {
        const glm::vec3 first = dart[indices[i]].position;
        CHECK(glm::cross(dart[indices[i + 1]].position - first, dart[indices[i + 2]].position - first).z == 4);
    }
}

TEST_CASE("The mesh builder turns strips into lists") {
    const std::vector<sVertex> vertices(7);
    const IndexList strips{0, 1, 2, 3, restartStrip, 4, 5, 6};
    const std::array<sSubmesh, 3> ranges{{{0, 3}, {5, 3}, {1, 1}}};
    sMeshDescriptor mesh{
        .vertices = vertices, .indices = strips, .topology = eTopology::TriangleStrip, .submeshes = ranges};
    CHECK(BuiltIndices(eWinding::CounterClockwise, mesh) == IndexList{0, 1, 2, 1, 3, 2, 4, 5, 6});
    CHECK(BuiltIndices(eWinding::Clockwise, mesh) == IndexList{0, 2, 1, 1, 2, 3, 4, 6, 5});

    cMeshBuilder builder(eWinding::Clockwise);
    REQUIRE(builder.Build(mesh));
    CHECK(std::vector(builder.Submeshes().begin(), builder.Submeshes().end()) ==
          std::vector<sSubmesh>{{0, 3}, {6, 3}, {3, 0}});

    mesh.topology = eTopology::LineStrip;
    CHECK(BuiltIndices(eWinding::Clockwise, mesh) == IndexList{0, 1, 1, 2, 2, 3, 4, 5, 5, 6});
}

TEST_CASE("The mesh builder widens indices only when it must") {
    for (const std::uint32_t count : {65535u, 65536u, 65537u}) {
        const std::vector<sVertex> vertices(count);
        const IndexList indices{0, 1, count - 1};
        cMeshBuilder builder(eWinding::Clockwise);
        REQUIRE(builder.Build({.vertices = vertices, .indices = indices}));
        CHECK(builder.IndexSize() == (count == 65535 ? 2 : 4));
        CHECK(BuiltIndices(eWinding::Clockwise, {.vertices = vertices, .indices = indices}) ==
              IndexList{0, count - 1, 1});
    }
}

TEST_CASE("The mesh builder flips v once in every format") {
    struct sPacked {
        glm::vec2 plain, untouched;
        std::uint32_t halves, shorts;
    };
    const sVertexLayout layout{{{"inUv", eVertexFormat::Float2, 0},
                                {"inUvAgain", eVertexFormat::Float2, 0},
                                {"inOther", eVertexFormat::Float2, 8},
                                {"inUv1", eVertexFormat::Half2, 16},
                                {"inUv2", eVertexFormat::UNorm16x2, 20}},
                               sizeof(sPacked)};
    const glm::vec2 uv(0.5f, 0.25f);
    const std::array<sPacked, 1> input{{{uv, uv, glm::packHalf2x16(uv), 0x0001'0007}}};
    cMeshBuilder builder(eWinding::Clockwise);
    REQUIRE(builder.Build({.vertices = input, .layout = &layout, .topology = eTopology::Points}));
    sPacked output{};
    builder.WriteVertices(reinterpret_cast<std::byte*>(&output));
    CHECK(output.plain == glm::vec2(0.5f, 0.75f));
    CHECK(output.untouched == uv);
    CHECK(glm::unpackHalf2x16(output.halves) == glm::vec2(0.5f, 0.75f));
    CHECK(output.shorts == 0xFFFE'0007);
}

TEST_CASE("The mesh builder names what is wrong with a mesh") {
    const std::vector<sVertex> vertices(4);
    const std::vector<glm::vec3> positions(3);
    const IndexList outside{0, 1, 4};
    const IndexList counts{3, 3};
    const std::array<sSubmesh, 1> tooLong{{{3, 3}}};
    const sVertexLayout overflowing{{{"inPosition", eVertexFormat::Float4, 0}}, 12};
    cMeshBuilder builder(eWinding::Clockwise);
    const auto refuses = [&](const sMeshDescriptor& mesh, std::initializer_list<std::string_view> words) {
        CheckFailure(builder.Build(mesh), eResult::InvalidArgument, words);
    };
    refuses({.vertices = vertices, .indices = outside}, {"index 2 is 4", "4 vertices"});
    refuses({.vertices = vertices}, {"4 vertices", "triangles"});
    refuses({.vertices = positions}, {"12 bytes", "sVertex"});
    refuses({.vertices = positions, .layout = &overflowing}, {"inPosition", "Float4", "12 bytes"});
    refuses({.vertices = vertices, .topology = eTopology::Polygons, .cornerCounts = counts},
            {"add up to 6", "4 corners"});
    refuses({.vertices = vertices, .topology = eTopology::Points, .submeshes = tooLong}, {"submesh 0", "there are 4"});
}

} // namespace dihedral::tests
