#include "Harness.h"

#include "cScratchFolder.h"

namespace dihedral::tests {
namespace {

struct sSharedDevice {
    cWindow window;
    cEffect unlit; // keeps the commonest program compiled
    std::vector<cEffect> kept;
};

sSharedDevice g_shared;

} // namespace

sGraphicsDescriptor TestSettings() {
    static const cScratchFolder shaderCache;
    return {.api = TestedApi(), .vsync = false, .debug = true, .shaderCache = shaderCache.Path()};
}

void CleanUpSharedDevice() {
    g_shared.unlit.CleanUp();
    g_shared.kept.clear();
    g_shared.window.CleanUp();
}

cGraphicsTest::cGraphicsTest() : window(g_shared.window) {
    if (!Graphics::IsInitialized()) {
        CleanUpSharedDevice();
        REQUIRE(window.Initialize({.width = side, .height = side, .headless = true}));
        REQUIRE(Graphics::Initialize(window, TestSettings()));
        REQUIRE(Graphics::Device().api == TestedApi());
        g_shared.unlit = MakeEffect();
    }
    REQUIRE(window.SetSize(side, side));
    Graphics::SubmitCamera(glm::mat4(1), glm::mat4(1));
    Graphics::SubmitTime(0);
    Graphics::SubmitClear(black);
    Graphics::SubmitConstants(Shaders::LitLighting{});
    Graphics::SetBatching(true);
    Graphics::SetGpuTiming(false);
    g_shared.unlit.Bind();
    REQUIRE(Graphics::RenderFrame());
}

cGraphicsTest::~cGraphicsTest() {
    // Misuse that the test has left unreported is its own failure, not the next test's.
    if (Graphics::IsInitialized())
        CHECK(Graphics::RenderFrame());
}

cOwnDeviceTest::cOwnDeviceTest() {
    CleanUpSharedDevice();
}

cOwnDeviceTest::~cOwnDeviceTest() {
    Graphics::CleanUp();
}

void cOwnDeviceTest::Start(const sGraphicsDescriptor& settings, const sWindowDescriptor& descriptor) {
    REQUIRE(window.Initialize(descriptor));
    REQUIRE(Graphics::Initialize(window, settings));
}

const cShader& KeepCompiled(const cShader& shader) {
    g_shared.kept.push_back(MakeEffect(shader));
    return shader;
}

cEffect MakeEffect(const cShader& shader, const cRenderState& state) {
    cEffect effect;
    REQUIRE(effect.Initialize({.shader = shader, .renderState = state}));
    return effect;
}

cMaterial MakeMaterial(const cShader& shader, const cRenderState& state) {
    cMaterial material;
    REQUIRE(material.Initialize(MakeEffect(shader, state)));
    return material;
}

cMesh MakeMesh(const sMeshData& mesh) {
    return MakeMesh(sMeshDescriptor::Of(mesh));
}

cMesh MakeMesh(const sMeshDescriptor& descriptor) {
    cMesh mesh;
    REQUIRE(mesh.Initialize(descriptor));
    return mesh;
}

cTexture MakeTexture(const sTextureDescriptor& descriptor) {
    cTexture texture;
    REQUIRE(texture.Initialize(descriptor));
    return texture;
}

cBuffer MakeBuffer(const sBufferDescriptor& descriptor) {
    cBuffer buffer;
    REQUIRE(buffer.Initialize(descriptor));
    return buffer;
}

cRenderTarget MakeTarget(eFormat color, eFormat depth, std::uint32_t samples) {
    sRenderTargetDescriptor descriptor{.width = side, .height = side, .depth = {depth}, .samples = samples};
    if (color != eFormat::None)
        descriptor.colors.push_back({color});
    cRenderTarget target;
    REQUIRE(target.Initialize(descriptor));
    return target;
}

sImage ShowFrame() {
    sImage image;
    REQUIRE(Graphics::RenderFrame());
    REQUIRE(Graphics::ReadFrame(image));
    return image;
}

sImage ReadTexture(const cTexture& texture, std::uint32_t mip, std::uint32_t layer) {
    sImage image;
    REQUIRE(texture.Read(image, mip, layer));
    return image;
}

sImage DrawInto(const cRenderTarget& target, const std::function<void()>& draw) {
    Graphics::BeginPass({.target = &target});
    draw();
    Graphics::EndPass();
    REQUIRE(Graphics::RenderFrame());
    return ReadTexture(target.Color());
}

glm::mat4 Covering(const sRectangle& area, float depth, int targetSide) {
    const glm::vec2 size = glm::vec2(area.width, area.height) / static_cast<float>(targetSide);
    const glm::vec2 centre = glm::vec2(area.x, area.y) * 2.f / static_cast<float>(targetSide) + size - 1.f;
    return {{size.x, 0, 0, 0}, {0, size.y, 0, 0}, {0, 0, 1, 0}, {centre.x, -centre.y, depth, 1}};
}

Painter Rectangles(const glm::vec4& background, std::vector<std::pair<sRectangle, glm::vec4>> rectangles) {
    return [background, rectangles = std::move(rectangles)](int x, int y) {
        glm::vec4 result = background;
        for (const auto& [area, color] : rectangles) {
            if (x >= area.x && x - area.x < area.width && y >= area.y && y - area.y < area.height)
                result = color;
        }
        return result;
    };
}

} // namespace dihedral::tests
