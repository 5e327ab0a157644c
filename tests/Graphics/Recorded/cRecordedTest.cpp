#include "cRecordedTest.h"

#include "../../../Graphics/Device/Calls.h"

namespace dihedral::tests {

cRecordedTest::cRecordedTest() {
    Internal::sChosenBackend chosen{MakeRecordingBackend(recording)};
    REQUIRE(chosen.backend->CreateSwapChain(surface, 1, chosen.swapChain));
    const Internal::sWindowSettings settings{.depthFormat = eFormat::Depth24Stencil8};
    const cResult started =
        Internal::StartDevice(std::make_unique<Internal::sDevice>(std::move(chosen), surface, settings, false));
    REQUIRE(started);
    StartAfresh();
}

cRecordedTest::~cRecordedTest() {
    Graphics::CleanUp();
    CAPTURE(recording.violations);
    CHECK(recording.violations.empty());
}

cMaterial cRecordedTest::MakeMaterial(const cRenderState& state, const cShader& shader) {
    cEffect effect;
    cMaterial material;
    REQUIRE(effect.Initialize({.shader = shader, .renderState = state}));
    REQUIRE(material.Initialize(effect));
    return material;
}

cMesh cRecordedTest::MakeMesh(const sMeshData& data) {
    cMesh mesh;
    REQUIRE(mesh.Initialize(data));
    return mesh;
}

cTexture cRecordedTest::MakeTexture(std::string_view name) {
    cTexture texture;
    REQUIRE(texture.Initialize({.name = name, .width = 1, .height = 1}));
    return texture;
}

void cRecordedTest::Draw(const cMaterial& material, const cMesh& mesh, float number, const glm::mat4& transform) {
    material.Bind();
    mesh.Draw(transform, {number, 0, 0, 1});
}

void cRecordedTest::StartAfresh() {
    recording = {.violations = recording.violations};
}

Calls cRecordedTest::CallsOf(std::initializer_list<std::string_view> prefixes) const {
    Calls calls;
    for (const std::string& call : recording.calls) {
        if (std::any_of(prefixes.begin(), prefixes.end(),
                        [&](std::string_view start) { return call.starts_with(start); }))
            calls.push_back(call);
    }
    return calls;
}

std::vector<std::vector<float>> cRecordedTest::Drawn() const {
    std::vector<std::vector<float>> drawn;
    drawn.reserve(recording.draws.size());
    for (const sRecordedDraw& draw : recording.draws)
        drawn.push_back(draw.reds);
    return drawn;
}

} // namespace dihedral::tests
