#include "Harness.h"
#include "QuadFiles.h"

namespace dihedral::tests {
namespace {

// Only white light from everywhere, so that the picture shows the materials' own colours.
void LightEvenly() {
    Graphics::SubmitConstants(
        Shaders::LitLighting{.sunColor = glm::vec3(0), .skyColor = glm::vec3(1), .groundColor = glm::vec3(1)});
}

sImage DrawLoaded(const cScratchFolder& folder, std::string_view material) {
    folder.Write("quad.mtl", Concat("newmtl surface\n", material));
    cModel model;
    REQUIRE(model.Load(folder.Write("quad.obj", QuadObj(1, "mtllib quad.mtl\nusemtl surface\n"))));
    model.Draw();
    return ShowFrame();
}

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "A model shows its texture upright and where its options put it") {
    const cScratchFolder folder;
    WritePicture(folder.Path("four colours.png"), 2 * side,
                 [](int x, int y) { return y < side ? (x < side ? red : green) : (x < side ? blue : yellow); });
    LightEvenly();
    const auto inner = [](const Painter& painter) {
        return [=](int x, int y) {
            return x % 8 == 0 || x % 8 == 7 || y % 8 == 0 || y % 8 == 7 ? anyColor : painter(x, y);
        };
    };
    CheckPicture(DrawLoaded(folder, "Kd 1 1 1\nmap_Kd four colours.png"),
                 inner([](int x, int y) { return y < 8 ? (x < 8 ? red : green) : (x < 8 ? blue : yellow); }));
    CheckPicture(DrawLoaded(folder, "Kd 1 1 1\nmap_Kd -s 0.5 0.5 -o 0.5 0 four colours.png"), inner(Plain(yellow)));
    CheckPicture(DrawLoaded(folder, "Kd 0 0 0\nKe 0 1 0\nmap_Ke four colours.png"),
                 inner([](int x, int) { return x < 8 ? black : green; }));
}

TEST_CASE_METHOD(cGraphicsTest, "A model blends by its opacity, and is cut out by its opacity map") {
    const cScratchFolder folder;
    WritePicture(folder.Path("mask.png"), side, [](int x, int) { return x < 4 ? white : black; });
    LightEvenly();
    Graphics::SubmitClear(blue);
    CheckPicture(DrawLoaded(folder, "Kd 1 0 0\nd 0.25"), Plain({0.25f, 0, 0.75f, 1}));
    CheckPicture(DrawLoaded(folder, "Kd 0 1 0\nmap_d mask.png"), Rectangles(blue, {{{0, 0, 4, side}, green}}));
}

TEST_CASE_METHOD(cGraphicsTest, "A bump map of heights and a normal map both tilt a model's normals") {
    const cScratchFolder folder;
    // Both describe a surface that rises towards +X, so it faces away from a sun on that side.
    WritePicture(folder.Path("heights.png"), side,
                 [](int x, int) { return DecodeSrgb(glm::vec4(glm::vec3(static_cast<float>(x % 4) / 3), 1)); });
    WritePicture(folder.Path("normals.png"), side, Plain(DecodeSrgb({0.2f, 0.5f, 0.9f, 1})));
    const auto brightness = [&](std::string_view map, float towardsX) {
        Graphics::SubmitConstants(Shaders::LitLighting{.sunDirection = {-towardsX, 0, -1},
                                                       .sunColor = glm::vec3(1),
                                                       .skyColor = glm::vec3(0),
                                                       .groundColor = glm::vec3(0)});
        return DecodeSrgb(DrawLoaded(folder, Concat("Kd 1 1 1\nbump ", map)).Pixel(9, 8)).r;
    };
    for (const std::string_view map : {"-bm 14 heights.png", "normals.png"}) {
        // The normal is (-0.6, 0, 0.8).
        CHECK(std::abs(brightness(map, -0.75f) - 1) < 0.02f);
        CHECK(std::abs(brightness(map, 0.75f) - 0.28f) < 0.04f);
    }
}

TEST_CASE_METHOD(cGraphicsTest, "A model draws solid parts first, and survives a texture that cannot be read") {
    const cScratchFolder folder;
    folder.Write("broken.png", "not a picture");
    folder.Write("two.mtl", "newmtl glass\nKd 1 0 0\nd 0.5\nnewmtl wall\nKd 0 1 0\nmap_Kd broken.png\n");
    const auto path = folder.Write(
        "two.obj", "mtllib two.mtl\nv -1 -1 0.1\nv 3 -1 0.1\nv -1 3 0.1\nv -1 -1 0.5\nv 3 -1 0.5\nv -1 3 0.5\n"
                   "usemtl glass\nf 1 2 3\nusemtl wall\nf 4 5 6\n");
    LightEvenly();
    cModel model;
    REQUIRE(model.Load(path));
    log.Expect({"broken.png", "without this map"});
    CheckFailure(model.Load(folder.Path("absent.obj")), eResult::FileNotFound, {"absent.obj"});
    model.Draw();
    CheckPicture(ShowFrame(), Plain({0.5f, 0.5f, 0, 1}));
    model.Draw(glm::mat4(1), white, eModelParts::Solid);
    CheckPicture(ShowFrame(), Plain(green));
}

TEST_CASE_METHOD(cGraphicsTest, "A model's material can be replaced, and used for another mesh") {
    const cScratchFolder folder;
    WritePicture(folder.Path("yellow.png"), side, Plain(yellow));
    sMaterialData paint{.diffuseMap{.path = folder.Path("yellow.png")}};
    cModel model;
    CheckFailure(model.SetMaterial(0, paint), eResult::InvalidState, {"model"});
    REQUIRE(model.Initialize({.mesh = GeometryFactory::GenerateFullscreenQuad()}, "sheet"));
    REQUIRE(model.SetMaterial(0, paint));
    LightEvenly();
    Graphics::SubmitClear(blue);
    model.Draw();
    CheckPicture(ShowFrame(), Plain(yellow));

    std::filesystem::remove(paint.diffuseMap.path);
    paint.diffuse = {1, 0, 1};
    paint.opacity = 0.25f;
    REQUIRE(model.SetMaterial(0, paint));
    CheckFailure(model.SetMaterial(1, {}), eResult::InvalidArgument, {"sheet", "submesh 1"});
    model.DrawSubmesh(1);
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"sheet", "submesh 1"});
    model.Draw(glm::mat4(1), white, eModelParts::Solid);
    const cMesh halfAsWide = MakeMesh(GeometryFactory::GenerateBox({0, 0, 0}, {1, 1, 1}));
    model.DrawSubmesh(0, glm::mat4(1), white, &halfAsWide);
    CheckPicture(ShowFrame(), Rectangles(blue, {{{4, 4, 8, 8}, {0.25f, 0, 0.75f, 1}}}));

    REQUIRE(model.SetMaterial(0, {}, {.cull = eCull::Front}));
    model.Draw();
    CheckPicture(ShowFrame(), Plain(blue));
}

TEST_CASE_METHOD(cGraphicsTest, "A model's parts share equal materials, and are culled one by one") {
    // A box for each pixel, and seven times as many out of sight.
    const std::array colors{red, green, blue, yellow};
    constexpr int shown = side * side;
    sModelData level;
    for (int part = 0; part < 8 * shown; ++part) {
        const glm::vec3 center = Covering({part % side + part / shown * 4 * side, part % shown / side, 1, 1}, 0.5f)[3];
        const sMeshData box = GeometryFactory::GenerateBox(center, glm::vec3(2.0f / side));
        level.mesh.submeshes.push_back(
            {static_cast<std::uint32_t>(level.mesh.indices.size()), static_cast<std::uint32_t>(box.indices.size())});
        for (const std::uint32_t index : box.indices)
            level.mesh.indices.push_back(static_cast<std::uint32_t>(level.mesh.vertices.size()) + index);
        level.mesh.vertices.insert(level.mesh.vertices.end(), box.vertices.begin(), box.vertices.end());
        level.materials.push_back({.diffuse = colors[part % 4]});
    }
    cModel model;
    REQUIRE(model.Initialize(level, "level"));
    LightEvenly();
    model.Draw();
    CheckPicture(ShowFrame(), [&](int x, int) { return colors[x % 4]; });
    CHECK(Graphics::Statistics().objects == shown);
    CHECK(Graphics::Statistics().batches <= 4);
    CHECK(Graphics::Statistics().breaks.effect == 0);
    model.DrawShadow();
    REQUIRE(Graphics::RenderFrame());
    CHECK(Graphics::Statistics().objects == shown);
    CHECK(Graphics::Statistics().batches == 1);

    // The parts that shared its material keep theirs.
    REQUIRE(model.SetMaterial(0, {}));
    model.Draw();
    CheckPicture(ShowFrame(), [&](int x, int y) { return x + y == 0 ? white : colors[x % 4]; });
}

TEST_CASE_METHOD(cGraphicsTest, "A transparent model without culling shows its near side over its far side") {
    sModelData sheets{.mesh = GeometryFactory::GenerateFullscreenQuad(), .materials{{.opacity = 0.5f}}};
    for (int i = 0; i < 4; ++i) {
        sheets.mesh.vertices[i].color = red;
        sheets.mesh.vertices.push_back({.position = sheets.mesh.vertices[i].position, .color = green});
    }
    for (int i = 5; i >= 0; --i)
        sheets.mesh.indices.push_back(sheets.mesh.indices[i] + 4);
    sheets.mesh.submeshes = {{0, 12}};
    cModel model;
    REQUIRE(model.Initialize(sheets, "sheets", {.cull = eCull::None}));
    LightEvenly();
    model.Draw();
    CheckPicture(ShowFrame(), Plain({0.5f, 0.25f, 0, 1}));
}

} // namespace dihedral::tests
