#include "Scenes.h"
#include "cGltfBuilder.h"
#include "cScratchFolder.h"

#include <Dihedral/Engine/Scenes/SceneFiles.h>
#include <Dihedral/Engine/Scenes/SceneOperations.h>
#include <Dihedral/Shaders/MovingPbr.h>
#include <Dihedral/Shaders/ScenePbr.h>

#include <glm/gtc/quaternion.hpp>

namespace dihedral::tests {
namespace {

// Starts in the dark, without tone mapping, and leaves the frame's settings as it found them.
class cSceneTest : public cGraphicsTest {
public:
    cSceneTest() {
        KeepCompiled(Shaders::ScenePbr);
        Light({});
        Graphics::SubmitConstants(Shaders::PbrDisplay{.mapsTones = 0});
    }
    ~cSceneTest() {
        Graphics::SubmitConstants(Shaders::PbrDisplay{});
        cEnvironment::Withdraw();
        cSunShadows::Withdraw();
    }

    static void Light(glm::vec3 sun, glm::vec3 toSun = {0, 0, 1}, glm::vec3 ambient = glm::vec3(0)) {
        Graphics::SubmitConstants(
            Shaders::LitLighting{.sunDirection = -toSun, .sunColor = sun, .skyColor = ambient, .groundColor = ambient});
    }
    static cModel MakeModel(const sSceneData& scene) {
        cModel model;
        REQUIRE(model.InitializeScene(scene));
        return model;
    }
    sImage Radiance(const sSceneData& scene) const {
        return DrawInto(floats, [&] { MakeModel(scene).Draw(); });
    }

    cRenderTarget floats = MakeTarget(eFormat::RGBA32Float);
};

// By default it fills the picture, and faces +Z.
sSceneData SceneOf(const sPbrMaterial& material, std::vector<sSceneImage> images = {},
                   const sMeshData& mesh = GeometryFactory::GenerateFullscreenQuad()) {
    sPrimitiveData primitive{.indices = mesh.indices};
    for (const sVertex& vertex : mesh.vertices)
        primitive.vertices.push_back(PackVertex(vertex));
    return {{.nodes = {{.primitives{0, 1}}}}, {primitive}, {material}, std::move(images)};
}

// One row of linear pixels.
sSceneImage RowImage(const std::vector<std::uint8_t>& channels) {
    const auto bytes = std::as_bytes(std::span(channels));
    return {.wantsMips = false,
            .pixels{{static_cast<std::uint32_t>(bytes.size() / 4), 1, eFormat::RGBA8}, {bytes.begin(), bytes.end()}}};
}

// Appendix B of the glTF specification, for a viewer at +Z and a light that gives the irradiance pi.
glm::vec4 BySpecification(glm::dvec3 base, double metallic, double roughness, glm::dvec3 normal, glm::dvec3 toLight) {
    const double pi = glm::pi<double>(), alpha2 = std::pow(roughness, 4);
    const glm::dvec3 light = glm::normalize(toLight), half = glm::normalize(light + glm::dvec3(0, 0, 1));
    const double distribution = alpha2 / (pi * std::pow(std::pow(glm::dot(normal, half), 2) * (alpha2 - 1) + 1, 2));
    const auto visibility = [&](double cosine) {
        return 1 / (cosine + std::sqrt(alpha2 + (1 - alpha2) * cosine * cosine));
    };
    const glm::dvec3 f0 = glm::mix(glm::dvec3(0.04), base, metallic),
                     fresnel = f0 + (1.0 - f0) * std::pow(1 - half.z, 5);
    const glm::dvec3 brdf = (1.0 - fresnel) * base * (1 - metallic) / pi +
                            fresnel * distribution * visibility(glm::dot(normal, light)) * visibility(normal.z);
    return {brdf * pi * glm::dot(normal, light), 1};
}

sSceneData LegScene() {
    sSceneData scene;
    REQUIRE(ParseScene(GltfLeg(), "leg.glb", scene));
    scene.materials[0] = {.metallic = 0, .isDoubleSided = true};
    return scene;
}

} // namespace

TEST_CASE_METHOD(cSceneTest, "A scene's material reflects lights as glTF's formulas say", "[scenes]") {
    const glm::vec3 base(0.8f, 0.4f, 0.1f);
    for (const glm::vec3 toSun : {glm::vec3(0, 0, 1), glm::vec3(1, 2, 3), glm::vec3(-5, 0, 1)}) {
        Light(glm::vec3(1), toSun);
        for (const auto& [metallic, roughness] : {std::pair(0.0f, 1.0f), {0.0f, 0.4f}, {1.0f, 0.6f}, {0.5f, 0.8f}}) {
            CAPTURE(toSun.x, metallic, roughness);
            CheckPicture(Radiance(SceneOf({.baseColor{base, 0.3f}, .metallic = metallic, .roughness = roughness})),
                         Plain(BySpecification(base, metallic, roughness, {0, 0, 1}, toSun)), 1e-3f);
        }
    }

    sSceneData scene = SceneOf({.baseColor{base, 1}, .metallic = 0});
    scene.rig.nodes.push_back({.rest{.translation{0, 0, 2}}});
    scene.rig.lights = {{.node = 1, .intensity = glm::vec3(3 * blenderWhiteLux)}};
    cRig rig;
    cPose pose;
    REQUIRE(rig.Initialize(scene.rig));
    REQUIRE(pose.Initialize(rig));
    Shaders::LitLighting lighting{.sunColor{}, .skyColor{}, .groundColor{}};
    CHECK(AddSceneLights(pose, glm::mat4(1), lighting) == 0);
    Graphics::SubmitConstants(lighting);
    const auto underLamp = [&](int x, int y) {
        const glm::vec3 toLamp(-CentreOf(x, y), 2);
        return glm::vec4(glm::vec3(BySpecification(base, 0, 1, {0, 0, 1}, toLamp)) * 3.0f / glm::dot(toLamp, toLamp),
                         1);
    };
    CheckPicture(Radiance(scene), underLamp, 1e-3f);
}

TEST_CASE_METHOD(cSceneTest, "Each of a material's five maps has its own channels, place and sampler", "[scenes]") {
    sSceneData scene = SceneOf(
        {.emissive{0, 0, 0.5f},
         .baseColorMap{.image = 0, .uvSet = 1, .isNearest = true},
         .surfaceMap{.image = 1},
         .normalMap{.image = 2},
         .emissiveMap{.image = 0, .transform{2, 0, 0, 1, 0, 0}, .wrapU = eMapWrap::Mirror, .isNearest = true}},
        {RowImage({255, 0, 0, 255, 0, 255, 255, 255}), RowImage({0, 153, 51, 255}), RowImage({153, 204, 255, 255})});
    for (sSceneVertex& vertex : scene.primitives[0].vertices)
        vertex.uvs[1].x = vertex.uvs[0].y;
    Light(glm::vec3(1), {1, 2, 3});
    const auto expected = [](int x, int y) {
        const glm::vec3 base = y < side / 2 ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 1);
        return BySpecification(base, 0.2, 0.6, {0.2, 0.6, std::sqrt(0.6)}, {1, 2, 3}) +
               glm::vec4(0, 0, x >= side / 4 && x < 3 * side / 4 ? 0.5f : 0, 0);
    };
    CheckPicture(Radiance(scene), expected, 2e-3f);

    Light({}, {0, 0, 1}, glm::vec3(1));
    CheckPicture(
        Radiance(SceneOf({.occlusionStrength = 0.5f, .occlusionMap{.image = 0}}, {RowImage({51, 255, 255, 255})})),
        Plain({0.6f, 0.6f, 0.6f, 1}), 1e-3f);
}

TEST_CASE_METHOD(cSceneTest, "A white ball of any material vanishes in a white furnace", "[scenes]") {
    sImage panorama;
    cEnvironment furnace;
    REQUIRE(PaintPanorama(
        20, [](glm::vec3) { return glm::vec3(2); }, panorama));
    REQUIRE(furnace.Initialize(panorama, 64));
    furnace.Submit(0.5f);
    Graphics::SubmitCamera(cCamera().LookAt({0, 0, 3}, {0, 0, 0}).SetOrthographic(1.4f, 1, 5));
    for (const float metallic : {0.0f, 0.5f, 1.0f}) {
        for (const float roughness : {0.0f, 0.3f, 1.0f}) {
            CAPTURE(metallic, roughness);
            // Half a metal is a mix of two reflectances and not a material, so it is only held to gain nothing.
            const sImage ball = Radiance(
                SceneOf({.metallic = metallic, .roughness = roughness}, {}, GeometryFactory::GenerateSphere()));
            CheckPicture(ball, Plain(metallic == 0.5f ? glm::vec4(0.8f, 0.8f, 0.8f, 1) : white),
                         metallic == 0.5f ? 0.201f : 2e-3f);
        }
    }
}

TEST_CASE_METHOD(cSceneTest, "A mirror shows the environment, and a matt surface its mean", "[scenes]") {
    // Under the light 1 + d, a matt surface gathers 1 + 2/3 of its normal.
    sImage panorama, filtered;
    REQUIRE(PaintPanorama(
        64, [](glm::vec3 direction) { return direction + 1.0f; }, panorama));
    REQUIRE(PrefilterPanorama(panorama, 64, filtered));
    REQUIRE(filtered.shape.mips == 3);
    cEnvironment environment;
    REQUIRE(environment.Initialize(panorama, 64));
    environment.Submit();
    CheckPicture(Radiance(SceneOf({.roughness = 0})), Plain({1, 1, 2, 1}), 0.02f);
    CheckPicture(Radiance(SceneOf({.metallic = 0})), Plain({1, 1, 5 / 3.0f, 1}), 0.03f);
    // A quarter turn about Y brings the light of -X round to +Z.
    environment.Submit(1, glm::half_pi<float>());
    CheckPicture(Radiance(SceneOf({.roughness = 0})), Plain({0, 1, 1, 1}), 0.02f);
    CheckPicture(DrawInto(floats, [&] { environment.DrawBackground(); }), Plain({2, 1, 1, 1}), 0.02f);
}

TEST_CASE_METHOD(cSceneTest, "Neutral tone mapping keeps middle tones, and compresses the rest", "[scenes]") {
    Graphics::SubmitConstants(Shaders::PbrDisplay{.exposure = 2});
    CheckPicture(Radiance(SceneOf({.emissive{0.27f, 0.12f, 0.07f}})), Plain({0.5f, 0.2f, 0.1f, 1}), 1e-4f);
    // A peak of 2 becomes 1 - 0.24^2 / 1.48, and 1 - 1 / (0.15 (2 - that) + 1) of the way to white.
    CheckPicture(Radiance(SceneOf({.emissive{1, 0, 0}})), Plain({0.96108f, 0.12958f, 0.12958f, 1}), 1e-4f);
}

TEST_CASE_METHOD(cSceneTest, "A scene's alpha is ignored, cut or blended, and its backs show if it is double-sided",
                 "[scenes]") {
    Graphics::SubmitClear(blue);
    const auto show = [](eAlphaMode mode, bool isDoubleSided = false, const glm::mat4& transform = glm::mat4(1)) {
        MakeModel(SceneOf({.alphaMode = mode,
                           .alphaCutoff = 0.3f,
                           .isDoubleSided = isDoubleSided,
                           .isUnlit = true,
                           .baseColorMap{.image = 0, .isNearest = true}},
                          {RowImage({255, 0, 0, 51, 255, 0, 0, 102})}))
            .Draw(transform);
        return ShowFrame();
    };
    CheckPicture(show(eAlphaMode::Opaque), Plain(red));
    CheckPicture(show(eAlphaMode::Mask), Rectangles(blue, {{rightHalf, red}}));
    CheckPicture(show(eAlphaMode::Blend), Rectangles({0.2f, 0, 0.8f, 1}, {{rightHalf, {0.4f, 0, 0.6f, 1}}}),
                 2 * oneStep);
    const glm::mat4 turned = glm::scale(glm::mat4(1), {-1, 1, -1});
    CheckPicture(show(eAlphaMode::Mask, false, turned), Plain(blue));
    CheckPicture(show(eAlphaMode::Mask, true, turned), Rectangles(blue, {{leftHalf, red}}));
}

TEST_CASE_METHOD(cSceneTest, "The GPU skins and morphs as the processor does, and culls by the pose", "[scenes]") {
    KeepCompiled(Shaders::MovingPbr);
    sSceneData scene = LegScene();
    scene.materials[0].isUnlit = true;
    const cModel leg = MakeModel(scene);
    cPose pose;
    sModelData flat;
    REQUIRE(leg.Pose("Bend", 1.3f, pose));
    REQUIRE(pose.SetLocal(leg.Rig().FindNode("Hip"), {.translation{100, 0, 0}}));
    REQUIRE(FlattenScene(scene, pose, flat));
    Graphics::SubmitCamera(cCamera().LookAt({104, 4, 7}, {101, 1, 0}).SetOrthographic(4, 1, 20));
    BindState({.cull = eCull::None});
    MakeMesh(flat.mesh).Draw();
    const sImage expected = ShowFrame();
    REQUIRE(!IsPicture(expected, Plain(black)));
    leg.Draw(glm::mat4(1), pose);
    leg.Draw();
    // The draw has taken the pose as it was.
    REQUIRE(pose.SetHidden(leg.Rig().FindNode("Leg"), true));
    leg.Draw(glm::translate(glm::mat4(1), {1, 0, 0}), pose);
    CheckSamePicture(ShowFrame(), expected);
    CHECK(Graphics::Statistics().objects == 1);
    CHECK(Graphics::Statistics().culledObjects == 1);

    leg.Draw(glm::mat4(1), cPose());
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"cModel::Draw", "pose"});

    // Each is a pixel's worth of leg, which only its own pose brings to its own pixel.
    Graphics::SubmitCamera(glm::mat4(1), glm::mat4(1));
    const auto drawCalls = [&](int count) {
        for (int i = 0; i < count; ++i) {
            REQUIRE(pose.Initialize(leg.Rig()));
            REQUIRE(pose.SetLocal(
                0, {.translation{CentreOf(i % side, i / side % side) - 0.02f, 0.5f}, .scale = glm::vec3(0.025f)}));
            leg.Draw(glm::mat4(1), pose);
        }
        CheckPicture(ShowFrame(), [&](int x, int y) { return y * side + x < count ? white : black; });
        return Graphics::Statistics().drawCalls;
    };
    CHECK(drawCalls(10) == 1);
    CHECK(drawCalls(1000) == 1);
}

TEST_CASE_METHOD(cSceneTest, "Cascades hold the shadows of posed cut-outs, near and far", "[scenes]") {
    // A quad of two halves, clear and solid, that a joint lifts out of the camera's way.
    sSceneData scene = SceneOf({.alphaMode = eAlphaMode::Mask, .baseColorMap{.image = 0, .isNearest = true}},
                               {RowImage({0, 0, 0, 0, 0, 0, 0, 255})});
    scene.primitives[0].jointCount = 1;
    scene.primitives[0].motions.assign(4, {.weights{0xFFFF}});
    scene.rig.nodes[0].skin = 0;
    scene.rig.skins = {{{0}, {{}}}};
    const cModel caster = MakeModel(scene), ground = MakeModel(SceneOf({.metallic = 0}));
    cPose pose;
    cSunShadows shadows;
    REQUIRE(pose.Initialize(caster.Rig()));
    REQUIRE(pose.SetLocal(0, {.translation{5, 0, 5}, .scale{0.5f, 2, 1}}));
    REQUIRE(shadows.Initialize({.distance = 40, .cascades = 3, .size = 1024}));
    const glm::vec3 toSun(1, 0, 1);
    Light(glm::vec3(1), toSun);
    for (const float distance : {2.0f, 10.0f, 35.0f}) {
        CAPTURE(distance);
        const cCamera camera = cCamera().LookAt({0, 0, distance}, {0, 0, 0}).SetOrthographic(2, 0.1f, 50);
        shadows.Draw(camera, 1, -toSun, [&] {
            caster.DrawShadow(glm::mat4(1), pose);
            ground.DrawShadow();
        });
        ground.Draw();
        const auto expected = [&](int x, int) {
            return x == 9 || x == 10 ? black
                   : x > 5 && x < 13 ? anyColor
                                     : BySpecification({1, 1, 1}, 0, 1, {0, 0, 1}, toSun);
        };
        CheckPicture(ShowFrame(), expected);
    }
}

TEST_CASE_METHOD(cSceneTest, "Files share an equal image, and one that fails leaves the model as it was", "[scenes]") {
    const cScratchFolder folder;
    REQUIRE(WritePng(folder.Path("paint.png"), {{64, 64}, std::vector(64 * 64 * 4, std::byte{255})}));
    const auto file = [&](const char* name, std::string_view image) {
        return folder.Write(
            name,
            GltfTriangle()
                .AddView(folder.Read("paint.png"))
                .Glb(Concat(
                    R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],"images":[{)",
                    image,
                    R"(}],"textures":[{"source":0}],"materials":[{"emissiveFactor":[0,1,0],"emissiveTexture":{"index":0}}])")));
    };
    cModel first, second;
    REQUIRE(first.Load(file("a.glb", R"("uri":"paint.png")")));
    const std::uint64_t textureBytes = Graphics::Memory().textures;
    REQUIRE(second.Load(file("b.glb", R"("bufferView":1)")));
    CHECK(Graphics::Memory().textures == textureBytes);
    first.CleanUp();
    CheckFailure(second.Load(file("c.glb", R"("bufferView":7)")), eResult::InvalidFile,
                 {"c.glb", "images[0].bufferView"});
    second.Draw(glm::translate(glm::scale(glm::mat4(1), glm::vec3(2)), {-0.5f, -0.5f, 0}));
    CheckPicture(ShowFrame(), Plain(green));
}

} // namespace dihedral::tests
