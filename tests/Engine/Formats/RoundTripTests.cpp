#include "Models.h"

#include <Dihedral/Engine/Geometry/Prism.h>
#include <Dihedral/Engine/Geometry/Shapes.h>
#include <Dihedral/Engine/Hash.h>

#include <cstring>

namespace dihedral::tests {
namespace {

// A range's triangles as numbers, in an order that does not depend on the file's.
std::vector<std::vector<float>> TrianglesOf(const sMeshData& mesh, sSubmesh range, bool withUvs = true) {
    std::vector<std::vector<float>> triangles(range.indexCount / 3);
    for (std::size_t i = 0; i < range.indexCount; ++i) {
        const auto& [p, n, color, uv, tangent] = mesh.vertices[mesh.indices.at(range.firstIndex + i)];
        triangles[i / 3].insert(triangles[i / 3].end(),
                                {p.x, p.y, p.z, n.x, n.y, n.z, withUvs ? uv.x : 0, withUvs ? uv.y : 0});
    }
    std::sort(triangles.begin(), triangles.end());
    return triangles;
}

sModelData PaintedCube() {
    sModelData model{.mesh = GeometryFactory::GenerateCube()};
    model.mesh.submeshes = {{0, 12}, {12, 6}, {18, 18}};
    model.materials = {{.name = "old brick", .diffuse = {0.1f, 0.2f, 0.3f}, .shininess = 9, .opacity = 0.5f},
                       {},
                       {.name = "b", .emissive = {1, 2, 3}}};
    model.groups = {{"lid", {24, 6}}};
    for (sVertex& vertex : model.mesh.vertices)
        vertex.color = {vertex.position * 0.9f + 0.5f, 0.5f};
    return model;
}

// Written by the first release, and never to be regenerated.
std::string MeshVersion1() {
    const std::string_view hex =
        "444d5348010000001d020000000000005f69024b52e9707e0300000000000000000000000000000000000000000000000000803f"
        "0000803f0000803f0000803f0000803f00000000000000000000803f00000000000000000000803f000080400000000000000000"
        "00000000000000000000803f0000803f00000000000000000000803f0000803e0000003f0000803f00000000000000000000803f"
        "00000000000040400000000000000000000000000000803f0000803f0000803f0000803f0000803f00000000000000000000803f"
        "00000000000000000000803f0300000000000000010000000200000001000000000000000300000001000000040000007465616c"
        "000000000000000000000000000000000000003f0000003f00000000000000000000000000000000000000000000000000000041"
        "0000803f000000000000803f0000803f00000000000000000000803f0000000005000000612e706e670000004000004040000000"
        "00000000000000803f01000000000000000000803f0000803f00000000000000000000803f00000000000000000000803f000080"
        "3f00000000000000000000803f00000000000000000000803f0000803f00000000000000000000803f0000000000000000000080"
        "3f0000803f00000000000000000000803f00000000000000000000803f0000803f00000000000000000000803f00000000000000"
        "000000803f0000803f00000000000000000000803f0000000001000000040000007361696c0000000003000000";
    std::string bytes;
    for (std::size_t i = 0; i < hex.size(); i += 2)
        bytes += static_cast<char>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16));
    return bytes;
}

std::string WithChecksumMended(std::string bytes) {
    const std::uint64_t checksum = Hash(std::string_view(bytes).substr(24));
    std::memcpy(&bytes[16], &checksum, sizeof(checksum));
    return bytes;
}

} // namespace

TEST_CASE("Every format gives back the triangles that were saved") {
    const cScratchFolder folder;
    std::mt19937 random(9);
    for (sMeshData mesh : {GeometryFactory::GenerateTorus(1, 0.3f, 7, 5), GeometryFactory::GenerateIcosphere(1),
                           GeometryFactory::GenerateCone()}) {
        for (sVertex& vertex : mesh.vertices)
            vertex.position *= std::ldexp(1.1f, static_cast<int>(random() % 60) - 30);
        const sSubmesh whole{0, static_cast<std::uint32_t>(mesh.indices.size())};
        for (const std::string_view name : {"a.obj", "a.3vn", "a.MESH"}) {
            INFO(name);
            REQUIRE(WriteModel(folder.Path(name), {.mesh = mesh}));
            const sMeshData read = Loaded(folder.Path(name)).mesh;
            CHECK(read.submeshes == std::vector{whole});
            CHECK((TrianglesOf(read, whole) == TrianglesOf(mesh, whole, name != "a.3vn")));
        }
    }
    CHECK(!exists(folder.Path("a.mtl")));
}

TEST_CASE("The text formats give back a polyhedron's faces whole") {
    const cScratchFolder folder;
    std::mt19937 random(10);
    for (const char* name : {"a.obj", "a.3vn", "b.obj", "b.3vn"}) {
        cPolyhedron prism;
        cPolyhedron read;
        REQUIRE(MakePrism(RandomStar(random, 5 + random() % 20), -2, prism));
        REQUIRE(WritePolyhedron(folder.Path(name), prism));
        REQUIRE(ReadPolyhedron(folder.Path(name), read));
        CHECK(read.Data() == prism.Data());
        CheckSolid(SolidOf(Loaded(folder.Path(name)).mesh), prism.Volume());
    }
}

TEST_CASE("Materials, groups and colours survive saving in another folder") {
    const cScratchFolder folder;
    sModelData model = PaintedCube();
    const std::filesystem::path image = folder.Write("images/a b.png", "");
    model.materials[0].bumpMap = {"../images/a b.png", image, {2, 3}, {0.5f, -1}, 0.25f, true};
    create_directory(folder.Path("out"));
    for (const char* name : {"out/a b.obj", "out/a.mesh"}) {
        INFO(name);
        REQUIRE(WriteModel(folder.Path(name), model));
        sModelData read = Loaded(folder.Path(name));
        CHECK(equivalent(std::exchange(read.materials.at(0).bumpMap.path, image), image));
        CHECK(read.materials == model.materials);
        CHECK(read.groups == model.groups);
        REQUIRE(read.mesh.submeshes == model.mesh.submeshes);
        for (const sSubmesh range : {model.mesh.submeshes[0], model.mesh.submeshes[2], model.groups[0].range})
            CHECK((TrianglesOf(read.mesh, range) == TrianglesOf(model.mesh, range)));
        for (const sVertex& vertex : read.mesh.vertices)
            CHECK((IsNear(vertex.color, vertex.position * 0.9f + 0.5f) && vertex.color.a == 0.5f));
    }
}

TEST_CASE("Names written to an OBJ stay names, and stay apart") {
    const cScratchFolder folder;
    sModelData model = PaintedCube();
    model.materials[0].name = model.materials[2].name = "a\nf 1 2 3 # \\";
    REQUIRE(WriteModel(folder.Path("a.obj"), model));
    const sModelData read = Loaded(folder.Path("a.obj"));
    REQUIRE(read.mesh.submeshes == model.mesh.submeshes);
    CHECK(read.materials[0].name == "a_f 1 2 3 _ _");
    CHECK(read.materials[2].emissive == glm::vec3(1, 2, 3));
}

TEST_CASE("No name is cut short by what the reader skips or takes for an option") {
    const cScratchFolder folder;
    cLogWatch log;
    const std::pair<std::string_view, std::string_view> names[] = {
        {"a -bm 2 b.png", "a -bm 2 b.png"},     {"\u00A0", "__"}, {"\uFEFFa\u00A0", "___a__"},
        {"a\u00A0#\u00A0b", "a\u00A0_\u00A0b"}, {" # a", "_# a"}, {"a #1", "a #1"}};
    for (const auto& [name, saved] : names) {
        sModelData model = PaintedCube();
        model.materials[0].name = model.materials[0].bumpMap.name = model.groups[0].name = name;
        REQUIRE(WriteModel(folder.Path("a.obj"), model));
        model.materials[0].name = model.materials[0].bumpMap.name = model.groups[0].name = saved;
        const sModelData read = Loaded(folder.Path("a.obj"));
        CHECK(read.materials == model.materials);
        CHECK(read.groups == model.groups);
        log.Expect({"no texture"});
    }
}

TEST_CASE("A name too long to be read is not saved") {
    const cScratchFolder folder;
    sModelData model = PaintedCube();
    for (std::string* name : {&model.groups[0].name, &model.materials[0].name, &model.materials[0].bumpMap.name}) {
        name->assign(ModelLimits::nameBytes + 1, 'x');
        CheckFailure(WriteModel(folder.Path("a.obj"), model), eResult::LimitExceeded, {"4096 bytes"});
        name->pop_back();
    }
    CHECK(is_empty(folder.Path()));
    REQUIRE(WriteModel(folder.Path("a.obj"), model));
    cLogWatch log;
    CHECK(Loaded(folder.Path("a.obj")).materials == model.materials);
    log.Expect({"no texture"});
}

TEST_CASE("Where groups overlap, an OBJ has the last") {
    const cScratchFolder folder;
    const sModelData model{.mesh = GeometryFactory::GenerateCube(),
                           .groups = {{"hidden", {9, 3}}, {"outer", {3, 30}}, {"inner", {6, 6}}, {"empty", {15, 0}}}};
    REQUIRE(WriteModel(folder.Path("a.obj"), model));
    CHECK(Loaded(folder.Path("a.obj")).groups ==
          std::vector<sGroupData>{{"outer", {3, 3}}, {"inner", {6, 6}}, {"outer", {12, 21}}});
}

TEST_CASE("The hub of a large fan stays one vertex in a .mesh") {
    const cScratchFolder folder;
    const sMeshData cone = GeometryFactory::GenerateCone(1, 1, 300);
    REQUIRE(WriteModel(folder.Path("a.mesh"), {.mesh = cone}));
    const sMeshData read = Loaded(folder.Path("a.mesh")).mesh;
    CHECK(read.vertices.size() <= cone.vertices.size());
    CHECK((TrianglesOf(read, read.submeshes[0]) == TrianglesOf(cone, read.submeshes[0])));
}

TEST_CASE("Files of any name find each other again") {
    const cScratchFolder folder;
    sModelData model = PaintedCube();
    const std::filesystem::path image = folder.Write("木 目/кирпич é 🧱.png", "");
    model.materials[0].diffuseMap = {.name = "木 目/кирпич é 🧱.png", .path = image};
    for (const char* name : {"ящик ü 箱.obj", "ящик ü 箱.mesh"}) {
        REQUIRE(WriteModel(folder.Path(name), model));
        const sTextureMap read = Loaded(folder.Path(name)).materials.at(0).diffuseMap;
        CHECK(read.name == model.materials[0].diffuseMap.name);
        CHECK(equivalent(read.path, image));
    }
    CHECK(folder.Read("ящик ü 箱.obj").starts_with("mtllib ящик ü 箱.mtl\n"));
}

TEST_CASE("A failed save leaves the old files") {
    const cScratchFolder folder;
    sModelData model = PaintedCube();
    folder.Write("a.mtl", "old");
    create_directory(folder.Path("a.obj"));
    CheckFailure(WriteModel(folder.Path("a.obj"), model), eResult::FileError, {"a.obj"});
    CHECK(folder.Read("a.mtl") == "old");

    folder.Write("a.mesh", "old");
    model.materials.pop_back();
    CheckFailure(WriteModel(folder.Path("a.mesh"), model), eResult::InvalidArgument, {"2 materials for 3 submeshes"});
    model.mesh.vertices[3].position.y = NAN;
    CheckFailure(WriteModel(folder.Path("a.mesh"), model), eResult::InvalidArgument, {"a.mesh", "vertex 3"});
    CHECK(folder.Read("a.mesh") == "old");
}

TEST_CASE("Version 1 of .mesh opens, and is what every platform writes") {
    const sModelData model = Parsed(MeshVersion1(), "a.mesh");
    REQUIRE(model.mesh.indices == std::vector<std::uint32_t>{0, 1, 2});
    CHECK(model.mesh.vertices.at(1) == sVertex{.position = {4, 0, 0}, .color = {1, 0, 0, 1}, .uv = {0.25, 0.5}});
    CHECK(model.materials ==
          std::vector<sMaterialData>{{.name = "teal",
                                      .diffuse = {0, 0.5, 0.5},
                                      .shininess = 8,
                                      .diffuseMap = {.name = "a.png", .scale = {2, 3}, .clamp = true}}});
    CHECK(model.groups == std::vector<sGroupData>{{"sail", {0, 3}}});
    const cScratchFolder folder;
    REQUIRE(WriteModel(folder.Path("a.mesh"), model));
    CHECK((folder.Read("a.mesh") == MeshVersion1()));
}

TEST_CASE("A damaged .mesh is refused") {
    const std::string good = MeshVersion1();
    int accepted = 0;
    for (std::size_t i = 0; i < good.size(); ++i) {
        std::string flipped = good;
        flipped[i] ^= 1;
        sModelData model;
        accepted += ParseModel(flipped, "a.mesh", model) || ParseModel(good.substr(0, i), "a.mesh", model);
    }
    CHECK(accepted == 0);
    CheckRefused(std::string(good).replace(4, 1, "\3"), "a.mesh", {"version 3"}, eResult::Unsupported);
    CheckRefused(WithChecksumMended(std::string(good).replace(24, 4, "\xFF\xFF\xFF\xFF")), "a.mesh", {"counts"});
    CheckRefused(WithChecksumMended(std::string(good).replace(224, 1, "\3")), "a.mesh", {"index 3"});
}

} // namespace dihedral::tests
