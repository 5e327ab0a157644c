#include "Scenes.h"

#include <catch2/generators/catch_generators.hpp>

#include <cmath>

namespace dihedral::tests {
namespace {

constexpr glm::vec3 unlitColor{0};

// Looks down -Z at the square from -1 to 1, so the full-screen quad fills the picture.
class cLitTest : public cQuadTest {
public:
    cLitTest() {
        Graphics::SubmitCamera(cCamera().LookAt({0, 0, 5}, {0, 0, 0}).SetOrthographic(2, 1, 9));
        REQUIRE(material.SetConstants(Shaders::LitMaterial{.specular = unlitColor}));
        material.Bind();
    }

    void Check(const Painter& expected, const glm::mat4& transform = glm::mat4(1)) {
        Graphics::SubmitConstants(lighting);
        CheckPicture(DrawInto(target, [&] { quad.Draw(transform); }), expected);
    }

    cMaterial material = MakeMaterial(KeepCompiled(Shaders::Lit));
    cRenderTarget target = MakeTarget(eFormat::RGBA16Float, eFormat::Depth16);
    Shaders::LitLighting lighting{
        .sunDirection = {0, 0, -1}, .sunColor = glm::vec3(1), .skyColor = unlitColor, .groundColor = unlitColor};
};

glm::vec4 Grey(float value) {
    return {value, value, value, 1};
}

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "Unlit multiplies the vertex, object, material and texture colours", "[standard]") {
    sMeshData tinted = GeometryFactory::GenerateFullscreenQuad();
    for (sVertex& vertex : tinted.vertices)
        vertex.color = {0.5f, 1, 1, 0.5f};
    cMaterial material = MakeMaterial();
    REQUIRE(material.SetConstants(Shaders::UnlitMaterial{{1, 1, 0.75f, 0.8f}}));
    REQUIRE(material.SetTexture("baseColorMap", MakeSolid({0.8f, 0.4f, 0.8f, 1})));
    material.Bind();
    CheckPicture(DrawInto(MakeTarget(),
                          [&] {
                              MakeMesh(tinted).Draw(glm::mat4(1), {1, 0.5f, 1, 0.5f});
                          }),
                 Plain({0.4f, 0.2f, 0.6f, 0.2f}));
}

TEST_CASE_METHOD(cLitTest, "Lit adds the sun, ambient light, a highlight and emission", "[standard]") {
    // The sun is 60 degrees from the normal, so the half vector is 30.
    lighting.sunDirection = {-std::sqrt(3.f), 0, -1};
    Check(Plain(Grey(0.5f)));
    lighting.skyColor = {0.4f, 0, 0};
    lighting.groundColor = {0, 0.2f, 0};
    REQUIRE(material.SetConstants(Shaders::LitMaterial{
        .baseColor = {0.5f, 1, 0, 0.75f}, .specular = {0, 0, 1}, .shininess = 4, .emissive = {0.1f, 0, 0}}));
    Check(Plain({0.5f * (0.5f + 0.2f) + 0.1f, 0.5f + 0.1f, 0.5f * 0.75f * 0.75f, 0.75f}));
    lighting.sunDirection = {0, 0, 1};
    Check(Plain({0.5f * 0.2f + 0.1f, 0.1f, 0, 0.75f}));
}

TEST_CASE_METHOD(cLitTest, "A mirrored or unevenly scaled object shows its outside, correctly lit", "[standard]") {
    // In the mesh, the plane z = -x.
    sMeshData slope = GeometryFactory::GenerateFullscreenQuad();
    for (sVertex& vertex : slope.vertices) {
        vertex.position.z = -vertex.position.x;
        vertex.normal = glm::normalize(glm::vec3(1, 0, 1));
    }
    quad = MakeMesh(slope);
    lighting.sunDirection = {-0.6f, 0, -0.8f};
    const auto check = [&](const glm::vec3& scale, const glm::vec3& normal) {
        CAPTURE(scale.x, scale.y, scale.z);
        Check(Plain(Grey(glm::dot(glm::normalize(normal), {0.6f, 0, 0.8f}))), glm::scale(glm::mat4(1), scale));
    };
    check({1, 1, 1}, {1, 0, 1});
    check({-1, 1, 1}, {-1, 0, 1});
    check({1, -1, 1}, {1, 0, 1});
    check({4, 1, 1}, {1, 0, 4});
    check({-4, 2, 1}, {-1, 0, 4});
    check({-1, -1, 0.5f}, {-1, 0, 2});
}

TEST_CASE_METHOD(cLitTest, "Lit tiles its texture, cuts it out and lights the back", "[standard]") {
    REQUIRE(material.SetTexture("baseColorMap", MakeQuarters(), {.filter = eFilter::Nearest}));
    REQUIRE(
        material.SetConstants(Shaders::LitMaterial{.specular = unlitColor, .uvScale = {2, 1}, .uvOffset = {0, 0.5f}}));
    Check([](int x, int y) { return Quarters()(2 * x % side, (y + side / 2) % side); });

    for (const float cutoff : {0.4f, 0.6f}) {
        REQUIRE(material.SetTexture("baseColorMap", MakeSolid({1, 1, 1, 0.5f})));
        REQUIRE(material.SetConstants(Shaders::LitMaterial{.specular = unlitColor, .alphaCutoff = cutoff}));
        Check(Plain(cutoff < 0.5f ? glm::vec4(1, 1, 1, 0.5f) : nothing));
    }

    MakeEffect(Shaders::Lit, {.cull = eCull::None}).Bind();
    lighting.sunColor = glm::vec3(0.5f);
    Check(Plain(Grey(0.5f + 0.5f * 0.2f)), glm::scale(glm::mat4(1), {-1, 1, -1}));
}

TEST_CASE_METHOD(cLitTest, "A normal map's red tilts along u and its green along v, on a mirror too", "[standard]") {
    REQUIRE(material.SetTexture("normalMap", MakeSolid(glm::vec4(0.36f, 0.48f, 0.8f, 1) * 0.5f + 0.5f)));
    for (const glm::vec3 scale : {glm::vec3(1), glm::vec3(-1, 1, 1), glm::vec3(1, -1, 1)}) {
        const glm::vec3 toSun = glm::vec3(2, 3, 6) / 7.f;
        lighting.sunDirection = -toSun;
        Check(Plain(Grey(glm::dot(glm::vec3(0.36f, 0.48f, 0.8f) * scale, toSun))), glm::scale(glm::mat4(1), scale));
    }
}

TEST_CASE_METHOD(cLitTest, "Point and spot lights fade with distance, range and angle", "[standard]") {
    lighting.sunColor = unlitColor;
    lighting.lightCount = 16;
    lighting.lights[0] = {.position = {0.5f, 0.25f, 1}, .color = {1, 0, 0}};
    lighting.lights[1] = {.position = {-0.5f, 0, 1}, .range = 1.5f, .color = {0, 1, 0}};
    lighting.lights[15] = {
        .position = {0, -0.5f, 1}, .color = {0, 0, 1}, .innerAngle = 0.3f, .direction = {0, 0, -2}, .outerAngle = 0.6f};
    Check([&](int x, int y) {
        // Each light is one unit up, so the cosine at the surface and at the spot's axis is 1 / distance.
        const auto distanceTo = [&](std::size_t light) {
            return glm::distance({CentreOf(x, y), 0}, lighting.lights[light].position);
        };
        const glm::vec3 distances(distanceTo(0), distanceTo(1), distanceTo(15));
        const float withinRange = std::max(1 - std::pow(distances.y / 1.5f, 4.f), 0.f);
        const float withinCone = glm::smoothstep(std::cos(0.6f), std::cos(0.3f), 1 / distances.z);
        return glm::vec4(glm::vec3(1, withinRange * withinRange, withinCone) / (distances * distances * distances), 1);
    });
}

TEST_CASE_METHOD(cLitTest, "A shadow map puts the shadow where the sun casts it", "[standard]") {
    const cCamera sun = cCamera().LookAt({-3, 0, 3}, {0, 0, 0}).SetOrthographic(4, 1, 8);
    const cRenderTarget shadows = MakeTarget({.width = 512, .height = 512, .depth = {eFormat::Depth16}});
    Graphics::BeginPass({.target = &shadows});
    Graphics::SubmitCamera(sun);
    MakeEffect(Shaders::Depth).Bind();
    quad.Draw();
    Fill({0, 2, 6, 4}, white, 0.5f);
    Graphics::EndPass();

    Graphics::SubmitCamera(cCamera().LookAt({0, 0, 5}, {0, 0, 0}).SetOrthographic(2, 1, 9));
    REQUIRE(material.SetTexture("shadowMap", shadows.Depth(), {.wrap = eWrap::Clamp}));
    material.Bind();
    lighting.sunDirection = sun.Forward();
    lighting.shadowMatrix = sun.Projection(1) * sun.View();
    Check(Rectangles(Grey(std::sqrt(0.5f)), {{{4, 2, 6, 4}, black}}));
}

TEST_CASE_METHOD(cLitTest, "Glass stops some light, and reflects more at a slant", "[standard]") {
    lighting = {.sunColor = unlitColor, .skyColor = glm::vec3(0.5f), .groundColor = glm::vec3(0.5f)};
    Graphics::SubmitConstants(lighting);
    cMaterial glass = MakeMaterial(Shaders::Glass, cRenderState::Transparent(sBlend::Premultiplied()));
    REQUIRE(glass.SetConstants(Shaders::GlassMaterial{.baseColor = {1, 0, 0, 0.25f}}));
    glass.Bind();
    for (const float cosine : {1.f, 0.2f}) {
        Graphics::BeginPass({.target = &target, .clearColor = blue});
        quad.Draw(glm::scale(glm::rotate(glm::mat4(1), std::acos(cosine), {0, 1, 0}), {1 / cosine, 1, 1}) *
                  Covering({4, 0, 8, side}));
        Graphics::EndPass();
        const float reflected = 0.04f + 0.96f * std::pow(1 - cosine, 5.f);
        const glm::vec3 color = 0.5f * reflected + (1 - reflected) * glm::vec3(0.25f * 0.5f, 0, 0.75f);
        CheckPicture(ReadTexture(target.Color()), Rectangles(blue, {{{4, 0, 8, side}, {color, 1}}}));
    }
}

TEST_CASE_METHOD(cQuadTest, "The skybox shows what the camera faces, behind everything", "[standard]") {
    const bool isReversed = GENERATE(false, true);
    const std::array faces{red, green, blue, yellow, black, white};
    cRenderState background = cRenderState::Background();
    background.depthTest = isReversed ? eCompare::GreaterEqual : eCompare::LessEqual;
    cMaterial sky = MakeMaterial(Shaders::Skybox, background);
    REQUIRE(sky.SetTexture("skyMap", MakeTexture({"", 1, 1, eFormat::RGBA32Float, eTextureType::Cube, 1, 1, faces}),
                           {.filter = eFilter::Nearest}));
    REQUIRE(sky.SetConstants(Shaders::SkyboxMaterial{glm::vec3(0.5f)}));

    Graphics::SubmitClear(black, isReversed ? 0 : 1);
    BindState({.depthTest = eCompare::Always});
    Fill({7, 7, 2, 2}, blue, isReversed ? 0.001f : 0.999f);
    // From anywhere, towards +X, twice as wide as one face: +Z is then to the right.
    Graphics::SubmitCamera(
        cCamera().LookAt({50, 9, 0}, {51, 9, 0}).SetPerspective(2 * std::atan(2.f), 1, 9).SetReversedDepth(isReversed));
    sky.Bind();
    quad.Draw();
    CheckPicture(ShowFrame(), [&](int x, int y) {
        const glm::vec2 slope = CentreOf(x, y) * 2.f;
        const float across = std::abs(slope.x), up = std::abs(slope.y);
        const std::size_t face = std::max(across, up) < 1 ? 0
                                 : up > across            ? (slope.y > 0 ? 2 : 3)
                                 : slope.x > 0            ? 4
                                                          : 5;
        return std::max(across, up) < 0.25f ? blue : across == up && up > 1 ? anyColor : faces[face] * Grey(0.5f);
    });
}

TEST_CASE_METHOD(cQuadTest, "Tone mapping adds bloom, applies the exposure and follows its curve", "[standard]") {
    const std::array scene{Grey(0), Grey(0.09f), Grey(0.5f), Grey(std::numeric_limits<float>::max())};
    cMaterial toneMap = MakeMaterial(Shaders::ToneMap, cRenderState::Overlay());
    REQUIRE(toneMap.SetTexture("sceneMap",
                               MakeTexture({.width = 2, .height = 2, .format = eFormat::RGBA32Float, .pixels = scene}),
                               {.filter = eFilter::Nearest}));
    REQUIRE(toneMap.SetTexture("bloomMap", MakeSolid({2, 0, 0, 1})));
    REQUIRE(toneMap.SetConstants(Shaders::ToneMapMaterial{.exposure = 2, .bloomStrength = 0.25f}));
    toneMap.Bind();
    // x (2.51 x + 0.03) / (x (2.43 x + 0.59) + 0.14) at 0, 0.18, 1, 1.18 and 2.
    const std::array<glm::vec4, 4> mapped{
        {{0.8038f, 0, 0, 1}, {0.8366f, 0.2669f, 0.2669f, 1}, {0.9149f, 0.8038f, 0.8038f, 1}, white}};
    CheckPicture(DrawInto(MakeTarget(), [&] { quad.Draw(); }), [&](int x, int y) { return mapped[x / 8 + y / 8 * 2]; });
}

} // namespace dihedral::tests
