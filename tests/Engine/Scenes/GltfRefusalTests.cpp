#include "Scenes.h"

namespace dihedral::tests {
namespace {

void CheckSceneRefused(std::string_view file, std::string_view words, eResult code = eResult::InvalidFile) {
    const sSceneData before{.materials = {{.name = "kept"}}};
    sSceneData scene = before;
    CheckFailure(ParseScene(file, "bad.glb", scene), code, {"bad.glb: ", words});
    CHECK(scene == before);
}

} // namespace

TEST_CASE("A bad glTF file is refused with the name of the element", "[gltf]") {
    cGltfBuilder parts = GltfTriangle();
    parts.Add<std::uint8_t>("SCALAR", {0, 1, 3})
        .Add("SCALAR", {2, 1})
        .AddAccessor(R"("bufferView":0,"componentType":5126,"type":"VEC3","count":4000000000)")
        .AddAccessor(R"("bufferView":0,"componentType":5126,"type":"VEC3","count":2)")
        .AddAccessor(R"("componentType":5126,"type":"VEC3","count":300000000)");
    const std::pair<std::string, const char*> faults[] = {
        {OneMesh(R"("attributes":{"POSITION":9})"),
         R"(meshes[0].primitives[0].attributes.POSITION: is "9", and accessors has 6)"},
        {OneMesh(R"("attributes":{"POSITION":0},"material":-1)"), "meshes[0].primitives[0].material"},
        {OneMesh(R"("attributes":{"POSITION":0},"indices":1)"),
         "meshes[0].primitives[0]: index 2 is 3, and there are 3"},
        {OneMesh(R"("attributes":{"POSITION":3})"),
         "accessors[3]: its 4000000000 values from byte 0 reach past the 36"},
        {OneMesh(R"("attributes":{"POSITION":1})"), "accessors[1]: its type is SCALAR, and VEC3 is needed"},
        {OneMesh(R"("attributes":{"POSITION":0,"NORMAL":4})"), R"("NORMAL": it has 2 values for 3 vertices)"},
        {OneMesh(R"("attributes":{"POSITION":4})"), "its 2 corners are not whole triangles"},
        {R"("nodes":[{},{"children":[2]},{"children":[1]}])", "form a cycle"},
        {R"("nodes":[{"children":[2]},{"children":[2]},{}])",
         "nodes[1].children[0]: nodes[2] is nodes[0].children[0] already"},
        {R"("nodes":[{"children":[0]}],"scenes":[{"nodes":[0]}])", "scenes[0].nodes[0]: nodes[0] is not a root"},
        {R"("nodes":[{},{"scale":[1,2]}])", "nodes[1]: holds a value of the wrong type or length"},
        {R"("nodes":[{"scale":[1,1e99,1]}])", "nodes[0]: its transform is not finite"},
        {"\n\n\"nodes\":[{\"scale\":[1,NaN,1]}]", "line 3 is not valid JSON"},
        {R"("animations":[{"samplers":[{"input":2}]}])", "animations[0].samplers[0]: has no output"},
        {R"("nodes":[{}],"animations":[{"samplers":[{"input":2,"output":4}],"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}])",
         "animations[0]: channels[0]: accessors[2]: its times do not rise"},
    };
    for (const auto& [members, words] : faults)
        CheckSceneRefused(parts.Glb(members), words);
    CheckSceneRefused(parts.Glb(OneMesh(R"("attributes":{"POSITION":5})")), "accessors[5]", eResult::LimitExceeded);
    CheckSceneRefused(parts.Glb(R"("extensionsRequired":["KHR_texture_basisu"])"), "KHR_texture_basisu",
                      eResult::Unsupported);
    CheckSceneRefused(parts.Json(OneMesh(), "https://example.invalid/a.bin"), "buffers[0]: it is at the web address",
                      eResult::Unsupported);
    CheckSceneRefused(parts.Json(OneMesh(), "data:;base64,AAAA"), "buffers[0]: its byteLength is 48, and it has 3");
    CheckSceneRefused(R"({"asset":{"version":"1.0"}})", "export it as glTF 2.0", eResult::Unsupported);
    CheckSceneRefused(parts.Json(Concat(R"("extras":)", std::string(500'000, '['), std::string(500'000, ']'))), "nests",
                      eResult::LimitExceeded);

    const std::string glb = GltfLeg(), json = parts.Json(OneMesh());
    for (const std::size_t size : {std::size_t{0}, std::size_t{8}, std::size_t{30}, glb.size() - 1})
        CheckSceneRefused(glb.substr(0, size), "cut short");
    CheckSceneRefused(json.substr(0, json.size() - 1), "cut short");
}

TEST_CASE("An FBX file gets advice, and glTF is not written", "[gltf]") {
    sModelData model;
    CheckFailure(ReadModel("Knight.FBX", model), eResult::Unsupported, {"Knight.FBX", "export the model as glTF"});
    REQUIRE(ParseModel(GltfLeg(), "a.glb", model));
    CheckFailure(WriteModel("a.glb", model), eResult::Unsupported, {".obj, .3vn or .mesh"});
}

} // namespace dihedral::tests
