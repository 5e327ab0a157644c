#include "Scenes.h"

#include <Shaders/ListTint.h>

#include <catch2/generators/catch_generators.hpp>

#include <map>
#include <random>

namespace dihedral::tests {
namespace {

glm::mat4 AtPixel(int pixel, bool isMirrored = false) {
    return glm::scale(Covering({pixel % side, pixel / side, 1, 1}), {isMirrored ? -1 : 1, 1, 1});
}

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "A retained list follows random adds, moves and removals") {
    struct sExpected {
        eRetainedObject object;
        glm::vec4 color;
    };
    const cEffect plain = MakeEffect();
    const cEffect tinted = MakeEffect(Shaders::ListTint);
    const std::array meshes{MakeMesh(), MakeMesh()};
    const std::array colors{red, green, blue, yellow};
    cRetainedList list;
    REQUIRE(list.Initialize());
    std::map<int, sExpected> pixels;
    std::mt19937 random(7);
    const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };

    for (int frame = 0; frame < 12; ++frame) {
        // A few changes patch the clusters, and many have them made afresh.
        const bool mayRebuild = frame % 3 == 0;
        for (int step = 0; step < (mayRebuild ? 300 : 40); ++step) {
            const int pixel = below(side * side);
            const int other = below(side * side);
            if (!pixels.contains(pixel) && mayRebuild) {
                sExpected& added = pixels[pixel] = {eRetainedObject::None, colors[below(4)]};
                const Shaders::ListTintObject constants{.tint = added.color};
                if (below(4) == 0)
                    REQUIRE(list.Add(tinted, meshes[0], {.transform = AtPixel(pixel), .constants = constants},
                                     &added.object));
                else
                    REQUIRE(list.Add(plain, meshes[below(8) / 7], {.transform = AtPixel(pixel), .color = added.color},
                                     &added.object));
            } else if (pixels.contains(pixel) && !pixels.contains(other)) {
                REQUIRE(list.Move(pixels[pixel].object, AtPixel(other, frame == 9 && below(2) == 0)));
                pixels[other] = pixels.extract(pixel).mapped();
            } else if (pixels.contains(pixel) && below(2) == 0) {
                REQUIRE(list.Remove(pixels.extract(pixel).mapped().object));
            }
        }
        CHECK(list.Size() == pixels.size());
        list.Draw();
        CheckPicture(ShowFrame(),
                     [&](int x, int y) { return pixels.contains(y * side + x) ? pixels[y * side + x].color : black; });
    }
}

TEST_CASE_METHOD(cGraphicsTest, "A retained list uploads nothing for its objects, and serves several passes") {
    cMaterial material = MakeMaterial();
    cRetainedList list;
    REQUIRE(list.Initialize());
    for (int pixel = 0; pixel < side * side; ++pixel)
        REQUIRE(list.Add(material, MakeMesh(), {.transform = AtPixel(pixel)}));
    list.Draw();
    CheckPicture(ShowFrame(), Plain(white));

    cMaterial replacement = MakeMaterial();
    REQUIRE(replacement.SetConstants(Shaders::UnlitMaterial{.baseColor = blue}));
    REQUIRE(material.SetConstants(Shaders::UnlitMaterial{.baseColor = red}));
    CheckPicture(DrawInto(MakeTarget(), [&] { list.Draw(replacement); }), Plain(blue));
    list.Draw();
    CheckPicture(ShowFrame(), Plain(red));
    CHECK(Graphics::Statistics().objects == side * side);
    CHECK(Graphics::Statistics().batches == 1);
    CHECK(Graphics::Statistics().uploadedBytes <= 1024); // the view's and the material's constants
}

TEST_CASE_METHOD(cGraphicsTest, "A retained list refuses what it cannot keep") {
    const cMesh quad = MakeMesh();
    const cEffect effect = MakeEffect();
    cRetainedList list;
    REQUIRE(list.Initialize("scenery"));
    CheckFailure(list.Add(MakeEffect(Shaders::Unlit, cRenderState::Transparent()), quad, {}), eResult::InvalidArgument,
                 {"scenery", "order"});
    const sStencilFace counts{.onPass = eStencilOperation::Increment};
    const sStencilFace claims{.test = eCompare::NotEqual, .onPass = eStencilOperation::Replace};
    for (const cRenderState& state :
         {cRenderState{.depthWrite = false}, cRenderState::Overlay(), cRenderState{.blend = sBlend::Additive()},
          cRenderState{.stencil = {counts}}, cRenderState{.stencil = {claims}}})
        CheckFailure(list.Add(MakeEffect(Shaders::Unlit, state), quad, {}), eResult::InvalidArgument, {"order"});
    CheckFailure(list.Add(effect, quad, {.instances = 2}), eResult::InvalidArgument, {"not 2"});
    eRetainedObject removed{};
    REQUIRE(list.Add(effect, quad, {}, &removed));
    REQUIRE(list.Remove(removed));
    REQUIRE(list.Add(effect, quad, {}));
    CheckFailure(list.Move(removed, glm::mat4(1)), eResult::InvalidArgument, {"was removed"});
    list.Draw(MakeEffect(Shaders::ListTint));
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"ListTint", "Object block"});
}

TEST_CASE_METHOD(cQuadTest, "A retained list draws each render state after those whose depth and stencil it tests") {
    // They are made and added in the opposite order.
    const cEffect glow = MakeEffect(Shaders::Unlit, cRenderState::Transparent(sBlend::Additive()));
    const cEffect onTag = MakeEffect(
        Shaders::Unlit, {.depthTest = eCompare::Equal, .stencil = {.front = {eCompare::Equal}, .reference = 1}});
    const cEffect shade = MakeEffect(Shaders::Unlit, {.depthTest = eCompare::Equal, .depthWrite = false});
    const cEffect tag =
        MakeEffect(Shaders::Unlit, {.stencil = {.front = {.onPass = eStencilOperation::Replace}, .reference = 1}});
    const cEffect solid = MakeEffect(Shaders::Unlit, {.depthTest = eCompare::LessEqual});
    cRetainedList list;
    REQUIRE(list.Initialize());
    for (int i = 0; i < 2; ++i)
        REQUIRE(list.Add(glow, quad, {Covering({0, 0, side, 2}, 0.125f), {0, 0, 0.25f, 1}}));
    REQUIRE(list.Add(onTag, quad, {Covering(everywhere, 0.5f), green}));
    REQUIRE(list.Add(shade, quad, {Covering(everywhere, 0.5f), red}));
    REQUIRE(list.Add(tag, quad, {Covering(topHalf, 0.25f), yellow}));
    REQUIRE(list.Add(tag, quad, {Covering(leftHalf, 0.5f), white}));
    REQUIRE(list.Add(solid, quad, {Covering(rightHalf, 0.5f), white}));
    list.Draw();
    CheckPicture(ShowFrame(),
                 Rectangles(red, {{leftHalf, green}, {topHalf, yellow}, {{0, 0, side, 2}, {1, 1, 0.5f, 1}}}));
}

TEST_CASE_METHOD(cGraphicsTest, "Through random changes, a retained list gives the picture of plain draws",
                 "[random]") {
    const unsigned seed = GENERATE(1u, 2u, 3u);
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    const auto someColor = [&] { return glm::vec4(glm::vec3{below(8) + 1, below(8) + 1, below(8) + 1} / 8.f, 1); };
    const cRenderState state{.depthTest = seed == 3 ? eCompare::LessEqual : eCompare::Less};
    const cEffect unlit = MakeEffect(Shaders::Unlit, state);
    std::vector<cMaterial> materials(24);
    for (cMaterial& material : materials) {
        REQUIRE(material.Initialize(unlit));
        REQUIRE(material.SetTexture("baseColorMap", MakeSolid(someColor())));
    }
    materials.push_back(MakeMaterial(Shaders::ListTint, state));
    const std::array meshes{MakeMesh(), MakeMesh(),
                            MakeMesh(GeometryFactory::GenerateBox({0, 0, -0.0625f}, {2, 2, 0.125f}))};

    struct sObject {
        eRetainedObject handle;
        std::size_t material;
        std::size_t mesh;
        sDraw draw;
    };
    std::vector<sObject> objects;
    // Flat meshes share two planes, where the order of Add settles their ties. Each box has a depth of its own.
    int boxes = 0;
    const auto placeFor = [&](std::size_t mesh) {
        const int step = mesh == 2 ? 2 * (++boxes * 1597 % 4093) + 1 : 2048 * (1 + below(2));
        const sRectangle area{below(4 * side), below(2 * side), 1 + below(3), 1 + below(3)};
        return glm::scale(Covering(area, 0.25f + static_cast<float>(step) / 16384), {below(8) == 0 ? -1 : 1, 1, 1});
    };
    cRetainedList list;
    REQUIRE(list.Initialize());
    for (int frame = 0; frame < 16; ++frame) {
        CAPTURE(frame);
        for (int change = frame % 8 == 0 ? 900 : 30; change > 0; --change) {
            cResult result;
            if (const int action = below(5); action < 3 || objects.empty()) {
                const std::size_t material = below(2) == 0 ? below(materials.size()) : 12 * below(3);
                const std::size_t mesh = below(3);
                objects.push_back({{}, material, mesh, {placeFor(mesh), someColor()}});
                result = list.Add(materials[material], meshes[mesh], objects.back().draw, &objects.back().handle);
            } else if (const auto object = objects.begin() + below(objects.size()); action == 3) {
                result = list.Move(object->handle, object->draw.transform = placeFor(object->mesh));
            } else {
                result = list.Remove(object->handle);
                objects.erase(object);
            }
            if (!result)
                FAIL(result.Message());
        }
        REQUIRE(materials[below(24)].SetConstants(Shaders::UnlitMaterial{someColor()}));
        Graphics::SubmitCamera(glm::translate(glm::mat4(1), glm::vec3{-below(7), below(3), 0}), glm::mat4(1));
        Graphics::BeginPass({.order = eDrawOrder::Submission});
        for (const sObject& object : objects) {
            materials[object.material].Bind();
            meshes[object.mesh].Draw(object.draw);
        }
        Graphics::EndPass();
        const sImage plain = ShowFrame();
        CHECK(!IsPicture(plain, Plain(black)));
        list.Draw();
        CheckSamePicture(ShowFrame(), plain);
    }
}

TEST_CASE_METHOD(cGraphicsTest, "Culling never changes the picture") {
    constexpr int count = 1500;
    const cEffect culled = MakeEffect();
    const cEffect unculled = MakeEffect(Shaders::ListTint);
    const cMesh box = MakeMesh(GeometryFactory::GenerateBox({3, 0, -1}, {0.3f, 1, 2}));
    std::mt19937 random(11);
    const auto within = [&](float reach) { return reach * (static_cast<float>(random() % 20001) / 10000 - 1); };

    // Sheared, mirrored and stretched, all around the camera.
    std::vector<sDraw> draws(count);
    cRetainedList retained;
    REQUIRE(retained.Initialize());
    cDrawList list;
    list.Bind(culled);
    for (sDraw& draw : draws) {
        for (int cell = 0; cell < 12; ++cell)
            draw.transform[cell / 3][cell % 3] = within(cell < 9 ? 1.5f : 60);
        draw.color = {within(0.5f) + 0.5f, within(0.5f) + 0.5f, 1, 1};
        REQUIRE(retained.Add(culled, box, draw));
        list.Draw(box, draw);
    }
    const auto drawEach = [&](const cEffect& effect) {
        effect.Bind();
        for (const sDraw& draw : draws)
            box.Draw(draw.transform, draw.color);
    };

    REQUIRE(window.SetSize(96, 48));
    const cCamera perspective = cCamera().LookAt({1, 2, 3}, {9, 4, -7}).SetPerspective(0.7f, 0.5f, 50);
    for (const cCamera& camera : {perspective, cCamera(perspective).SetOrthographic(20, -10, 30),
                                  cCamera::ForCubeFace({0, 0, 0}, eCubeFace::NegativeY)}) {
        Graphics::SubmitCamera(camera);
        drawEach(unculled);
        const sImage whole = ShowFrame();
        CHECK(Graphics::Statistics().objects == count);
        CHECK(std::count(whole.bytes.begin(), whole.bytes.end(), std::byte{0}) < 96 * 48 * 3 - 300);
        const std::array<std::function<void()>, 3> ways{[&] { drawEach(culled); }, [&] { Graphics::Submit(list); },
                                                        [&] { retained.Draw(); }};
        for (const auto& draw : ways) {
            draw();
            CheckSamePicture(ShowFrame(), whole, oneStep);
            CHECK(Graphics::Statistics().culledObjects > count / 3);
            CHECK(Graphics::Statistics().culledObjects + Graphics::Statistics().objects == count);
        }
    }
}

} // namespace dihedral::tests
