#include "Drivers.h"
#include "Scenes.h"

#include <Shaders/Paint.h>
#include <Shaders/Scale.h>
#include <Shaders/Skinned.h>
#include <Shaders/Sum.h>

#include <numeric>

namespace dihedral::tests {
namespace {

using FourWords = std::array<std::uint32_t, 4>;

cMaterial MakeScaler(const cBuffer& input, const cBuffer& output, const Shaders::ScaleMaterial& constants = {}) {
    cMaterial material = MakeMaterial(Shaders::Scale);
    REQUIRE(material.SetBuffer("Input", input));
    REQUIRE(material.SetBuffer("Output", output));
    REQUIRE(material.SetConstants(constants));
    return material;
}

// Three bones, each of which puts the quad on one square of a diagonal.
cMaterial MakeDiagonalPlacer() {
    cMaterial material = MakeMaterial(Shaders::Skinned);
    const std::array bones{Covering({0, 0, 4, 4}), Covering({4, 4, 4, 4}), Covering({8, 8, 4, 4})};
    REQUIRE(material.SetBuffer("Skeleton", MakeBuffer({.contents = bones})));
    return material;
}

void AwaitReadback(const cReadback& readback) {
    const cClock clock;
    while (!readback.IsReady() && clock.Seconds() < patience)
        REQUIRE(Graphics::RenderFrame());
    REQUIRE(readback.IsReady());
}

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "A buffer holds its contents, then zeros, and is updated in parts", "[compute]") {
    cBuffer buffer = MakeBuffer({.size = 16, .contents = std::array{1u, 2u}});
    CHECK(buffer.Size() == 16);
    CHECK(ReadWords<4>(buffer) == FourWords{1, 2, 0, 0});
    REQUIRE(buffer.Update(std::array{7u, 8u}, 4));
    CHECK(ReadWords<3>(buffer, 4) == std::array{7u, 8u, 0u});
}

TEST_CASE_METHOD(cGraphicsTest, "A dispatch runs every group, directly or from a buffer", "[compute]") {
    std::array<std::uint32_t, 32> values{};
    std::iota(values.begin(), values.end(), 100u);
    const cBuffer input = MakeBuffer({.contents = values});
    const cBuffer arguments = MakeBuffer({.contents = std::array{9u, 2u, 1u, 2u}});
    const auto check = [&](std::uint32_t groupsRun, const std::function<void(const cMaterial&)>& dispatch) {
        const cBuffer output = MakeBuffer({.size = sizeof values});
        dispatch(MakeScaler(input, output, {.factor = 3, .step = 1000}));
        std::array<std::uint32_t, 32> expected{};
        for (std::uint32_t i = 0; i < 32; ++i)
            expected[i] = (groupsRun >> i / 4 & 1) * (values[i] * 3 + i * 1000);
        CHECK(ReadWords<32>(output) == expected);
    };
    check(0b11111111, [](const cMaterial& material) { Graphics::Dispatch(material, 2, 2, 2); });
    check(0b00000101, [](const cMaterial& material) { Graphics::Dispatch(material, 1, 2); });
    check(0b00000000, [](const cMaterial& material) { Graphics::Dispatch(material, 0); });
    check(0b00110011, [&](const cMaterial& material) { Graphics::DispatchIndirect(material, arguments, 4); });
}

TEST_CASE_METHOD(cGraphicsTest, "Each dispatch sees what the one before wrote", "[compute]") {
    const cBuffer ping = MakeBuffer({.contents = FourWords{1, 2, 3, 4}});
    const cBuffer pong = MakeBuffer({.size = 16});
    const std::array steps{MakeScaler(ping, pong, {.factor = 2}), MakeScaler(pong, ping, {.factor = 5})};
    for (std::size_t step = 0; step < 6; ++step)
        Graphics::Dispatch(steps[step % 2], 1);
    REQUIRE(Graphics::RenderFrame());
    CHECK(Graphics::Statistics().dispatches == 6);
    CHECK(ReadWords<4>(ping) == FourWords{1000, 2000, 3000, 4000});
}

TEST_CASE_METHOD(cGraphicsTest, "Invocations share memory and add atomically", "[compute]") {
    cEffect effect;
    const cResult compiled = effect.Initialize({.shader = Shaders::Sum});
    if (compiled.Code() == eResult::ShaderError && TestedApi() == eApi::Direct3D11)
        SkipOn(eDriver::WineCompiler, "Wine's HLSL compiler has no barriers or atomics");
    REQUIRE(compiled);
    const cBuffer total = MakeBuffer({.size = 4});
    Graphics::SubmitBuffer("Output", total);
    Graphics::Dispatch(MakeMaterial(Shaders::Sum), 10);
    Graphics::SubmitBuffer("Output", cBuffer());
    CHECK(ReadWords<1>(total)[0] == 79 * 80 / 2);
}

TEST_CASE_METHOD(cQuadTest, "A dispatch reads what was drawn, and writes images that are then drawn", "[compute]") {
    const auto image = [](eFormat format, eTextureType type = eTextureType::Texture2D, std::uint32_t depth = 1) {
        return MakeTexture(
            {.width = side, .height = side, .format = format, .type = type, .depth = depth, .storage = true});
    };
    const cTexture picture = image(eFormat::RGBA8);
    const cTexture layers = image(eFormat::RGBA16Float, eTextureType::Array, 2);
    const cTexture slices = image(eFormat::RGBA32Float, eTextureType::Texture3D, 2);
    const cTexture visits =
        MakeTexture({.width = 2 * side, .height = 2 * side, .format = eFormat::R32Uint, .mips = 2, .storage = true});
    const cRenderTarget source = MakeTarget();
    cMaterial paint = MakeMaterial(Shaders::Paint);
    REQUIRE(paint.SetTexture("source", source.Color()));
    REQUIRE(paint.SetImage("picture", picture));
    REQUIRE(paint.SetImage("layers", layers));
    REQUIRE(paint.SetImage("slices", slices));
    REQUIRE(paint.SetImage("visits", visits, 1));

    // The second dispatch overwrites the picture while the first draw of it is still waiting.
    for (const auto& [color, area] : {std::pair{red, leftHalf}, {yellow, rightHalf}}) {
        Graphics::BeginPass({.target = &source, .clearColor = green});
        BindState({});
        Fill(topHalf, color);
        Graphics::EndPass();
        Graphics::Dispatch(paint, side / 4, side / 4);
        BindTexture(picture);
        Fill(area, white);
    }
    CheckPicture(ShowFrame(), Rectangles(green, {{topHalf, blue}, {{8, 0, 8, 8}, {0, 1, 1, 1}}}));
    CheckPicture(ReadTexture(layers, 0, 0), Plain(nothing));
    CheckPicture(ReadTexture(layers, 0, 1), [](int x, int y) { return glm::vec4(x, y, 1, 2); });
    CheckPicture(SliceOf(ReadTexture(slices), 0), Plain(nothing));
    CheckPicture(SliceOf(ReadTexture(slices), 1), [](int x, int y) { return glm::vec4(x, y, 3, 4); });
    CheckPicture(ReadTexture(visits, 0), Plain(nothing));
    CheckPicture(ReadTexture(visits, 1), Plain(glm::vec4(2)));
}

TEST_CASE_METHOD(cQuadTest, "A draw takes its counts from what a dispatch wrote", "[compute]") {
    const cMesh before = MakeSkinnedQuad(2, 2);
    const cMesh mesh = MakeSkinnedQuad(0, 0);
    const cBuffer arguments = MakeBuffer({.size = 16});
    MakeDiagonalPlacer().Bind();
    mesh.DrawIndirect(arguments, 8, {.color = blue});
    Graphics::Dispatch(MakeScaler(MakeBuffer({.contents = FourWords{3, 3, 6, 2}}), arguments), 1);
    before.Draw(glm::translate(glm::mat4(1), {0.5f, 0, 0}), yellow);
    mesh.DrawIndirect(arguments, 8, {.color = red});
    // The second triangle is the top left one.
    mesh.DrawIndirect(arguments, 0,
                      {.transform = glm::translate(glm::mat4(1), {0, -0.5f, 0}), .color = green, .submesh = 1});
    CheckPicture(ShowFrame(), [](int x, int y) {
        const int diagonal = x % 4 + y % 4;
        if (y / 4 == x / 4 + 1)
            return diagonal == 3 ? anyColor : diagonal < 3 ? green : black;
        return Rectangles(black, {{{0, 0, 4, 4}, red}, {{4, 4, 4, 4}, red}, {{12, 8, 4, 4}, yellow}})(x, y);
    });
}

TEST_CASE_METHOD(cGraphicsTest, "Instances share their draw's data, and each has its own index", "[compute]") {
    const cMesh mesh = MakeSkinnedQuad(0, 0);
    MakeDiagonalPlacer().Bind();
    mesh.Draw({.color = blue, .instances = 0});
    mesh.Draw({.transform = glm::translate(glm::mat4(1), {0.5f, 0, 0}), .color = red, .instances = 2});
    mesh.Draw({.color = green, .instances = 3});
    CheckPicture(ShowFrame(), [](int x, int y) {
        return x / 4 == y / 4 && y < 12 ? green : x / 4 == y / 4 + 1 && y < 8 ? red : black;
    });
}

TEST_CASE_METHOD(cQuadTest, "A readback holds what came before its request, and becomes ready by itself",
                 "[readback]") {
    const cRenderTarget target = MakeTarget();
    cBuffer buffer = MakeBuffer({.contents = FourWords{1, 2, 3, 4}});
    cReadback ofTexture, ofBuffer, ofFrame;
    CHECK_FALSE(ofTexture.IsReady());
    for (const glm::vec4& color : {red, green}) {
        Fill(topHalf, {glm::vec3(color), 0.25f});
        DrawInto(target, [&] { Fill(leftHalf, color); });
        REQUIRE(buffer.Update(std::array{color.g == 1 ? 30u : 20u}, 8));
        REQUIRE(ofFrame.RequestFrame());
        REQUIRE(ofTexture.Request(target.Color()));
        REQUIRE(ofBuffer.Request(buffer, 4));

        DrawInto(target, [&] { Fill(everywhere, blue); });
        REQUIRE(buffer.Update(FourWords{}, 0));
        sImage image;
        AwaitReadback(ofTexture);
        REQUIRE(ofTexture.Read(image));
        CheckPicture(image, Rectangles(nothing, {{leftHalf, color}}));
        AwaitReadback(ofFrame);
        REQUIRE(ofFrame.Read(image));
        CheckPicture(image, Rectangles(black, {{topHalf, color}}));
        std::array<std::uint32_t, 3> words{};
        AwaitReadback(ofBuffer);
        REQUIRE(ofBuffer.Read(std::as_writable_bytes(std::span(words))));
        CHECK(words == (color.g == 1 ? std::array{0u, 30u, 0u} : std::array{2u, 20u, 4u}));
    }
}

} // namespace dihedral::tests
