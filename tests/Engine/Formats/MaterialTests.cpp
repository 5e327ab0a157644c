#include "Models.h"
#include "cMemoryArchive.h"

namespace dihedral::tests {
namespace {

sMaterialData MaterialOf(std::string_view statements) {
    std::vector<sMaterialData> materials;
    REQUIRE(ParseMaterials(Concat("newmtl a\n", statements), "a.mtl", materials));
    return materials.at(0);
}

sModelData LoadUsing(const cScratchFolder& folder, std::string_view libraries, std::string_view material) {
    return Loaded(folder.Write("a.OBJ", Concat("mtllib ", libraries, '\n', threePositions,
                                               "vt 0 0\nvt 0 1\nvt -1 0\nusemtl ", material, "\nf 1/1 2/2 3/3")));
}

} // namespace

TEST_CASE("MTL colours and opacity") {
    CHECK(MaterialOf("\tKa 0.5\r\nkd 0 0.5 1 # teal\rKs spectral a.rfl\nKe 1 2 3\nNs 32\nillum 2") ==
          sMaterialData{
              .name = "a", .ambient = glm::vec3(0.5), .diffuse = {0, 0.5, 1}, .emissive = {1, 2, 3}, .shininess = 32});
    CHECK(MaterialOf("Tr 0.25").opacity == 0.75f);
    CHECK(MaterialOf("Tr 1").opacity == 1);
    CHECK(MaterialOf("d -halo 0.5\nTr 0.25").opacity == 0.5f);
    CHECK(MaterialOf("Tr 0.25\nd 0.5").opacity == 0.5f);
    CHECK(MaterialOf("Kd 0 0 0\nmap_Kd a.png").diffuse == glm::vec3(1));
    std::vector<sMaterialData> materials;
    CheckFailure(ParseMaterials("newmtl a\n\nKd 1 0,5 0", "a.mtl", materials), eResult::InvalidFile,
                 {"a.mtl:3: ", "0,5"});
    CheckFailure(ParseMaterials("\xFF\xFEn", "a.mtl", materials), eResult::InvalidFile, {"UTF-16"});
}

TEST_CASE("A factor that is left out beside its map is neutral") {
    CHECK(MaterialOf("map_Ke a.png").emissive == glm::vec3(1));
    CHECK(MaterialOf("map_Ke a.png").specular == glm::vec3(0));
    CHECK(MaterialOf("map_Ke a.png\nKe 0 0 0").emissive == glm::vec3(0));
    CHECK(MaterialOf("map_Ks a.png").specular == glm::vec3(1));
    CHECK(MaterialOf("map_Ks a.png").shininess == 48);
    CHECK(MaterialOf("Ns 0\nmap_Ks a.png").shininess == 0);
}

TEST_CASE("A model in an archive finds its files there, and never on the disk") {
    const cScratchFolder folder;
    const std::string onDisk = ToUtf8(folder.Write("glow.png", ""));
    cMemoryArchive archive;
    archive.files = {{"ships/a.obj", Concat("mtllib ../a.mtl\n", threePositions, "usemtl red\nf 1 2 3")},
                     {"a.mtl", Concat("newmtl red\nKd 1 0 0\nmap_Kd C:\\art\\hull.png\nmap_Ke ", onDisk)},
                     {"hull.png", ""}};
    cLogWatch log;
    sModelData model;
    REQUIRE(ReadModel("ships/a.obj", model, {.archive = &archive}));
    CHECK(model.materials.at(0).diffuse == glm::vec3(1, 0, 0));
    CHECK(model.materials.at(0).diffuseMap.path == "hull.png");
    CHECK(model.materials.at(0).emissiveMap.path.empty());
    log.Expect({"no texture"});

    model.materials[0] = {.diffuseMap{.name = "hull.png"}};
    REQUIRE(WriteModel(folder.Path("b.mesh"), model));
    archive.files["b.mesh"] = folder.Read("b.mesh");
    REQUIRE(ReadModel("b.mesh", model, {.archive = &archive}));
    CHECK(model.mesh.indices.size() == 3);
    CHECK(model.materials.at(0).diffuseMap.path == "hull.png");
}

TEST_CASE("A map's options come before its name") {
    CHECK(MaterialOf("map_Kd -s 2 3 1 -blendu off -o 0.5 -mm 0 1 -clamp on 2 words.png ").diffuseMap ==
          sTextureMap{.name = "2 words.png", .scale = {2, 3}, .offset = {0.5, 0}, .clamp = true});
    CHECK(MaterialOf("map_Kd -s 2 1.png").diffuseMap == sTextureMap{.name = "1.png", .scale = {2, 1}});
    CHECK(MaterialOf("bump a.png -bm 0.5").bumpMap == sTextureMap{.name = "a.png", .strength = 0.5});
    CHECK(MaterialOf("map_Kd").diffuseMap == sTextureMap{});
}

TEST_CASE("A library is found however it is named") {
    const cScratchFolder folder;
    folder.Write("two words.mtl", "newmtl red\nKd 1 0 0\nnewmtl red\nKd 0 0 0");
    folder.Write("other.mtl", "newmtl blue\nKd 0 0 1");
    cLogWatch log;
    for (const char* libraries : {"two words.mtl", "./two\\ words.mtl", "other.mtl two words.mtl", "\"two words.mtl\"",
                                  "Two Words.MTL", "C:\\art\\two words.mtl", "two words.mtl #note"}) {
        INFO(libraries);
        CHECK(LoadUsing(folder, libraries, "red").materials.at(0).diffuse == glm::vec3(1, 0, 0));
    }
    CHECK(LoadUsing(folder, "other.mtl", "blue #note").materials.at(0).diffuse == glm::vec3(0, 0, 1));
    CHECK(log.TakeAll().empty());
}

TEST_CASE("What is missing is a warning") {
    const cScratchFolder folder;
    cLogWatch log;
    CHECK(LoadUsing(folder, "a.mtl", "red").materials.at(0) == sMaterialData{.name = "red"});
    log.Expect({"a.OBJ:1: no material library \"a.mtl\""});
    folder.Write("a.mtl", "newmtl blue\nmap_Kd gone.png");
    LoadUsing(folder, "a.mtl", "red");
    log.Expect({"a.OBJ:8: no library defines the material \"red\""});
    CHECK(LoadUsing(folder, "a.mtl", "blue").materials.at(0).diffuseMap == sTextureMap{.name = "gone.png"});
    log.Expect({"no texture \"gone.png\""});
}

TEST_CASE("Textures are found from the library, and a normal map brings tangents") {
    const cScratchFolder folder;
    const std::filesystem::path image = folder.Write("parts/images/dot \xC3\xA9.png", "");
    folder.Write("parts/a.mtl", "newmtl a\r\nnorm .\\Images\\dot \xC3\xA9.PNG \r\n");
    const sModelData model = LoadUsing(folder, "parts\\\\a.mtl", "a");
    CHECK(equivalent(model.materials.at(0).normalMap.path, image));
    CHECK(model.mesh.vertices[0].tangent == glm::vec4(0, -1, 0, 1));
}

} // namespace dihedral::tests
