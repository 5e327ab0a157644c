#include "Scenes.h"

#include <Dihedral/Engine/Meshes/cMeshBuilder.h>

#include <meshoptimizer.h>

namespace dihedral::tests {
namespace {

const std::vector<glm::vec3> rightTriangle{{0, 0, 0}, {4, 0, 0}, {0, 3, 0}};

std::string GreyPng(const cScratchFolder& folder, const char* name) {
    // Black and white pixels in turn.
    sImage image{{8, 8}, std::vector<std::byte>(256, std::byte{255})};
    for (std::size_t i = 0; i < image.bytes.size(); i += 8)
        std::fill_n(&image.bytes[i], 3, std::byte{0});
    REQUIRE(WritePng(folder.Path(name), image));
    return folder.Read(name);
}

} // namespace

TEST_CASE("A glTF buffer may be in the file, in a data URI, or in a file with an encoded name", "[gltf]") {
    const cGltfBuilder small = cGltfBuilder().Add<std::uint8_t>("VEC3", {0, 0, 0, 4, 0, 0, 0, 3, 0});
    CheckCorners(small.Glb(OneMesh()), rightTriangle);
    CheckCorners("\xEF\xBB\xBF" + small.Json(OneMesh(), R"(data:application\/gltf-buffer;base64,AAAABAAAAAMAAAAA)"),
                 rightTriangle);

    const cScratchFolder folder;
    const std::filesystem::path buffer = folder.Write("b in/é 🌳.bin", small.Buffer());
    const std::filesystem::path path =
        folder.Write("a.GLTF", small.Json(OneMesh(), R"(b%20in/%C3%A9 \ud83c\udf33.bin)"));
    sSceneData scene;
    std::vector<std::filesystem::path> named;
    REQUIRE(ReadScene(path, scene, {.namedFiles = &named}));
    CheckCorners(scene, RestPose(scene), rightTriangle);
    REQUIRE(named.size() == 1);
    CHECK(equivalent(named[0], buffer));
    CheckFailure(ParseScene(folder.Read("a.GLTF"), path, scene), eResult::FileNotFound, {"buffers[0]"});
}

TEST_CASE("Accessors may be quantised, interleaved, sparse or compressed", "[gltf]") {
    CheckCorners(cGltfBuilder()
                     .Add<std::int8_t>("VEC3", {-128, 0, 0, 127, 0, 0, 0, -127, 0}, R"(,"normalized":true)")
                     .Glb(OneMesh()),
                 {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}});
    CheckCorners(cGltfBuilder()
                     .AddView({"x\0\0\0x\4\0\0x\0\3\0", 12}, R"(,"byteStride":4)")
                     .AddAccessor(R"("bufferView":0,"byteOffset":1,"componentType":5121,"type":"VEC3","count":3.0)")
                     .Glb(OneMesh()),
                 rightTriangle);
    CheckCorners(cGltfBuilder()
                     .Add<std::uint16_t>("SCALAR", {1, 2})
                     .Add("VEC3", {4, 0, 0, 0, 3, 0})
                     .AddAccessor(R"("componentType":5126,"type":"VEC3","count":3,"sparse":{"count":2,)"
                                  R"("indices":{"bufferView":0,"componentType":5123},"values":{"bufferView":1}})")
                     .Glb(OneMesh(R"("attributes":{"POSITION":2})")),
                 rightTriangle);

    std::string packed(meshopt_encodeVertexBufferBound(3, 12), '\0');
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                             rightTriangle.data(), 3, 12));
    CheckCorners(cGltfBuilder()
                     .AddView(packed, Concat(R"(,"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteLength":)",
                                             packed.size(), R"(,"byteStride":12,"count":3,"mode":"ATTRIBUTES"}})"))
                     .AddAccessor(R"("bufferView":0,"componentType":5126,"type":"VEC3","count":3)")
                     .Glb(OneMesh()),
                 rightTriangle);
}

TEST_CASE("Draco is decoded, or refused by name in a build without it", "[gltf]") {
    // The triangle, from draco_encoder without quantisation.
    const std::string file =
        cGltfBuilder()
            .AddView(std::string(70, ' '))
            .AddAccessor(R"("componentType":5126,"type":"VEC3","count":3)")
            .Json(OneMesh(R"("attributes":{"POSITION":0},"extensions":{"KHR_draco_mesh_compression":)"
                          R"({"bufferView":0,"attributes":{"POSITION":0}}})") +
                      R"(,"extensionsRequired":["KHR_draco_mesh_compression"])",
                  "data:;base64,RFJBQ08CAgEBAAAAAwEAAQAAAQf/AREB/"
                  "wAAAQAJAwAAAAAAgEAAAAAAAAAAAAAAAAAAAEBAAAAAAAAAAAAAAAAAAAAAAAAA");
    cPolyhedron solid;
    sModelData model;
    const cResult result = ParseModel(file, "a.gltf", model);
#ifdef DIHEDRAL_DRACO
    REQUIRE(result);
    REQUIRE(solid.InitializeFromMesh(model.mesh));
    CHECK(solid.Area() == 6);
    CheckPoint(model.mesh.vertices[0].normal, {0, 0, 1});
#else
    CheckFailure(result, eResult::Unsupported, {"KHR_draco_mesh_compression", "DIHEDRAL_DRACO"});
#endif
}

TEST_CASE("Every primitive mode becomes a list", "[gltf]") {
    const cGltfBuilder square = cGltfBuilder().Add("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    const std::vector<std::uint32_t> expected[] = {{0, 1, 2, 3},       {0, 1, 2, 3}, {0, 1, 1, 2, 2, 3, 3, 0},
                                                   {0, 1, 1, 2, 2, 3}, {},           {0, 1, 2, 1, 3, 2},
                                                   {1, 2, 0, 2, 3, 0}};
    for (const int mode : {0, 1, 2, 3, 5, 6}) {
        const sPrimitiveData primitive =
            ParsedScene(square.Glb(OneMesh(Concat(R"("attributes":{"POSITION":0,"NORMAL":0},"mode":)", mode))))
                .primitives[0];
        CHECK(primitive.indices == expected[mode]);
        CHECK(primitive.topology == (mode == 0  ? eTopology::Points
                                     : mode < 4 ? eTopology::Lines
                                                : eTopology::Triangles));
    }
}

TEST_CASE("Nodes keep their tree, instances, cameras and lights, and only the default scene shows", "[gltf]") {
    const sSceneData scene = ParsedScene(
        GltfTriangle()
            .Add("VEC3", {0, 0, 1, 0, 0, 2})
            .Glb(
                R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"scene":1,"scenes":[{"nodes":[2]},{"nodes":[1]}],)"
                R"("nodes":[{"name":"b\u00e9","mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}},)"
                R"({"children":[0],"camera":0,"matrix":[0,2,0,0,1,0,0,0,0,0,1,0,10,0,0,1]},)"
                R"({"mesh":0,"extensions":{"KHR_lights_punctual":{"light":0}}}],)"
                R"("cameras":[{"type":"perspective","perspective":{"yfov":0.5,"znear":2}}],)"
                R"("extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","color":[1,0.5,0],"intensity":4}]}})"));
    cPose pose = RestPose(scene);
    CHECK(scene.primitives.size() == 1);
    CHECK(scene.rig.nodes.at(pose.Rig().FindNode("bé")).parent == 0);
    CHECK(scene.rig.cameras == std::vector<sSceneCamera>{{0, 0.5f, 0, 2, 0}});
    CHECK(scene.rig.lights.at(0).intensity == glm::vec3(4, 2, 0));
    // The matrix mirrors, so the corners turn round.
    CheckCorners(scene, pose, {{10, 0, 1}, {13, 0, 1}, {10, 8, 1}, {10, 0, 2}, {13, 0, 2}, {10, 8, 2}});
    REQUIRE(pose.ShowScene(0));
    CheckCorners(scene, pose, rightTriangle);
}

TEST_CASE("Materials keep their maps, and missing normals and tangents are made", "[gltf]") {
    const cScratchFolder folder;
    cLogWatch log;
    const std::string png = GreyPng(folder, "a.png");
    const std::filesystem::path path = folder.Write(
        "a.glb",
        GltfTriangle()
            .Add("VEC2", {0, 1, 0, 0, 1, 1})
            .AddView(png)
            .Glb(
                OneMesh(R"("attributes":{"POSITION":0,"TEXCOORD_3":1},"material":0)") +
                R"(,"extensionsUsed":["KHR_materials_sheen","KHR_materials_sheen","KHR_texture_transform"],)"
                R"("images":[{"bufferView":2},{"uri":"a.png"},{"uri":"absent.png"},{"bufferView":0}],"samplers":[{"wrapS":33071,"wrapT":33648,"magFilter":9728}],)"
                R"("textures":[{"source":0,"sampler":0},{"source":1},{"source":2},{"source":3}],"materials":[{"normalTexture":{"index":0,"texCoord":3},)"
                R"("occlusionTexture":{"index":3},"emissiveFactor":[1,1,1],"emissiveTexture":{"index":2},"pbrMetallicRoughness":{"baseColorTexture":{"index":1,)"
                R"("extensions":{"KHR_texture_transform":{"offset":[5,6],"rotation":1.5707963,"scale":[2,3]}}}}},)"
                R"({"emissiveFactor":[1,0,0],"emissiveTexture":{"index":0},"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":5}}}])"));
    sSceneData scene;
    REQUIRE(ReadScene(path, scene));
    log.Expect({"a.glb", "KHR_materials_sheen"});
    log.Expect({"images[2]", "absent.png"});
    log.Expect({"images[3]", "left out"});

    const sPbrMaterial& material = scene.materials[0];
    CHECK(material.emissive == glm::vec3(0));
    CHECK(material.occlusionMap.image == noIndex);
    CHECK(scene.materials[1].emissive == glm::vec3(5, 0, 0));
    CHECK(scene.materials[1].emissiveMap.image == material.baseColorMap.image);
    CHECK(material.normalMap == sPbrMap{1, 1, glm::mat3x2(1), eMapWrap::Clamp, eMapWrap::Mirror, true});
    CheckPoint({material.baseColorMap.transform * glm::vec3(1, 1, 1), 0}, {8, 4, 0});
    // u runs along y, and the picture's up along x, which is a mirror image.
    CHECK(scene.primitives[0].vertices[0].normal == std::array<std::int16_t, 4>{0, 0, 32767, 0});
    CHECK(scene.primitives[0].vertices[0].tangent == std::array<std::int16_t, 4>{0, 32767, 0, -32767});

    sSceneData baked = scene, loaded;
    REQUIRE(BakeScene(baked, false));
    CHECK(baked.images[0].pixels.shape.mips == 4);
    CHECK(baked.images[0].pixels.bytes.end()[-2] == std::byte{188}); // half the light, in sRGB
    REQUIRE(BakeScene(baked, true));
    CHECK(baked.images[0].pixels.shape == sImageShape{.width = 8, .height = 8, .format = eFormat::BC1Srgb, .mips = 4});
    CHECK(baked.images[1].pixels.shape.format == eFormat::BC5);
    REQUIRE(WriteScene(folder.Path("a.mesh"), baked));
    REQUIRE(ReadScene(folder.Path("a.mesh"), loaded));
    baked.images[0].path.clear();
    CHECK(loaded == baked);
}

TEST_CASE("A v that points down already is not flipped", "[gltf]") {
    const std::array<sVertex, 1> given{{{.uv{0, 0.25f}}}};
    for (const bool pointsDown : {false, true}) {
        cMeshBuilder builder(eWinding::Clockwise);
        sVertex written;
        REQUIRE(builder.Build({.vertices = given, .topology = eTopology::Points, .vPointsDown = pointsDown}));
        builder.WriteVertices(reinterpret_cast<std::byte*>(&written));
        CHECK(written.uv.y == (pointsDown ? 0.25f : 0.75f));
    }
}

TEST_CASE("A .mesh holds a whole scene, and any damage to it is found", "[gltf]") {
    const cScratchFolder folder;
    sSceneData scene = ParsedScene(GltfLeg()), loaded;
    const std::filesystem::path path = folder.Path("a.mesh");
    REQUIRE(WriteScene(path, scene));
    const std::string bytes = folder.Read("a.mesh");
    for (std::size_t i = 0; i < bytes.size(); i += 7) {
        std::string damaged = bytes;
        damaged[i] ^= 0x40;
        CHECK(!ParseScene(damaged, path, loaded));
    }
    // Larger than any buffer that it is read through.
    scene.rig.clips[0].values.resize(200'000, 3);
    scene.rig.scenes.resize(3000, {"name", {0}});
    REQUIRE(WriteScene(path, scene));
    REQUIRE(ReadScene(path, loaded));
    CHECK(loaded == scene);
    sModelData model;
    REQUIRE(ReadModel(path, model));
    CheckPoint(model.mesh.vertices.at(1).position, {4, 0, 0});

    scene.primitives[0].motions[0].joints[3] = 2;
    CheckFailure(WriteScene(path, scene), eResult::InvalidArgument, {"primitive 0", "joint"});
    bool isScene = true;
    REQUIRE(WriteModel(path, model));
    REQUIRE(IsSceneFile(path, isScene));
    CHECK(!isScene);
}

} // namespace dihedral::tests
