#include "QuadFiles.h"
#include "Scenes.h"
#include "Workers.h"
#include "cGltfBuilder.h"

#include <Shaders/ListTint.h>

#include <atomic>
#include <numeric>
#include <random>

namespace dihedral::tests {
namespace {

class cUploadTest : public cQuadTest {
public:
    ~cUploadTest() {
        Graphics::SetUploadBudget(0.001);
        CHECK(Graphics::FinishUploads());
    }

    // Shows frames of one step each, which must have the old picture until the resource is ready. It counts them.
    template <typename Resource>
    static int StepUntilReady(const Resource& resource, const std::function<void()>& draw, const Painter& before) {
        Graphics::SetUploadBudget(0);
        int frames = 0;
        for (; !resource.IsReady(); ++frames) {
            REQUIRE(frames < 200);
            draw();
            CheckPicture(ShowFrame(), before);
        }
        return frames;
    }
};

std::vector<std::byte> RandomBytes(std::mt19937& random, std::uint64_t count) {
    std::vector<std::byte> bytes(static_cast<std::size_t>(count));
    for (std::byte& byte : bytes)
        byte = static_cast<std::byte>(random() >> 8 & 0x3F); // as floats, these are all finite
    return bytes;
}

void CheckSameMips(const cTexture& actual, const cTexture& expected, bool areMipsExact) {
    const sImageShape shape = expected.Shape();
    REQUIRE(actual.Shape() == shape);
    for (std::uint32_t part = 0; part < shape.mips * shape.Layers(); ++part) {
        const std::uint32_t mip = part % shape.mips, layer = part / shape.mips;
        CAPTURE(mip, layer);
        if (mip == 0 || areMipsExact)
            CHECK((ReadTexture(actual, mip, layer) == ReadTexture(expected, mip, layer)));
        else
            CheckSamePicture(ReadTexture(actual, mip, layer), ReadTexture(expected, mip, layer), 4.5f / 255);
    }
}

} // namespace

TEST_CASE_METHOD(cUploadTest, "What a worker makes becomes ready as frames pass", "[threads]") {
    sTile tile;
    REQUIRE(OnWorker([&] { return tile.Make(leftHalf, green); }));
    CHECK(tile.mesh.IsInitialized());
    CHECK(tile.mesh.BoundingSphere().x == -0.5f);
    CHECK(tile.texture.Shape().mips == 3);
    CHECK_FALSE((tile.mesh.IsReady() || tile.texture.IsReady() || tile.effect.IsReady() || tile.material.IsReady()));
    CHECK(Graphics::WaitingUploadBytes() > 0);
    StepUntilReady(
        tile.material, [] {}, Plain(black));
    CHECK((tile.mesh.IsReady() && tile.texture.IsReady() && tile.effect.IsReady()));
    CHECK(Graphics::WaitingUploadBytes() == 0);
    tile.Draw();
    CheckPicture(ShowFrame(), Rectangles(black, {{leftHalf, green}}));
}

TEST_CASE_METHOD(cUploadTest, "A resource that is used before it is ready is finished then, and no other is",
                 "[threads]") {
    sTile unused, tile;
    REQUIRE(OnWorker([&] { return unused.Make(rightHalf, red); }));
    REQUIRE(OnWorker([&] { return tile.Make(leftHalf, green); }));
    Graphics::SetUploadBudget(0);
    cRetainedList retained;
    cDrawList list;
    SECTION("by a draw") {
        tile.Draw();
    }
    SECTION("after a move, and with its effect and texture gone") {
        const sTile moved{std::move(tile.mesh), {}, {}, std::move(tile.material)};
        tile = {};
        moved.Draw();
    }
    SECTION("by a retained list") {
        REQUIRE(retained.Initialize());
        REQUIRE(retained.Add(tile.material, tile.mesh, sDraw{}));
        retained.Draw();
    }
    SECTION("by a draw list, which keeps it") {
        REQUIRE(OnWorker([&] {
            list.Bind(tile.material);
            list.Draw(tile.mesh, glm::mat4(1));
            tile = {};
            return cResult{};
        }));
        CHECK(list.Size() == 1);
        Graphics::Submit(list);
    }
    CheckPicture(ShowFrame(), Rectangles(black, {{leftHalf, green}}));
    CHECK_FALSE(unused.IsReady());
    REQUIRE(unused.material.WaitUntilReady());
    CHECK(unused.texture.IsReady());
}

TEST_CASE_METHOD(cUploadTest, "A list keeps the order and the constants of draws that were not ready", "[threads]") {
    const cEffect effect = MakeEffect(Shaders::ListTint, cRenderState::Overlay());
    cMesh late;
    cDrawList list;
    const auto record = [&]() -> cResult {
        DIHEDRAL_TRY(late.Initialize(GeometryFactory::GenerateFullscreenQuad()));
        list.Bind(effect);
        for (int i = 0; i < 4; ++i) {
            const Shaders::ListTintObject constants{.tint = i % 2 == 0 ? red : blue};
            list.Draw(i % 2 == 0 ? quad : late,
                      sDraw{.transform = Covering({4 * i, 0, side, side}), .constants = constants});
        }
        return {};
    };
    REQUIRE(OnWorker(record));
    Graphics::Submit(list);
    CheckPicture(ShowFrame(), [](int x, int) { return x / 4 % 2 == 0 ? red : blue; });
}

TEST_CASE_METHOD(cUploadTest, "A large update goes in slices, and draws show the old contents until all have gone",
                 "[threads]") {
    constexpr std::uint32_t large = 512;
    sTile tile;
    REQUIRE(tile.Make(leftHalf, green, large));
    const auto draw = [&] { tile.Draw(); };
    const Painter before = Rectangles(black, {{leftHalf, green}});
    SECTION("of a texture") {
        const std::vector<std::uint32_t> pixels(std::size_t{large} * large, 0xFF0000FF);
        REQUIRE(OnWorker([&] { return tile.texture.Update(pixels); }));
        CHECK(StepUntilReady(tile.texture, draw, before) >= 5);
        draw();
        CheckPicture(ShowFrame(), Rectangles(black, {{leftHalf, red}}));
    }
    SECTION("of a mesh") {
        sMeshData padded = RectangleMesh(topHalf);
        padded.vertices.insert(padded.vertices.begin(), 30'000, padded.vertices[0]);
        for (std::uint32_t& index : padded.indices)
            index += 30'000;
        REQUIRE(OnWorker([&] { return tile.mesh.Update(padded); }));
        CHECK(StepUntilReady(tile.mesh, draw, before) >= 5);
        draw();
        CheckPicture(ShowFrame(), Rectangles(black, {{topHalf, green}}));
    }
}

TEST_CASE_METHOD(cUploadTest, "A draw waits for an update that gives its mesh other submeshes", "[threads]") {
    sMeshData parted = RectangleMesh(topHalf);
    parted.submeshes = {{0, 0}, {0, 6}};
    REQUIRE(OnWorker([&] { return quad.Update(parted); }));
    CHECK(quad.SubmeshCount() == 2);
    BindState({});
    quad.Draw(sDraw{.color = blue, .submesh = 1});
    CheckPicture(ShowFrame(), Rectangles(black, {{topHalf, blue}}));
}

TEST_CASE_METHOD(cUploadTest, "Changes keep their order between the threads", "[threads]") {
    constexpr std::size_t words = 200'000;
    std::vector<std::uint32_t> counting(words);
    std::iota(counting.begin(), counting.end(), 1u);
    cBuffer buffer;
    REQUIRE(OnWorker([&]() -> cResult {
        DIHEDRAL_TRY(buffer.Initialize({.size = 8 * words, .contents = counting}));
        DIHEDRAL_TRY(buffer.Update(counting, 8));
        return buffer.Update(std::array{70u, 71u}, 12);
    }));
    REQUIRE(buffer.Update(std::array{9u}, 16));
    CHECK(ReadWords<6>(buffer) == std::array{1u, 2u, 1u, 70u, 9u, 4u});
    CHECK(ReadWords<2>(buffer, 4 * words + 4) == std::array{200'000u, 0u});
    CHECK(ReadWords<1>(buffer, 8 * words - 4)[0] == 0);

    cMaterial material = MakeMaterial();
    REQUIRE(OnWorker([&]() -> cResult {
        DIHEDRAL_TRY(material.SetConstants(Shaders::UnlitMaterial{.baseColor = red}));
        return material.SetConstant("baseColor", yellow);
    }));
    material.Bind();
    quad.Draw();
    CheckPicture(ShowFrame(), Plain(yellow));
}

TEST_CASE_METHOD(cUploadTest, "A worker's textures and updates have the same pixels as the frame thread's",
                 "[threads]") {
    using enum eFormat;
    using enum eTextureType;
    const std::array<std::pair<sImageShape, eAlpha>, 8> kinds{{{{512, 256, RGBA8Srgb}, eAlpha::Opacity},
                                                               {{301, 259, RGBA8}, eAlpha::CutOut},
                                                               {{512, 256, RGBA8, Array, 2}, eAlpha::Independent},
                                                               {{8, 8, RGBA8Srgb, Cube}, eAlpha::Opacity},
                                                               {{256, 256, RGBA16Float}, eAlpha::Automatic},
                                                               {{256, 128, RGBA8, Texture3D, 4}, eAlpha::Automatic},
                                                               {{1024, 1028, BC1}, eAlpha::Automatic},
                                                               {{1001, 400, R8}, eAlpha::Automatic}}};
    std::mt19937 random(1);
    for (const auto& [givenShape, givenAlpha] : kinds) {
        const sImageShape shape = givenShape;
        const eAlpha alpha = givenAlpha;
        CAPTURE(shape.width, Describe(shape.format).name);
        const bool areMipsExact = alpha != eAlpha::Independent;
        const sImage image{shape, RandomBytes(random, shape.Bytes())};
        cTexture here, there;
        REQUIRE(here.Initialize(image, "here", alpha));
        REQUIRE(OnWorker([&] { return there.Initialize(image, "there", alpha); }));
        CheckSameMips(there, here, true);

        const sFormatInfo& format = Describe(shape.format);
        for (const std::uint32_t top : {0u, 4u}) {
            const sTextureRegion region{.y = top, .layer = shape.Layers() - 1};
            const auto pixels = RandomBytes(random, format.RowBytes(shape.width) * format.RowCount(shape.height - top) *
                                                        shape.MipSize(0).z);
            REQUIRE(here.Update(pixels, region));
            REQUIRE(OnWorker([&] { return there.Update(pixels, region); }));
            CheckSameMips(there, here, areMipsExact);
        }
    }

    for (const bool isTarget : {false, true}) {
        cTexture blank;
        REQUIRE(OnWorker(
            [&] { return blank.Initialize({.width = 400, .height = 300, .mips = 2, .renderTarget = isTarget}); }));
        CheckPicture(ReadTexture(blank), Plain(nothing));
        CheckPicture(ReadTexture(blank, 1), Plain(nothing));
    }
}

TEST_CASE_METHOD(cUploadTest, "The mips of a picture with an odd side leave out no pixel, on any thread", "[threads]") {
    // The second mip is 3 pixels wide, and a linear filter would make the third of its middle alone.
    sImage image{{6, 4, eFormat::RGBA8}, std::vector<std::byte>(6 * 4 * 4)};
    for (std::size_t i = 0; i < image.bytes.size(); ++i)
        image.bytes[i] = static_cast<std::byte>(i / 4 % 6 < 2 || i % 4 == 3 ? 255 : 0);
    cTexture here, there;
    REQUIRE(here.Initialize(image));
    REQUIRE(OnWorker([&] { return there.Initialize(image); }));
    CheckPicture(ReadTexture(here, 2), Plain({1 / 3.f, 1 / 3.f, 1 / 3.f, 1}));
    CheckSameMips(there, here, true);
}

TEST_CASE_METHOD(cUploadTest, "A worker is told of misuse at once, in the same words, and nothing changes",
                 "[threads]") {
    sTile tile;
    REQUIRE(tile.Make(everywhere, green));
    cBuffer buffer = MakeBuffer({.size = 16});
    cModel model;
    const std::array<std::byte, 5> five{};
    const sMeshData broken{GeometryFactory::GenerateQuadVertices(), {0, 1, 9}, {}};
    const std::vector<std::function<cResult()>> misuses{
        [&] { return tile.mesh.Initialize(broken, "broken"); },
        [&] { return tile.mesh.Update(broken); },
        [&] { return tile.mesh.Load("missing.obj"); },
        [&] { return tile.texture.Initialize({.name = "odd", .width = 2, .height = 2, .pixels = five}); },
        [&] { return tile.texture.Initialize({.name = "wide", .width = 1 << 20, .height = 2}); },
        [&] { return tile.texture.Update(five); },
        [&] { return tile.texture.LoadFromMemory(five, "five.png"); },
        [&] { return tile.effect.Initialize({}); },
        [&] { return tile.material.Initialize(cEffect()); },
        [&] { return tile.material.SetTexture("unknown", tile.texture); },
        [&] { return tile.material.SetTexture("baseColorMap", cTexture()); },
        [&] { return tile.material.SetTexture("baseColorMap", tile.texture, {.anisotropy = 99}); },
        [&] { return tile.material.SetBuffer("baseColorMap", buffer); },
        [&] { return tile.material.SetConstant("baseColor", 1.0f); },
        [&] { return tile.material.SetConstants(Shaders::LitMaterial{}); },
        [&] { return tile.material.SetStencilReference(1); },
        [&] { return buffer.Initialize({.name = "odd", .size = 5}); },
        [&] { return buffer.Update(std::array{1u}, 16); },
        [&] { return model.Load("missing.obj"); }};
    for (const auto& misuse : misuses) {
        const cResult here = misuse();
        CHECK_FALSE(here);
        CHECK(OnWorker(misuse).Message() == here.Message());
    }
    CHECK(Graphics::WaitingUploadBytes() == 0);
    tile.Draw();
    CheckPicture(ShowFrame(), Plain(green));
}

TEST_CASE_METHOD(cUploadTest, "A model that a worker loads needs no frame, and gives the same picture", "[threads]") {
    const cScratchFolder folder;
    WritePicture(folder.Path("leaf.png"), 8, [](int x, int) { return x < 4 ? red : glm::vec4(0, 1, 0, 0.5f); });
    folder.Write("two.mtl", "newmtl a\nKe 1 1 1\nmap_Ke leaf.png\nmap_Kd leaf.png\nnewmtl b\nd 0.5\nmap_Kd leaf.png\n");
    folder.Write("two.obj", QuadObj(0, "mtllib two.mtl\nusemtl a\n") + "v 1 1 0\nusemtl b\nf 2/1 5/2 3/3\n");
    folder.Write("leg.glb", GltfLeg());
    Graphics::SubmitCamera(cCamera().LookAt({0, 1, 5}, {0, 1, 0}));
    for (const char* name : {"two.obj", "leg.glb"}) {
        CAPTURE(name);
        const auto picture = [](const cModel& model) {
            model.Draw();
            return ShowFrame();
        };
        cModel model;
        REQUIRE(OnWorker([&] { return model.Load(folder.Path(name), {.cull = eCull::None}); }));
        CHECK(model.IsInitialized());
        CHECK_FALSE(model.IsReady());
        const sImage fromWorker = picture(model);
        CHECK_FALSE(IsPicture(fromWorker, Plain(black)));
        REQUIRE(model.WaitUntilReady());
        CHECK(model.IsReady());
        CHECK(model.Status());
        REQUIRE(model.Load(folder.Path(name), {.cull = eCull::None}));
        CheckSamePicture(fromWorker, picture(model));
    }
}

TEST_CASE_METHOD(cUploadTest, "A worker decompresses without a frame, and can wait for frames", "[threads]") {
    // One block of red, for a picture that is not a whole number of blocks.
    const std::array<std::uint16_t, 4> block{0xF800, 0xF800, 0, 0};
    const auto bytes = std::as_bytes(std::span(block));
    cTexture texture;
    REQUIRE(OnWorker([&] { return texture.Initialize({{3, 3, eFormat::BC1}, {bytes.begin(), bytes.end()}}); }));
    CHECK_FALSE(texture.IsReady());

    cResult result;
    std::atomic<bool> isDone = false;
    std::thread worker([&] {
        result = texture.WaitUntilReady();
        isDone = true;
    });
    while (!isDone && Graphics::RenderFrame())
        std::this_thread::yield();
    worker.join();
    REQUIRE(result);
    CHECK(texture.IsReady());
    CheckPicture(ReadTexture(texture), Plain(red));
}

TEST_CASE_METHOD(cUploadTest, "A resource that goes before its upload has ended leaves nothing behind", "[threads]") {
    BindState({});
    REQUIRE(Graphics::RenderFrame());
    const sMemoryStatistics before = Graphics::Memory();
    Graphics::SetUploadBudget(0);
    for (int frames = 0; frames < 14; ++frames) {
        sTile tile;
        REQUIRE(OnWorker([&] { return tile.Make(leftHalf, green, 512); }));
        for (int frame = 0; frame < frames; ++frame)
            REQUIRE(Graphics::RenderFrame());
        tile = {};
        REQUIRE(Graphics::FinishUploads());
        REQUIRE(Graphics::RenderFrame());
        CHECK(Graphics::Memory().meshBuffersInUse == before.meshBuffersInUse);
        CHECK(Graphics::Memory().textures == before.textures);
        CHECK(Graphics::WaitingUploadBytes() == 0);
    }
}

TEST_CASE_METHOD(cUploadTest, "What a worker destroys is freed within the frames' budget", "[threads]") {
    REQUIRE(Graphics::RenderFrame());
    const std::uint64_t before = Graphics::Memory().buffers;
    const auto left = [&] { return (Graphics::Memory().buffers - before) / 16; };
    std::vector<cBuffer> buffers(500);
    for (cBuffer& buffer : buffers)
        buffer = MakeBuffer({.size = 16});
    std::thread([&] { buffers.clear(); }).join();
    Graphics::SetUploadBudget(0);
    REQUIRE(Graphics::RenderFrame());
    CHECK((left() > 400 && left() < 500));
    SECTION("until all is gone") {
        for (int frame = 0; frame < 20; ++frame)
            REQUIRE(Graphics::RenderFrame());
    }
    SECTION("or at once") {
        REQUIRE(Graphics::FinishUploads());
    }
    CHECK(left() == 0);
}

TEST_CASE_METHOD(cUploadTest, "A mesh, a texture and a material can be updated by a worker while frames draw them",
                 "[threads]") {
    sTile tile;
    REQUIRE(tile.Make(leftHalf, white));
    std::atomic<int> frames = 0;
    cResult result;
    std::thread worker([&] {
        for (int round = 0; result && frames < 30; ++round) {
            const std::vector<std::uint32_t> pixels(16, round % 2 == 0 ? 0xFF00FF00 : 0xFFFFFF00);
            result = tile.mesh.Update(RectangleMesh(round % 2 == 0 ? leftHalf : topHalf));
            result = result ? tile.texture.Update(pixels) : result;
            result = result ? tile.material.SetConstant("baseColor", round % 2 == 0 ? green : yellow) : result;
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    });
    std::vector<sImage> pictures(30);
    for (sImage& picture : pictures) {
        tile.Draw();
        CHECK(Graphics::RenderFrame());
        CHECK(Graphics::ReadFrame(picture));
        ++frames;
    }
    worker.join();
    CHECK(result);
    for (const sImage& picture : pictures) {
        const glm::vec4 color = picture.Pixel(0, 0);
        CHECK(color.g == 1);
        CHECK((IsPicture(picture, Rectangles(black, {{leftHalf, color}})) ||
               IsPicture(picture, Rectangles(black, {{topHalf, color}}))));
    }
}

TEST_CASE_METHOD(cUploadTest, "A worker that outruns the frames is held back, unless no frames come", "[threads]") {
    constexpr std::size_t mebibyte = 1 << 20;
    const std::vector<std::byte> contents(mebibyte);
    cBuffer buffer = MakeBuffer({.size = mebibyte});
    const auto flood = [&](std::uint64_t& most) -> cResult {
        for (int i = 0; i < 80; ++i) {
            DIHEDRAL_TRY(buffer.Update(contents));
            most = std::max(most, Graphics::WaitingUploadBytes());
        }
        return {};
    };
    std::uint64_t most = 0;
    REQUIRE(OnWorker([&] { return flood(most); }));
    CHECK(most == 80 * mebibyte);

    // On a busy machine the frames may pause for long enough to let the worker go, so it gets several tries.
    Graphics::SetUploadBudget(0);
    for (int tries = 0; tries < 10 && most > 65 * mebibyte; ++tries) {
        REQUIRE(Graphics::FinishUploads());
        most = 0;
        cResult result;
        std::atomic<bool> isDone = false;
        const std::jthread worker([&] {
            result = flood(most);
            isDone = true;
        });
        while (!isDone && Graphics::RenderFrame())
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    CHECK(most <= 65 * mebibyte);
}

TEST_CASE_METHOD(cOwnDeviceTest, "Uploads that Graphics::CleanUp overtakes say so", "[threads]") {
    sTile tile;
    CheckFailure(OnWorker([&] { return tile.Make(leftHalf, green); }), eResult::InvalidState, {"Graphics::Initialize"});
    Start();
    REQUIRE(OnWorker([&] { return tile.Make(leftHalf, green); }));
    Graphics::CleanUp();
    log.AllowOutliving();
    CHECK_FALSE((tile.IsReady() || tile.mesh.IsInitialized()));
    CheckFailure(tile.texture.Status(), eResult::InvalidState, {"cleaned up before the upload"});
}

} // namespace dihedral::tests
