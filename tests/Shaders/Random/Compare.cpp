#include "RandomShader.h"

#include <Dihedral/Dihedral.h>
#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>

using namespace dihedral;
using namespace dihedral::tests;

namespace {

// The last element holds a compute shader's alwaysZero.
using Results = std::array<glm::uvec4, randomGroupSize + 1>;

class cRunner {
public:
    cResult Initialize(eApi api) {
        DIHEDRAL_TRY(m_window.Initialize({.width = 16, .height = 16, .headless = true}));
        DIHEDRAL_TRY(Graphics::Initialize(m_window, {.api = api, .vsync = false, .shaderCache = ""}));
        std::array<std::uint8_t, std::size_t{randomMapSide} * randomMapSide * 4> texels{};
        for (std::size_t i = 0; i < texels.size(); ++i)
            texels[i] = static_cast<std::uint8_t>(i * 89);
        DIHEDRAL_TRY(m_map.Initialize(
            {.width = randomMapSide, .height = randomMapSide, .format = eFormat::RGBA8, .pixels = texels}));
        Graphics::SubmitTexture("map", m_map, {.filter = eFilter::Nearest});
        DIHEDRAL_TRY(m_quad.Initialize(GeometryFactory::GenerateFullscreenQuad()));
        // Without a depth test, llvmpipe compiles each fragment shader twice.
        return m_target.Initialize({.width = randomTargetSide,
                                    .height = randomTargetSide,
                                    .colors = {{eFormat::RGBA32Uint}},
                                    .depth = {eFormat::Depth32Float}});
    }

    cResult Run(const std::filesystem::path& path, Results& results) {
        cShader shader;
        sShaderPackage package;
        cEffect effect;
        cMaterial material;
        DIHEDRAL_TRY(shader.Load(path));
        DIHEDRAL_TRY(DecodeShaderPackage(shader.Bytes(), package));
        DIHEDRAL_TRY(effect.Initialize({.shader = shader}));
        DIHEDRAL_TRY(material.Initialize(effect));
        DIHEDRAL_TRY(package.IsCompute() ? Dispatch(material, results) : Draw(material, results));
        return Graphics::RenderFrame();
    }

private:
    static cResult Dispatch(cMaterial& material, Results& results) {
        cBuffer buffer;
        DIHEDRAL_TRY(buffer.Initialize({.size = sizeof results}));
        DIHEDRAL_TRY(material.SetBuffer("Results", buffer));
        Graphics::Dispatch(material, 1);
        return buffer.Read(std::as_writable_bytes(std::span(results)));
    }

    cResult Draw(const cMaterial& material, Results& results) const {
        Graphics::BeginPass({.target = &m_target});
        material.Bind();
        m_quad.Draw();
        Graphics::EndPass();
        sImage picture;
        DIHEDRAL_TRY(m_target.Color().Read(picture));
        std::memcpy(results.data(), picture.bytes.data(), picture.bytes.size());
        return {};
    }

    cWindow m_window;
    cTexture m_map;
    cMesh m_quad;
    cRenderTarget m_target;
};

// Two blank results would agree without showing anything.
cResult Compare(const Results& direct3D, const Results& openGl) {
    if (openGl == Results{})
        return cResult::Failure(eResult::InvalidState, "it wrote nothing");
    const auto [first, second] = std::ranges::mismatch(direct3D, openGl);
    if (first == direct3D.end())
        return {};
    const auto text = [](const glm::uvec4& value) { return Concat(value.x, ' ', value.y, ' ', value.z, ' ', value.w); };
    return cResult::Failure(eResult::InvalidState, "result ", first - direct3D.begin(), " is ", text(*first),
                            " on Direct3D, but ", text(*second), " on OpenGL");
}

} // namespace

// Runs each .shader file of a folder that WriteRandomShaders has filled, on both APIs.
int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: CompareRandomShaders FOLDER\n", stderr);
        return 2;
    }
    struct sOutcome {
        std::array<Results, 2> results{};
        cResult result;
    };
    std::map<std::filesystem::path, sOutcome> outcomes;
    for (const auto& file : std::filesystem::directory_iterator(PathFromUtf8(argv[1]))) {
        if (file.path().extension() == ".shader")
            outcomes[file.path()] = {};
    }
    for (const eApi api : {eApi::Direct3D11, eApi::OpenGL}) {
        cRunner runner;
        const cResult started = runner.Initialize(api);
        for (auto& [path, outcome] : outcomes) {
            if (outcome.result)
                outcome.result = started ? runner.Run(path, outcome.results[api == eApi::OpenGL]) : started;
        }
        Graphics::CleanUp();
    }
    std::size_t agreeing = 0;
    for (const auto& [path, outcome] : outcomes) {
        const cResult result = outcome.result ? Compare(outcome.results[0], outcome.results[1]) : outcome.result;
        if (result)
            ++agreeing;
        else
            std::printf("%s: %s\n", ToUtf8(path.filename()).c_str(), result.Message().c_str());
    }
    std::puts(Concat(agreeing, " of ", outcomes.size(), " shaders agree").c_str());
    return agreeing > 0 && agreeing == outcomes.size() ? 0 : 1;
}
