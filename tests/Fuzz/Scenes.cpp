#include "../../Engine/Scenes/SceneMeshFile.h"
#include "../Support/cGltfBuilder.h"
#include "Readers.h"

#include <Dihedral/Engine/Scenes/SceneFiles.h>
#include <Dihedral/Engine/Scenes/SceneOperations.h>

namespace dihedral::fuzz {
namespace {

bool IsSmallEnoughToFlatten(const sSceneData& scene) {
    std::uint64_t size = 0;
    for (const sNode& node : scene.rig.nodes)
        for (const auto& primitive : std::span(scene.primitives).subspan(node.primitives.first, node.primitives.count))
            size += (primitive.vertices.size() + primitive.indices.size()) * (node.instances.size() + 1);
    return size < 20'000;
}

bool CheckSceneFile(std::string_view file, const std::string& name) {
    sSceneData scene, again;
    if (const cResult result = ParseScene(file, name, scene, {.threads = 1, .skipsImage = [](auto) { return true; }});
        !result) {
        if (result.Code() != eResult::FileNotFound)
            CheckRefusal(result, name + ':');
        Require(scene == sSceneData{}, "a refusal changes nothing");
        return false;
    }
    Require(CheckScene(scene), "a scene that was read is valid");
    cRig rig;
    cPose pose;
    Require(rig.Initialize(scene.rig), "a scene has a rig");
    Require(pose.Initialize(rig), "a rig has a pose");
    for (std::uint32_t clip = 0; clip < scene.rig.clips.size(); ++clip)
        Require(pose.Sample(clip, 0.7f), "each clip can be sampled");
    if (!IsSmallEnoughToFlatten(scene))
        return true;
    sModelData model;
    const cResult flattened = FlattenScene(scene, pose, model);
    Require(flattened || flattened.Message().starts_with("once it is posed"), "only overflow stops flattening");
    const std::string saved = FormatSceneMeshFile(scene);
    Require(ParseScene(saved, "b.mesh", again), "a saved scene opens");
    Require(FormatSceneMeshFile(again) == saved, "a scene survives saving");
    return true;
}

} // namespace

bool CheckGltf(std::string_view file) {
    return CheckSceneFile(file, "a.glb");
}

bool CheckSceneMesh(std::string_view file) {
    return CheckSceneFile(file, "a.mesh");
}

void SealGlb(std::span<char> file) {
    const std::size_t binary = std::string_view(file.data(), file.size()).rfind(Concat("BIN", '\0'));
    if (binary == std::string_view::npos || binary < 24)
        return;
    for (const auto& [place, size] : {std::pair<std::size_t, std::size_t>(8, file.size()),
                                      {12, binary - 24},
                                      {binary - 4, file.size() - binary - 4}})
        std::memcpy(&file[place], &size, 4);
}

std::vector<std::string> GltfSamples() {
    tests::cGltfBuilder parts = tests::GltfTriangle();
    parts.Add<std::uint8_t>("SCALAR", {0, 1, 2})
        .Add<std::uint16_t>("VEC2", {0, 0, 9, 0, 0, 9}, R"(,"normalized":true)")
        .Add("SCALAR", {1})
        .AddAccessor(R"("componentType":5126,"type":"VEC3","count":3,"sparse":{"count":2,)"
                     R"("indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}})")
        .AddView(std::string(1, '\xD1') + std::string(7, '\0'),
                 R"(,"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteOffset":56,"byteLength":8,)"
                 R"("byteStride":2,"count":3,"mode":"INDICES"}})");
    const std::string members =
        R"("meshes":[{"weights":[0.5],"primitives":[{"attributes":{"POSITION":0,"NORMAL":4,"TEXCOORD_0":2,"COLOR_0":0},)"
        R"("indices":1,"mode":5,"material":0,"targets":[{"NORMAL":4}]}]}],"images":[{"uri":"data:;base64,AAAA"}],)"
        R"("textures":[{"source":0,"sampler":0}],"samplers":[{"wrapS":33071}],"materials":[{"alphaMode":"MASK",)"
        R"("normalTexture":{"index":0,"texCoord":0,"extensions":{"KHR_texture_transform":{"rotation":1}}}}],)"
        R"("nodes":[{"name":"\ud83c\udf33","children":[1],"matrix":[0,2,0,0,1,0,0,0,0,0,1,0,9,0,0,1]},{"mesh":0,"camera":0,)"
        R"("extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}},"KHR_lights_punctual":{"light":0}}}],)"
        R"("cameras":[{"orthographic":{"ymag":1}}],"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot"}]}},)"
        R"("animations":[{"samplers":[{"input":3,"output":0,"interpolation":"CUBICSPLINE"}],)"
        R"("channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}])";
    return {tests::GltfLeg(), parts.Glb(members)};
}

std::vector<std::string> SceneMeshSamples() {
    std::vector<std::string> files = GltfSamples();
    for (std::string& file : files) {
        sSceneData scene;
        Require(ParseScene(file, "a.glb", scene), "the samples are valid");
        scene.images.push_back({.pixels{{1, 1}, std::vector<std::byte>(4)}});
        file = FormatSceneMeshFile(scene);
    }
    return files;
}

} // namespace dihedral::fuzz
