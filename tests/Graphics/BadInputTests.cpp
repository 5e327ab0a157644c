#include "Scenes.h"

#include <Shaders/Constants.h>
#include <Shaders/Paint.h>
#include <Shaders/SampleCube.h>
#include <Shaders/SampleFlat.h>
#include <Shaders/SampleShadow.h>
#include <Shaders/SampleUint.h>
#include <Shaders/Scale.h>
#include <Shaders/Skinned.h>

namespace dihedral::tests {
namespace {

using Mentions = std::initializer_list<std::string_view>;

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

class cMisuseTest : public cQuadTest {
public:
    // The frame reports the misuse and leaves it out, and draws what comes before and after.
    void CheckLeftOut(eResult code, Mentions words, const std::function<void()>& misuse) const {
        CAPTURE(words);
        BindState({});
        Fill({0, 0, 2, 2}, green);
        misuse();
        BindState({});
        Fill({4, 4, 2, 2}, blue);
        CheckFailure(Graphics::RenderFrame(), code, words);
        sImage frame;
        REQUIRE(Graphics::ReadFrame(frame));
        CheckPicture(frame, Rectangles(black, {{{0, 0, 2, 2}, green}, {{4, 4, 2, 2}, blue}}));
    }

    template <typename Bindable>
    void CheckCannotDraw(eResult code, Mentions words, const Bindable& bindable,
                         const cRenderTarget* target = nullptr) const {
        CheckLeftOut(code, words, [&] {
            Graphics::BeginPass({.target = target});
            bindable.Bind();
            quad.Draw();
            Graphics::EndPass();
        });
    }
};

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "The limits and formats are at least what both APIs require", "[bad input]") {
    const sDeviceInfo& device = Graphics::Device();
    CHECK_FALSE(device.renderer.empty());
    CHECK(device.limits.textureSize == 16384);
    CHECK(device.limits.colorTargets == 8);
    CHECK(MakeTexture({.width = device.limits.textureSize, .height = 1}).Shape().width == 16384);
    const sFormatSupport rgba = Graphics::Support(eFormat::RGBA8);
    CHECK((rgba.texture && rgba.renderTarget && rgba.storage && rgba.generateMips && rgba.AllowsSamples(4)));
    CHECK_FALSE(rgba.AllowsSamples(3));
    const sFormatSupport compressed = Graphics::Support(eFormat::BC7);
    CHECK((compressed.texture && !compressed.renderTarget && !compressed.storage && !compressed.generateMips));
    CHECK(Graphics::Support(eFormat::R32Uint).sampleCounts == 1);
    CHECK_FALSE(Graphics::Support(eFormat::None).texture);
    CHECK_FALSE(Graphics::Support(eFormat::Count).texture);
}

TEST_CASE_METHOD(cGraphicsTest, "A bad texture is refused by name, and the old one stays", "[bad input]") {
    cTexture texture = MakeQuarters();
    const auto check = [&](sTextureDescriptor descriptor, eResult code, Mentions words) {
        descriptor.name = "Bricks";
        const cResult result = texture.Initialize(descriptor);
        CheckFailure(result, code, words);
        CheckFailure(result, code, {"texture 'Bricks'"});
    };
    using enum eTextureType;
    const std::array<std::byte, 60> bytes{};
    check({.width = 4, .height = 4, .pixels = bytes}, eResult::InvalidArgument, {"60 bytes", "4x4", "64"});
    check({.width = 0, .height = 4}, eResult::InvalidArgument, {"0x4"});
    check({.width = 16385, .height = 1}, eResult::LimitExceeded, {"16385", "16384"});
    check({.width = 0xFFFFFFFF, .height = 0xFFFFFFFF, .mips = allMips}, eResult::LimitExceeded, {"4294967295"});
    check({.width = 16384, .height = 16384, .format = eFormat::RGBA32Float}, eResult::LimitExceeded, {"2 GiB"});
    check({.width = 1, .height = 1, .type = Array, .depth = 2049}, eResult::LimitExceeded, {"2049", "2048"});
    check({.width = 2049, .height = 1, .type = Texture3D}, eResult::LimitExceeded, {"2049", "2048"});
    check({.width = 4, .height = 2, .type = Cube}, eResult::InvalidArgument, {"4x2", "square"});
    check({.width = 4, .height = 4, .mips = 4}, eResult::InvalidArgument, {"3 mips, not 4"});
    check({.width = 4, .height = 4, .format = eFormat::None}, eResult::InvalidArgument, {"None"});
    check({.width = 6, .height = 4, .format = eFormat::BC1}, eResult::InvalidArgument, {"6x4", "BC1"});
    check({.width = 4, .height = 4, .format = eFormat::BC1, .renderTarget = true}, eResult::Unsupported,
          {"BC1", "render target"});
    check({.width = 4, .height = 4, .storage = true}, eResult::Unsupported, {"RGBA8Srgb", "storage"});
    check({.width = 15, .height = 1, .format = eFormat::Depth32Float, .pixels = bytes}, eResult::InvalidArgument,
          {"Depth32Float"});
    CheckFailure(texture.Load("absent.png"), eResult::FileNotFound, {"absent.png"});
    CheckPicture(ReadTexture(texture), Quarters(2, 2));
}

TEST_CASE_METHOD(cGraphicsTest, "A bad update or read is refused, with its values", "[bad input]") {
    const std::array<std::byte, 8> bytes{};
    cTexture texture = MakeTexture({.name = "Bricks", .width = 8, .height = 8, .format = eFormat::BC1, .mips = 2});
    CheckFailure(texture.Update(bytes), eResult::InvalidArgument, {"'Bricks'", "32 bytes", "8 were given"});
    CheckFailure(texture.Update(bytes, {.x = 4, .width = 8}), eResult::InvalidArgument,
                 {"'Bricks'", "(4, 0, 0)", "outside"});
    CheckFailure(texture.Update(bytes, {.x = 4, .width = 0xFFFFFFFC}), eResult::InvalidArgument, {"outside"});
    CheckFailure(texture.Update(bytes, {2, 0, 4, 4}), eResult::InvalidArgument, {"'Bricks'", "blocks"});
    CheckFailure(texture.Update(bytes, {.mip = 2}), eResult::InvalidArgument, {"'Bricks'", "no mip 2"});
    CheckFailure(texture.GenerateMips(), eResult::Unsupported, {"'Bricks'", "BC1"});
    sImage image;
    CheckFailure(texture.Read(image, 0, 1), eResult::InvalidArgument, {"'Bricks'", "layer 1"});

    cBuffer buffer = MakeBuffer({.name = "Sparks", .size = 16});
    std::array<std::byte, 8> output{};
    CheckFailure(buffer.Initialize({.name = "Odd", .size = 6}), eResult::InvalidArgument, {"buffer 'Odd'", "6 bytes"});
    CheckFailure(buffer.Initialize({.size = 4, .contents = bytes}), eResult::InvalidArgument,
                 {"4 bytes", "8 of contents"});
    CheckFailure(buffer.Initialize({}), eResult::InvalidArgument, {"0 bytes"});
    const std::size_t limit = Graphics::Device().limits.bufferBytes;
    CheckFailure(buffer.Initialize({.size = limit + 4}), eResult::LimitExceeded, {Concat(limit + 4), Concat(limit)});
    CheckFailure(buffer.Update(bytes, 12), eResult::InvalidArgument, {"'Sparks'", "8 bytes at offset 12", "16"});
    CheckFailure(buffer.Update(bytes, SIZE_MAX - 3), eResult::InvalidArgument, {"'Sparks'", "reach past"});
    CheckFailure(buffer.Read(output, 2), eResult::InvalidArgument, {"'Sparks'", "multiples of 4"});

    cReadback readback;
    CheckFailure(readback.Read(image), eResult::InvalidState, {"readback", "not initialised"});
    CheckFailure(readback.Request(buffer, 16), eResult::InvalidArgument, {"'Sparks'", "offset 16"});
    REQUIRE(readback.Request(buffer));
    CheckFailure(readback.Read(output), eResult::InvalidArgument, {"'Sparks'", "16 bytes", "8"});
    CheckFailure(readback.Read(image), eResult::InvalidArgument, {"'Sparks'", "not an image"});
}

TEST_CASE_METHOD(cGraphicsTest, "A bad render target is refused by name, and the old one stays", "[bad input]") {
    cRenderTarget target = MakeTarget();
    const auto check = [&](std::vector<sAttachment> colors, sAttachment depth, std::uint32_t samples, eResult code,
                           Mentions words) {
        const cResult result = target.Initialize({"Mirror", 4, 4, std::move(colors), depth, samples});
        CheckFailure(result, code, words);
        CheckFailure(result, code, {"render target 'Mirror'"});
    };
    const cTexture plain = MakeTexture({.name = "Plain", .width = 4, .height = 4});
    const cTexture large = MakeTexture({.name = "Large", .width = 8, .height = 8, .mips = 2, .renderTarget = true});
    const cTexture depth = MakeTexture({.width = 4, .height = 4, .format = eFormat::Depth16});
    const cTexture absent;
    const sAttachment rgba{eFormat::RGBA8}, fitting{.texture = &large, .mip = 1};
    check({}, {}, 1, eResult::InvalidArgument, {"neither"});
    check(std::vector(9, rgba), {}, 1, eResult::LimitExceeded, {"9 colours", "8"});
    check({{eFormat::Depth16}}, {}, 1, eResult::InvalidArgument, {"Depth16", "colour"});
    check({}, rgba, 1, eResult::InvalidArgument, {"RGBA8", "depth"});
    check({{eFormat::BC1}}, {}, 1, eResult::Unsupported, {"BC1"});
    for (const std::uint32_t samples : {0, 3, 64})
        check({rgba}, {}, samples, eResult::Unsupported, {"RGBA8", Concat(samples, " samples")});
    check({{eFormat::R32Uint}}, {}, 4, eResult::Unsupported, {"R32Uint", "4 samples"});
    const cRenderTarget multisampled = MakeTarget(eFormat::RGBA8, eFormat::Depth32Float, 4);
    check({rgba}, {.texture = &multisampled.DepthSamples()}, 1, eResult::InvalidArgument, {"4 samples, not 1"});
    check({{.texture = &plain}}, {}, 1, eResult::InvalidArgument, {"'Plain'", "renderTarget"});
    check({{.texture = &large}}, {}, 1, eResult::InvalidArgument, {"'Large'", "8x8", "4x4"});
    check({{.texture = &large, .mip = 2}}, {}, 1, eResult::InvalidArgument, {"'Large'", "no mip 2"});
    check({fitting, fitting}, {}, 1, eResult::InvalidArgument, {"'Large'", "twice"});
    check({{.texture = &absent}}, {}, 1, eResult::InvalidState, {"not initialised"});
    CheckFailure(target.Initialize({.width = 16385, .height = 1, .colors = {rgba}}), eResult::LimitExceeded,
                 {"16385", "16384"});
    CHECK(target.Size() == glm::uvec2(side));
}

TEST_CASE_METHOD(cGraphicsTest, "A bad mesh or effect is refused by name, and the old one stays", "[bad input]") {
    cMesh mesh;
    sMeshData data = GeometryFactory::GenerateFullscreenQuad();
    REQUIRE(mesh.Initialize(data, "Floor"));
    data.indices[4] = 9;
    CheckFailure(mesh.Update(data), eResult::InvalidArgument, {"mesh 'Floor'", "index 4 is 9", "4 vertices"});
    CheckFailure(mesh.Initialize({.name = "Wall", .vertices = std::array<glm::vec3, 3>{}}), eResult::InvalidArgument,
                 {"mesh 'Wall'", "12 bytes"});

    cEffect effect = MakeEffect();
    const std::array<std::uint8_t, 64> junk{};
    CheckFailure(effect.Initialize({.name = "Water"}), eResult::InvalidArgument, {"effect 'Water'", "no shader"});
    CheckFailure(effect.Initialize({.name = "Water", .shader = cShader(junk)}), eResult::InvalidFile,
                 {"effect 'Water'"});
    for (const cRenderState& state : {cRenderState{.slopeDepthBias = notANumber}, cRenderState{.cull = eCull(3)}})
        CheckFailure(effect.Initialize({"Water", Shaders::Unlit, state}), eResult::InvalidArgument, {"effect 'Water'"});
    effect.Bind();
    mesh.Draw();
    CheckPicture(ShowFrame(), Plain(white));
}

TEST_CASE_METHOD(cGraphicsTest, "A material refuses what its shader does not declare", "[bad input]") {
    const cTexture bricks = MakeTexture({.name = "Bricks", .width = 4, .height = 4, .format = eFormat::RGBA8});
    cMaterial material;
    REQUIRE(material.Initialize(MakeEffect(), "Wall"));
    CheckFailure(material.SetTexture("albedo", bricks), eResult::InvalidArgument,
                 {"material 'Wall'", "'albedo'", "'baseColorMap'"});
    CheckFailure(material.SetImage("baseColorMap", bricks), eResult::InvalidArgument, {"no image"});
    CheckFailure(material.SetTexture("baseColorMap", cTexture()), eResult::InvalidState,
                 {"'baseColorMap'", "not initialised"});
    CheckFailure(material.SetConstants(Shaders::ToneMapMaterial{}), eResult::InvalidArgument,
                 {"material 'Wall'", "Material block"});
    CheckFailure(material.SetTexture("baseColorMap", bricks, {.anisotropy = 17}), eResult::InvalidArgument, {"17"});
    CheckFailure(material.SetTexture("baseColorMap", bricks, {.filter = eFilter::Nearest, .anisotropy = 2}),
                 eResult::InvalidArgument, {"Linear"});
    CheckFailure(material.SetTexture("baseColorMap", bricks, {.border = glm::vec4(notANumber)}),
                 eResult::InvalidArgument, {"border"});

    for (const auto& [shader, declared] :
         {std::pair{Shaders::SampleCube, "cube"}, {Shaders::SampleUint, "uint"}, {Shaders::SampleShadow, "depth"}})
        CheckFailure(MakeMaterial(shader).SetTexture("source", bricks), eResult::InvalidArgument,
                     {"'Bricks'", "'source'", declared});
    cMaterial paint = MakeMaterial(Shaders::Paint);
    const cTexture image = MakeTexture({.width = 4, .height = 4, .format = eFormat::RGBA8, .storage = true});
    CheckFailure(paint.SetImage("picture", bricks), eResult::InvalidArgument, {"'Bricks'", "storage"});
    CheckFailure(paint.SetImage("visits", image), eResult::InvalidArgument, {"RGBA8", "uint"});
    CheckFailure(paint.SetImage("picture", image, 1), eResult::InvalidArgument, {"no mip 1"});
}

TEST_CASE_METHOD(cMisuseTest, "A draw that lacks what its shader needs is left out, and named", "[bad input]") {
    REQUIRE(quad.Initialize(GeometryFactory::GenerateFullscreenQuad(), "Floor"));
    cMaterial skinned = MakeMaterial(Shaders::Skinned);
    CheckCannotDraw(eResult::InvalidState, {"'Skinned'", "no buffer", "'Skeleton'"}, skinned);
    REQUIRE(skinned.SetBuffer("Skeleton", MakeBuffer({.size = 64})));
    CheckCannotDraw(eResult::InvalidArgument, {"'Skinned'", "mesh 'Floor'", "'inBones'", "inNormal"}, skinned);
    const sVertexLayout floatBones{{{"inPosition", eVertexFormat::Float2, 0},
                                    {"inBones", eVertexFormat::Float4, 8},
                                    {"inWeights", eVertexFormat::Float4, 8}},
                                   24};
    CheckLeftOut(eResult::InvalidArgument, {"'inBones' as uint", "Float4"}, [&] {
        skinned.Bind();
        MakeMesh({.vertices = std::array<float, 18>{}, .layout = &floatBones}).Draw();
    });

    cMaterial sampling = MakeMaterial(Shaders::SampleFlat);
    CheckCannotDraw(eResult::InvalidState, {"'SampleFlat'", "no texture", "'source'"}, sampling);
    Graphics::SubmitTexture("source",
                            MakeTexture({.name = "Counts", .width = 1, .height = 1, .format = eFormat::R32Uint}));
    CheckCannotDraw(eResult::InvalidArgument, {"'Counts'", "R32Uint", "float"}, sampling);
    Graphics::SubmitTexture("source", cTexture());
    REQUIRE(sampling.SetTexture("source", MakeQuarters()));
    CheckCannotDraw(eResult::InvalidState, {"'SampleFlat'", "'Material'", "SetConstants"}, sampling);
    CheckCannotDraw(eResult::InvalidArgument, {"mesh 'Floor'", "Object block"}, MakeEffect(Shaders::Constants));
    CheckLeftOut(eResult::InvalidArgument, {"no Object block"},
                 [&] { quad.Draw({.constants = Shaders::ConstantsObject{}}); });
    CheckLeftOut(eResult::InvalidArgument, {"mesh 'Floor'", "no submesh 0"}, [&] { quad.Draw({.submesh = 0}); });
    CheckCannotDraw(eResult::InvalidArgument, {"'Scale'", "cannot draw"}, MakeEffect(Shaders::Scale));
}

TEST_CASE_METHOD(cMisuseTest, "A draw that does not suit its target is left out, and named", "[bad input]") {
    const cRenderTarget mirror = MakeTarget(
        {.name = "Mirror", .width = 4, .height = 4, .colors = {{eFormat::RGBA8}}, .depth = {eFormat::Depth16}});
    cMaterial material = MakeMaterial();
    for (const cTexture* attached : {&mirror.Color(), &mirror.Depth()}) {
        REQUIRE(material.SetTexture("baseColorMap", *attached));
        CheckCannotDraw(eResult::InvalidState, {attached->Name(), "'baseColorMap'", "draws into it"}, material,
                        &mirror);
    }
    CheckCannotDraw(eResult::InvalidArgument, {"stencil", "'Mirror'"},
                    MakeEffect(Shaders::Unlit, {.stencil = {{eCompare::Equal}}}), &mirror);
    const cRenderTarget integers = MakeTarget(eFormat::RGBA8Uint);
    CheckCannotDraw(eResult::InvalidArgument, {"RGBA8Uint", "float"}, MakeEffect(), &integers);
    CheckCannotDraw(eResult::InvalidArgument, {"RGBA8Uint", "blend"},
                    MakeEffect(Shaders::SampleUint, cRenderState::Transparent()), &integers);

    Graphics::BeginPass({.target = &mirror});
    sImage image;
    CheckFailure(mirror.Color().Read(image), eResult::InvalidState, {"Mirror", "has ended"});
    Graphics::EndPass();
}

TEST_CASE_METHOD(cMisuseTest, "A bad dispatch or indirect draw is left out, and named", "[bad input]") {
    const cBuffer sparks = MakeBuffer({.name = "Sparks", .size = 16});
    cMaterial scale = MakeMaterial(Shaders::Scale);
    REQUIRE(scale.SetBuffer("Input", sparks));
    CheckLeftOut(eResult::InvalidState, {"'Scale'", "'Output'"}, [&] { Graphics::Dispatch(scale, 1); });
    REQUIRE(scale.SetBuffer("Output", sparks));
    CheckLeftOut(eResult::InvalidArgument, {"'Sparks'", "'Output'", "'Input'"}, [&] { Graphics::Dispatch(scale, 1); });
    CheckLeftOut(eResult::LimitExceeded, {"1x65536x1", "65535"}, [&] { Graphics::Dispatch(scale, 1, 65536); });
    CheckLeftOut(eResult::InvalidArgument, {"'Unlit'", "compute"}, [] { Graphics::Dispatch(MakeMaterial(), 1); });
    CheckLeftOut(eResult::InvalidArgument, {"'Sparks'", "offset 8"},
                 [&] { Graphics::DispatchIndirect(scale, sparks, 8); });
    CheckLeftOut(eResult::InvalidArgument, {"'Sparks'", "offset 12"}, [&] { quad.DrawIndirect(sparks, 12); });
}

TEST_CASE_METHOD(cMisuseTest, "Values that are not finite or out of range are left out, and named", "[bad input]") {
    for (int element = 0; element < 16; ++element) {
        glm::mat4 transform(1);
        transform[element / 4][element % 4] = element % 3 == 0 ? anyColor.x : notANumber;
        CheckLeftOut(eResult::InvalidArgument, {"transform", element % 3 == 0 ? "inf" : "nan"},
                     [&] { quad.Draw(transform); });
    }
    CheckLeftOut(eResult::InvalidArgument, {"(0, 0, 0, 1)"}, [&] { quad.Draw(cCamera().Projection(1)); });
    CheckLeftOut(eResult::InvalidArgument, {"SubmitCamera"},
                 [] { Graphics::SubmitCamera(cCamera().SetPerspective(1, 2, 2)); });
    CheckLeftOut(eResult::InvalidArgument, {"SubmitClear", "nan"},
                 [] { Graphics::SubmitClear(glm::vec4(notANumber)); });
    CheckLeftOut(eResult::InvalidArgument, {"SubmitTime", "nan"}, [] { Graphics::SubmitTime(notANumber); });
    CheckLeftOut(eResult::InvalidArgument, {"SubmitClear", "1.5"}, [] { Graphics::SubmitClear(red, 1.5f); });
    CheckLeftOut(eResult::InvalidArgument, {"SetViewport", "16385x1"}, [] {
        Graphics::SetViewport(sRectangle{0, 0, 16385, 1});
    });
    CheckLeftOut(eResult::InvalidArgument, {"SetScissor", "-1x1"}, [] {
        Graphics::SetScissor(sRectangle{0, 0, -1, 1});
    });
}

TEST_CASE_METHOD(cMisuseTest, "Passes that do not pair up are reported", "[bad input]") {
    CheckLeftOut(eResult::InvalidState, {"EndPass", "no pass"}, Graphics::EndPass);
    CheckLeftOut(eResult::InvalidState, {"without EndPass"}, [] { Graphics::BeginPass({}); });
    CheckLeftOut(eResult::InvalidState, {"no EndPass"}, [] {
        Graphics::BeginPass({});
        Graphics::BeginPass({});
        Graphics::EndPass();
    });
    const cRenderTarget absent;
    CheckCannotDraw(eResult::InvalidState, {"render target", "not initialised"}, MakeEffect(), &absent);
}

} // namespace dihedral::tests
