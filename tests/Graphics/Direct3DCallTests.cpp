// Watches the calls that reach Direct3D, by replacing methods of Dihedral's own device.

#include "Harness.h"
#include "Patching.d3d.h"
#include "cScratchFolder.h"

#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include <set>

namespace dihedral::tests {
namespace {

std::string g_calls;
std::vector<ComPtr<ID3D11DeviceChild>> g_resources;

INT STDMETHODCALLTYPE NoteBeginEvent(void*, LPCWSTR name) {
    g_calls += Concat('[', std::filesystem::path(name), ' ');
    return 0;
}

INT STDMETHODCALLTYPE NoteEndEvent(void*) {
    g_calls += ']';
    return 0;
}

void STDMETHODCALLTYPE NoteDraw(void*, UINT, UINT instances, UINT, INT, UINT) {
    g_calls += Concat("draw", instances);
}

// Places in the interfaces' tables, counting the methods that they inherit.
constexpr std::size_t beginEventIndex = 3, endEventIndex = 4, drawIndexedInstancedIndex = 20;
constexpr std::size_t createBufferIndex = 3, createTexture2DIndex = 5;

template <std::size_t index>
HRESULT STDMETHODCALLTYPE NoteResource(ID3D11Device* device, const void* description, const void* contents,
                                       ID3D11DeviceChild** resource) {
    const HRESULT result = CallDriver(device, index, description, contents, resource);
    if (result == S_OK)
        g_resources.emplace_back(*resource);
    return result;
}

class cCallWatcher final : public cDirect3DWatcher {
public:
    ~cCallWatcher() override { g_resources.clear(); }

    void OnDevice(ID3D11Device& device, ID3D11DeviceContext1& context) override {
        ReplaceMethod(&device, createBufferIndex, &NoteResource<createBufferIndex>);
        ReplaceMethod(&device, createTexture2DIndex, &NoteResource<createTexture2DIndex>);
        ReplaceMethod(&context, drawIndexedInstancedIndex, NoteDraw);
        REQUIRE(SUCCEEDED(context.QueryInterface(IID_PPV_ARGS(&m_annotation))));
        ReplaceMethod(m_annotation.Get(), beginEventIndex, NoteBeginEvent);
        ReplaceMethod(m_annotation.Get(), endEventIndex, NoteEndEvent);
    }

    static std::set<std::string> ResourceNames() {
        std::set<std::string> names;
        for (const ComPtr<ID3D11DeviceChild>& resource : g_resources) {
            std::array<char, 256> name{};
            auto size = static_cast<UINT>(name.size());
            if (SUCCEEDED(resource->GetPrivateData(WKPDID_D3DDebugObjectName, &size, name.data())))
                names.emplace(name.data(), size);
        }
        return names;
    }

private:
    ComPtr<ID3DUserDefinedAnnotation> m_annotation;
};

} // namespace

TEST_CASE_METHOD(cOwnDeviceTest, "Direct3D receives balanced markers around the draws, and the resources' names") {
    if (TestedApi() != eApi::Direct3D11)
        SKIP("this watches Direct3D's calls, and runs with --api d3d");
    cCallWatcher watcher;
    Start();
    const cTexture bricks = MakeTexture({.name = "Bricks", .width = 1, .height = 1});
    const cBuffer bones = MakeBuffer({.name = "Bones", .size = 16});
    const cRenderTarget target = MakeTarget();
    const cEffect effect = MakeEffect();
    const cMesh quad = MakeMesh();
    effect.Bind();
    for (const bool isBatching : {true, false}) {
        g_calls.clear();
        Graphics::SetBatching(isBatching);
        Graphics::BeginPass({.name = "Mirror", .target = &target});
        quad.Draw();
        Graphics::BeginScope("Bäume");
        quad.Draw();
        quad.Draw();
        Graphics::EndScope();
        Graphics::EndPass();
        Graphics::BeginScope("Never ended");
        quad.Draw();
        CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"without EndScope"});
        CHECK(g_calls == Concat("[Mirror [Unlit x1 draw1][Bäume [Unlit x2 ", isBatching ? "draw2" : "draw1draw1",
                                "]]][Never ended [Window [Unlit x1 draw1]]]"));
    }
    for (const char* name : {"Bricks", "Bones", "Window colour 0", "Mesh vertices", "Objects"})
        CHECK(cCallWatcher::ResourceNames().contains(name));
}

TEST_CASE_METHOD(cOwnDeviceTest, "Compiled shaders are kept for the next start, and a bad cache only costs time") {
    if (TestedApi() != eApi::Direct3D11)
        SKIP("only Direct3D has a shader cache, so this runs with --api d3d");
    const cScratchFolder folder;
    sShaderPackage package;
    REQUIRE(DecodeShaderPackage(Shaders::Unlit.Bytes(), package));
    for (sStageSource& stage : package.stages)
        stage.bytecode.clear();
    const std::vector<std::byte> bytes = EncodeShaderPackage(package);
    const cShader uncompiled({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    const auto drawWithCache = [&](const std::filesystem::path& cache) {
        sGraphicsDescriptor settings = TestSettings();
        settings.shaderCache = cache;
        settings.debug = false; // Microsoft's debug information differs from one run to the next.
        Start(settings);
        MakeEffect(uncompiled).Bind();
        MakeMesh().Draw(glm::mat4(1), green);
        CheckPicture(ShowFrame(), Plain(green));
        Graphics::CleanUp();
    };
    drawWithCache(folder.Path());
    const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder.Path()), {});
    REQUIRE(files.size() == 2);
    const std::string name = ToUtf8(files[0].filename());
    const std::string bytecode = folder.Read(name);

    // Compiling would write the file again, and so change its time.
    std::filesystem::last_write_time(files[0], std::filesystem::last_write_time(files[0]) - std::chrono::hours(48));
    const auto time = std::filesystem::last_write_time(files[0]);
    drawWithCache(folder.Path());
    CHECK((std::filesystem::last_write_time(files[0]) == time));

    folder.Write(name, bytecode.substr(0, 40) + "damage" + bytecode.substr(46));
    drawWithCache(folder.Path());
    CHECK(folder.Read(name) == bytecode);
    drawWithCache(files[0] / "cannot be a folder");
}

} // namespace dihedral::tests
