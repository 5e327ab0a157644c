#include "Scenes.h"

#include <glm/common.hpp>

namespace dihedral::tests {
namespace {

constexpr glm::vec4 blendSource{0.9f, 0.3f, 0.1f, 0.7f}, blendTarget{0.2f, 0.4f, 0.8f, 0.6f};
constexpr glm::vec4 blendConstant{0.5f, 0.8f, 0.3f, 0.2f};

// The factors come in pairs: a value, then one minus it.
glm::vec4 ValueOf(eBlendFactor factor) {
    const auto index = static_cast<std::size_t>(factor);
    const glm::vec4 value = std::array{nothing,
                                       blendSource,
                                       glm::vec4(blendSource.a),
                                       blendTarget,
                                       glm::vec4(blendTarget.a),
                                       blendConstant}[index / 2];
    return index % 2 == 0 ? value : 1.f - value;
}

glm::vec4 Blended(const sBlendEquation& equation) {
    const glm::vec4 source = blendSource * ValueOf(equation.source);
    const glm::vec4 target = blendTarget * ValueOf(equation.target);
    const std::array results{source + target, source - target, target - source, glm::min(blendSource, blendTarget),
                             glm::max(blendSource, blendTarget)};
    return glm::clamp(results[static_cast<std::size_t>(equation.operation)], 0.f, 1.f);
}

} // namespace

TEST_CASE_METHOD(cQuadTest, "Blending follows every preset, factor and operation, and the colour mask", "[state]") {
    std::vector<std::pair<cRenderState, glm::vec4>> cases{
        {{.blend = sBlend::Alpha()}, {0.69f, 0.33f, 0.31f, 0.88f}},
        {{.blend = sBlend::Premultiplied()}, {0.96f, 0.42f, 0.34f, 0.88f}},
        {{.blend = sBlend::Additive()}, {0.83f, 0.61f, 0.87f, 0.6f}},
        {{.blend = sBlend::Multiply()}, {0.18f, 0.12f, 0.08f, 0.6f}},
        {{.colorMask = ColorMask::red | ColorMask::alpha}, {0.9f, 0.4f, 0.8f, 0.7f}},
        {{.colorMask = ColorMask::green | ColorMask::alpha}, {0.2f, 0.3f, 0.8f, 0.7f}},
        {{.colorMask = ColorMask::blue}, {0.2f, 0.4f, 0.1f, 0.6f}}};
    // Each factor takes each of the four places once, with an operation that does not ignore it.
    const auto equation = [](int factor, int operation) {
        return sBlendEquation{static_cast<eBlendFactor>(factor % 12), static_cast<eBlendFactor>((factor + 5) % 12),
                              static_cast<eBlendOperation>(operation)};
    };
    for (int i = 0; i < 14; ++i) {
        const sBlend blend{equation(i, i < 12 ? i % 3 : i - 9), equation(i + 7, i < 12 ? i / 4 : 16 - i),
                           blendConstant};
        cases.push_back({{.blend = blend}, {glm::vec3(Blended(blend.color)), Blended(blend.alpha).a}});
    }

    const cRenderTarget target = MakeTarget();
    Graphics::BeginPass({.target = &target, .clearColor = blendTarget});
    std::vector<std::pair<sRectangle, glm::vec4>> expected;
    for (const auto& [state, result] : cases) {
        const int index = static_cast<int>(expected.size());
        expected.push_back({{index % side, index / side, 1, 1}, result});
        BindState(state);
        Fill(expected.back().first, blendSource);
    }
    Graphics::EndPass();
    // The source, the factors and the result may each be rounded to 8 bits.
    CheckPicture(ReadTexture(target.Color()), Rectangles(blendTarget, expected), 2 * oneStep);
}

TEST_CASE_METHOD(cQuadTest, "Every depth test passes what it should, and writes only if asked", "[state]") {
    const cRenderTarget target = MakeTarget(eFormat::RGBA8, eFormat::Depth32Float);
    const auto depthAt = [](int x) { return std::array{0.25f, 0.5f, 0.75f}[x % 3]; };
    Graphics::BeginPass({.target = &target, .clearDepth = 0.5f});
    for (int y = 0; y < side; ++y) {
        BindState({.depthTest = static_cast<eCompare>(y % 8), .depthWrite = y < 8});
        for (int x = 0; x < side; ++x)
            Fill({x, y, 1, 1}, green, depthAt(x));
    }
    Graphics::EndPass();
    const auto passes = [&](int x, int y) { return Passes(static_cast<eCompare>(y % 8), depthAt(x), 0.5f); };
    CheckPicture(ReadTexture(target.Color()), [&](int x, int y) { return passes(x, y) ? green : nothing; });
    CheckPicture(ReadTexture(target.Depth()),
                 [&](int x, int y) { return glm::vec4(passes(x, y) && y < 8 ? depthAt(x) : 0.5f); });
}

TEST_CASE_METHOD(cQuadTest, "Depth bias counts in the format's steps, and in the slope per pixel", "[state]") {
    const auto depthWith = [&](eFormat format, const cRenderState& state, float slope) {
        const cRenderTarget target = MakeTarget(eFormat::RGBA8, format);
        glm::mat4 tilted = Covering(everywhere, 0.75f);
        tilted[0].z = slope * side / 2;
        BindState(state);
        DrawInto(target, [&] { quad.Draw(tilted); });
        BindTexture(target.Depth());
        return DrawInto(MakeTarget(eFormat::R32Float), [&] { quad.Draw(); }).Pixel(4, 4).x;
    };
    for (const auto& [format, step] : {std::pair{eFormat::Depth16, 0x1p-16f},
                                       {eFormat::Depth24Stencil8, 0x1p-24f},
                                       {eFormat::Depth32Float, 0x1p-24f}}) {
        for (const std::int32_t bias : {-1000, 1000}) {
            CAPTURE(Describe(format).name, bias);
            // OpenGL leaves the step to the driver, within a factor of two.
            const float steps = (depthWith(format, {.depthBias = bias}, 0) - 0.75f) / step / static_cast<float>(bias);
            CHECK(steps > 0.99f);
            CHECK(steps < 2.01f);
        }
    }
    const float shift =
        depthWith(eFormat::Depth32Float, {.slopeDepthBias = 2}, 0.01f) - depthWith(eFormat::Depth32Float, {}, 0.01f);
    CHECK(std::abs(shift - 0.02f) < 1e-4f);
}

TEST_CASE_METHOD(cQuadTest, "Every stencil operation gives its value, on a pass and on either failure", "[state]") {
    const cRenderTarget target = MakeTarget(eFormat::RGBA8, eFormat::Depth32FloatStencil8);
    for (const std::uint8_t stored : std::array<std::uint8_t, 3>{0, 0x35, 255}) {
        CAPTURE(stored);
        Graphics::BeginPass({.target = &target, .clearStencil = stored});
        for (int x = 0; x < 8; ++x) {
            const auto operation = static_cast<eStencilOperation>(x);
            const std::array<cRenderState, 4> rows{
                {{.stencil = {.front = {.onPass = operation}}},
                 {.stencil = {.front = {.test = eCompare::Never, .onFail = operation}}},
                 {.depthTest = eCompare::Never, .stencil = {.front = {.onDepthFail = operation}}},
                 {.stencil = {.front = {.onPass = operation}, .writeMask = 0x0F}}}};
            for (int y = 0; y < 4; ++y) {
                cRenderState state = rows[y];
                state.stencil.reference = 0x5A;
                BindState(state);
                Fill({x, y, 1, 1}, white);
            }
        }
        Graphics::EndPass();
        const std::array<int, 8> results{
            stored, 0, 0x5A, std::min(stored + 1, 255), std::max(stored - 1, 0), ~stored, stored + 1, stored - 1};
        CheckPicture(ReadTexture(target.Depth()), [&](int x, int y) {
            const int written = x >= 8 || y >= 4 ? 0 : y == 3 ? 0x0F : 0xFF;
            return glm::vec4(anyColor.x, (results[x % 8] & written) | (stored & ~written), 0, 0);
        });
    }
}

TEST_CASE_METHOD(cQuadTest, "The stencil test compares the masked reference, for each face apart", "[state]") {
    Graphics::BeginPass({.clearStencil = 0xF2});
    for (int x = 0; x < 8; ++x) {
        for (std::uint8_t y = 1; y <= 3; ++y) {
            BindState({.stencil = {.front = {static_cast<eCompare>(x)}, .reference = y, .readMask = 0x0F}});
            Fill({x, y, 1, 1}, green);
        }
    }
    Graphics::EndPass();
    CheckPicture(ShowFrame(), [](int x, int y) {
        return x < 8 && y >= 1 && y <= 3 && Passes(static_cast<eCompare>(x), static_cast<float>(y), 2) ? green : black;
    });

    BindState({.stencil = {.front = {eCompare::Always}, .back = {eCompare::Never}}, .cull = eCull::None});
    Fill({0, 0, 4, 4}, green);
    quad.Draw(glm::scale(Covering({4, 0, 4, 4}), {1, -1, 1}), green);
    MakeMesh(ReversedQuad()).Draw(Covering(bottomHalf), red);
    CheckPicture(ShowFrame(), Rectangles(black, {{{0, 0, 8, 4}, green}}));
}

TEST_CASE_METHOD(cQuadTest, "Wireframe draws the edges of the faces that are not culled", "[state]") {
    BindState({.wireframe = true});
    // The corners are the centres of pixels 2 and 13.
    const glm::mat4 square = Covering({5, 5, 22, 22}, 0, 2 * side);
    quad.Draw(square);
    MakeMesh(ReversedQuad()).Draw(glm::scale(square, glm::vec3(0.5f)));
    CheckPicture(ShowFrame(), [](int x, int y) {
        const bool isOnColumn = x == 2 || x == 13, isOnRow = y == 2 || y == 13;
        if (std::min(x, y) < 2 || std::max(x, y) > 13)
            return black;
        if ((isOnColumn && isOnRow) || std::abs(x + y - 15) == 1)
            return anyColor;
        return isOnColumn || isOnRow || x + y == 15 ? white : black;
    });
}

TEST_CASE_METHOD(cQuadTest, "Alpha to coverage covers that share of the samples, and nothing changes with one",
                 "[state]") {
    BindState({.alphaToCoverage = true});
    const auto draw = [&] {
        Fill({0, 0, 4, side}, {1, 1, 1, 0});
        Fill({4, 0, 4, side}, white);
        Fill(rightHalf, {1, 1, 1, 0.5f});
    };
    CheckPicture(DrawInto(MakeTarget(eFormat::R8), draw), Plain(white));
    const sImage sampled = DrawInto(MakeTarget(eFormat::R8, eFormat::None, 4), draw);
    CheckPicture(sampled, Rectangles(nothing, {{{4, 0, 4, side}, white}, {rightHalf, anyColor}}));
    // The pattern may be dithered, so only the mean is known.
    float mean = 0;
    for (std::uint32_t pixel = 0; pixel < 64; ++pixel)
        mean += sampled.Pixel(8 + pixel % 8, pixel / 8).r / 64;
    CHECK(std::abs(mean - 0.5f) <= 0.125f);
}

} // namespace dihedral::tests
