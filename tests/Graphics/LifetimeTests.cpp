#include "Scenes.h"

#include <algorithm>
#include <random>
#include <thread>

namespace dihedral::tests {
namespace {

// One of everything, and each uses those before it.
struct sBelongings {
    cTexture texture;
    cBuffer buffer;
    cRenderTarget target;
    cEffect effect;
    cMaterial material;
    cMesh mesh;
    cReadback readback;

    void Initialize() {
        texture = MakeTexture({.name = "Canvas", .width = side, .height = side, .renderTarget = true});
        buffer = MakeBuffer({.name = "Counts", .contents = std::array{6u, 1u}});
        target = MakeTarget({.colors = {{.texture = &texture}}});
        effect = MakeEffect();
        REQUIRE(material.Initialize(effect));
        REQUIRE(material.SetTexture("baseColorMap", texture));
        mesh = MakeMesh();
        REQUIRE(readback.Request(texture));
    }

    // Green on the left and, through the texture and the buffer, red on the right.
    void Draw() const {
        Graphics::BeginPass({.target = &target, .clearColor = red});
        Graphics::EndPass();
        effect.Bind();
        mesh.Draw(Covering(leftHalf), green);
        material.Bind();
        mesh.DrawIndirect(buffer, 0, {.transform = Covering(rightHalf)});
    }

    std::vector<std::function<void()>> CleanUps() {
        const auto of = [](auto&... resources) {
            return std::vector<std::function<void()>>{[&resources] { resources.CleanUp(); }...};
        };
        return of(texture, buffer, target, effect, material, mesh, readback);
    }

    // Every call that needs a resource's contents.
    std::vector<cResult> UseAll() {
        sImage image;
        std::array<std::byte, 4> bytes{};
        return {texture.Update(bytes, {0, 0, 1, 1}),
                texture.GenerateMips(),
                texture.Read(image),
                buffer.Update(bytes),
                buffer.Read(bytes),
                buffer.Read({}),
                cMaterial().Initialize(effect),
                material.SetConstants(Shaders::UnlitMaterial{}),
                material.SetTexture("baseColorMap", texture),
                mesh.Update(sMeshData{}),
                readback.Request(buffer),
                readback.Read(image)};
    }

    void CheckEmpty() const {
        CHECK_FALSE((texture.IsInitialized() || buffer.IsInitialized() || target.IsInitialized() ||
                     effect.IsInitialized() || material.IsInitialized() || mesh.IsInitialized() ||
                     readback.IsInitialized() || readback.IsReady()));
        CHECK_FALSE((target.Color().IsInitialized() || target.Depth().IsInitialized()));
        CHECK(texture.Shape().width + buffer.Size() + target.Size().x + mesh.SubmeshCount() == 0);
    }

    // For when there is a device, but these have no contents.
    void CheckRefused(std::string_view reason) {
        CheckEmpty();
        for (const cResult& result : UseAll())
            CheckFailure(result, eResult::InvalidState, {reason});
        const cMesh quad = MakeMesh();
        const std::vector<std::function<void()>> misuses{
            [&] { mesh.Draw(); },
            [&] { quad.DrawIndirect(buffer); },
            [&] { effect.Bind(), quad.Draw(); },
            [&] { material.Bind(), quad.Draw(); },
            [&] { Graphics::Dispatch(material, 1); },
            [&] { Graphics::BeginPass({.target = &target}), quad.Draw(); }};
        for (const std::function<void()>& misuse : misuses) {
            BindState({});
            misuse();
            CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {reason});
            CHECK(Graphics::Statistics().objects == 0);
        }
    }
};

Painter GreenAndRed() {
    return Rectangles(red, {{leftHalf, green}});
}

std::vector<cResult> InitializeOneOfEach() {
    sImage image;
    return {cTexture().Initialize({.width = 1, .height = 1}),
            cBuffer().Initialize({.size = 4}),
            cRenderTarget().Initialize({.width = 1, .height = 1, .colors = {{eFormat::R8}}}),
            cEffect().Initialize({.shader = Shaders::Unlit}),
            cMesh().Initialize(sMeshData{}),
            Graphics::RenderFrame(),
            Graphics::ReadFrame(image),
            Graphics::WaitForGpu()};
}

// Made before main, so destroyed after everything that the drivers register for the program's end.
sBelongings g_staticBelongings;
cWindow g_staticWindow;
sBelongings g_laterStaticBelongings;

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "Resources that are new, cleaned up or moved from are refused", "[lifetimes]") {
    sBelongings belongings;
    belongings.CheckRefused("not initialised");
    belongings.Initialize();
    for (const cResult& result : belongings.UseAll())
        CHECK((result || result.Message().find("not an image") != std::string::npos));

    belongings.Initialize();
    sBelongings moved = std::move(belongings);
    belongings.CheckRefused("moved from"); // NOLINT(bugprone-use-after-move): that is the test.
    moved.Draw();
    CheckPicture(ShowFrame(), GreenAndRed());
    for (const std::function<void()>& cleanUp : moved.CleanUps())
        cleanUp();
    moved.CheckRefused("cleaned up");
}

TEST_CASE_METHOD(cGraphicsTest, "Resources go in any order with draws pending, and their memory returns",
                 "[lifetimes]") {
    const auto memoryInUse = [] {
        BindState({});
        MakeMesh().Draw();
        REQUIRE(Graphics::RenderFrame());
        const sMemoryStatistics memory = Graphics::Memory();
        return std::array{memory.meshBuffersInUse, memory.textures, memory.buffers};
    };
    const auto before = memoryInUse();
    std::mt19937 random(1);
    for (int round = 0; round < 12; ++round) {
        sBelongings belongings;
        belongings.Initialize();
        belongings.Draw();
        std::vector cleanUps = belongings.CleanUps();
        std::shuffle(cleanUps.begin(), cleanUps.end(), random);
        for (const std::function<void()>& cleanUp : cleanUps) {
            if (round % 2 == 0)
                cleanUp();
            else
                std::thread(cleanUp).join();
        }
        // This would take the mesh's place, if that had been freed too early.
        const cMesh successor = MakeMesh(ReversedQuad());
        CheckPicture(ShowFrame(), GreenAndRed());
    }
    CHECK(memoryInUse() == before);
}

TEST_CASE_METHOD(cQuadTest, "Calls that need the frame's thread are refused on another, and change nothing",
                 "[lifetimes]") {
    sBelongings belongings;
    belongings.Initialize();
    belongings.Draw();
    std::vector<cResult> results;
    std::thread([&] {
        sImage image;
        std::array<std::byte, 4> bytes{};
        results = {belongings.texture.GenerateMips(),
                   belongings.texture.Read(image),
                   belongings.buffer.Read(bytes),
                   belongings.readback.Request(belongings.buffer),
                   belongings.readback.Read(image),
                   cRenderTarget().Initialize({.width = 1, .height = 1, .colors = {{eFormat::R8}}}),
                   Graphics::RenderFrame(),
                   Graphics::ReadFrame(image),
                   Graphics::WaitForGpu(),
                   Graphics::FinishUploads()};
        belongings.Draw();
        Graphics::SetScissor(topHalf);
        Fill(everywhere, blue);
        Graphics::CleanUp();
    }).join();
    for (const cResult& result : results)
        CheckFailure(result, eResult::InvalidState, {"another thread"});
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"another thread", "cDrawList"});
    sImage frame;
    REQUIRE(Graphics::ReadFrame(frame));
    CheckPicture(frame, GreenAndRed());
}

TEST_CASE_METHOD(cGraphicsTest, "Empty meshes and flattened transforms draw nothing, without an error", "[lifetimes]") {
    MakeMesh(sMeshData{}).Draw();
    MakeMesh(sMeshData{GeometryFactory::GenerateQuadVertices(), {}, {}}).Draw();
    MakeMesh({.topology = eTopology::Points}).Draw({.instances = 2});
    MakeMesh({.vertices = std::array<sVertex, 2>{}, .topology = eTopology::TriangleStrip}).Draw();
    MakeMesh().Draw(glm::scale(glm::mat4(1), glm::vec3(0)));
    CheckPicture(ShowFrame(), Plain(black));
}

TEST_CASE_METHOD(cOwnDeviceTest, "Resources outlive Graphics, and nothing works until it is back", "[lifetimes]") {
    CheckFailure(Graphics::Initialize(window, TestSettings()), eResult::InvalidState, {"initialised window"});
    Start();
    CheckFailure(Graphics::Initialize(window, TestSettings()), eResult::InvalidState, {"already"});
    sImage image;
    CheckFailure(Graphics::ReadFrame(image), eResult::InvalidState, {"no frame"});
    sBelongings belongings;
    belongings.Initialize();
    belongings.mesh.Draw();
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"no effect or material is bound"});

    // In the middle of a frame, and of a pass.
    Graphics::SubmitTexture("baseColorMap", belongings.texture);
    belongings.Draw();
    Graphics::BeginPass({});
    belongings.mesh.Draw();
    Graphics::CleanUp();
    Graphics::CleanUp();
    log.Expect({"texture 'Canvas' outlives"});
    log.Expect({"buffer 'Counts' outlives"});
    log.AllowOutliving();

    CHECK_FALSE(Graphics::IsInitialized());
    belongings.CheckEmpty();
    for (const std::vector<cResult>& results : {belongings.UseAll(), InitializeOneOfEach()}) {
        for (const cResult& result : results)
            CheckFailure(result, eResult::InvalidState, {"needs Graphics::Initialize"});
    }
    belongings.Draw();
    log.Expect({"Graphics::BeginPass needs Graphics::Initialize"});
    CHECK_FALSE(GeometryFactory::CreateCube());
    log.Expect({"cMesh::Initialize needs Graphics::Initialize"});
    CHECK_FALSE(Graphics::Support(eFormat::RGBA8).texture);
    CHECK(Graphics::Memory().textures + Graphics::Statistics().objects + Graphics::PassTimes().size() == 0);

    REQUIRE(Graphics::Initialize(window, TestSettings()));
    belongings.CheckRefused("emptied by Graphics::CleanUp");
    belongings.Initialize();
    // The window takes Graphics along wherever it goes.
    cWindow moved = std::move(window);
    belongings.Draw();
    CheckPicture(ShowFrame(), GreenAndRed());
    moved.CleanUp();
    CHECK_FALSE(Graphics::IsInitialized());
    log.AllowOutliving();
}

// The outcome is the program's exit status, so ctest runs this alone.
TEST_CASE("Statics are destroyed with Graphics still running", "[.exit]") {
    sGraphicsDescriptor settings = TestSettings();
    settings.debug = false;
    // A headless device keeps Mesa's driver loaded. Once unloaded, its globals' memory looks leaked to LeakSanitizer.
    for (const bool isHeadless : {true, false}) {
        REQUIRE(g_staticWindow.Initialize({.width = side, .height = side, .headless = isHeadless}));
        REQUIRE(Graphics::Initialize(g_staticWindow, settings));
    }
    for (sBelongings* belongings : {&g_staticBelongings, &g_laterStaticBelongings}) {
        belongings->Initialize();
        REQUIRE(Graphics::RenderFrame());
        belongings->Draw();
    }
}

} // namespace dihedral::tests
