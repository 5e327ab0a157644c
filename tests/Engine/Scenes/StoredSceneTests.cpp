#include "Scenes.h"

// Stored/Version2.mesh was written by release 0.2.0. Never write it again: users have such files.
namespace dihedral::tests {
namespace {

// In these, neighbouring fields differ, so that no two can change places unseen.
sRigData StoredRig() {
    const sAffine moved{{{{1, 0, 0, 2}, {0, 1, 0, 3}, {0, 0, 1, 4}}}};
    return {.nodes = {{.name = "Hüfte", .rest = {{1, 2, 3}, {0.8f, 0.2f, 0.4f, -0.4f}, {4, 5, 6}}},
                      {.name = "Leg", .parent = 0, .primitives = {0, 1}, .weights = {1, 2}, .skin = 0},
                      {.name = "Copies", .primitives = {1, 1}, .instances = {moved}}},
            .weights = {0.125f, 0.25f, 0.5f},
            .skins = {{{2, 0}, {moved, {}}}},
            .clips = {{"Stretch",
                       2,
                       {{1, eTrackTarget::Scale, eInterpolation::Linear, {1, 2}, 3}},
                       {0, 0.5f, 2},
                       {0, 0, 0, 1, 2, 3, 4, 5, 6}}},
            .cameras = {{2, 0.75f, 0, 0.5f, 100}},
            .lights = {{1, eLightKind::Spot, {7, 8, 9}, 10, 0.25f, 0.5f}},
            .scenes = {{"Alone", {0}}, {"Both", {0, 2}}},
            .defaultScene = 1};
}

sPbrMaterial StoredMaterial() {
    return {.name = "Brass",
            .baseColor = {0.1f, 0.2f, 0.3f, 0.4f},
            .metallic = 0.5f,
            .roughness = 0.6f,
            .emissive = {1, 2, 3},
            .normalScale = 4,
            .occlusionStrength = 0.7f,
            .transmission = 0.8f,
            .alphaMode = eAlphaMode::Blend,
            .alphaCutoff = 0.9f,
            .isDoubleSided = true,
            .isSpecularGlossiness = true,
            .specular = {0.25f, 0.5f, 0.75f},
            .baseColorMap = {0, 1, {1, 2, 3, 4, 5, 6}, eMapWrap::Clamp, eMapWrap::Mirror, true, false},
            .surfaceMap = {.uvSet = 1},
            .normalMap = {.image = 1, .isMipNearest = true},
            .occlusionMap = {.wrapU = eMapWrap::Mirror}};
}

sSceneData StoredScene() {
    const sSceneVertex vertex{{1, 2, 3}, {0, 32767, 0, 0}, {32767, 0, 0, -32767}, {4, 5, 6, 7}, {{{8, 9}, {10, 11}}}};
    const sVertexMotion motion{{1, 0, 0, 0}, {30000, 2768, 0, 0}, 1, 1, 0};
    const auto bytes = [](std::size_t count) { return std::vector(count, std::byte{0x5A}); };
    return {.rig = StoredRig(),
            .primitives = {{.vertices = {vertex, {}, {}},
                            .indices = {2, 0, 1},
                            .jointCount = 2,
                            .targetCount = 1,
                            .motions = {motion, {.weights = {65535}, .firstDeformation = 2, .morphs = 1}, motion},
                            .deformations = {{}, {0, 0.5f, 0, 0}, {1, 2, 3, 0}, {}, {}}},
                           {.vertices = {{}, vertex}, .indices = {0, 1}, .topology = eTopology::Lines, .material = 1}},
            .materials = {StoredMaterial(), {.isUnlit = true}},
            .images = {{.name = "Fence",
                        .key = 0x0123456789ABCDEF,
                        .alpha = eAlpha::CutOut,
                        .pixels = {{.width = 2, .height = 1, .format = eFormat::RGBA8Srgb, .mips = 2}, bytes(12)}},
                       {.content = eImageContent::Normals,
                        .wantsMips = false,
                        .pixels = {{.width = 4, .height = 8, .format = eFormat::BC5}, bytes(32)}}}};
}

} // namespace

TEST_CASE("Version 2 of .mesh opens whole", "[gltf]") {
    sSceneData scene;
    REQUIRE(ReadScene(PathFromUtf8(DIHEDRAL_STORED_SCENES) / "Version2.mesh", scene));
    const sSceneData expected = StoredScene();
    CHECK(scene.rig == expected.rig);
    CHECK(scene.primitives == expected.primitives);
    CHECK(scene.materials == expected.materials);
    CHECK(scene.images == expected.images);
}

} // namespace dihedral::tests
