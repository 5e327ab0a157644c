#include "Scenes.h"

#include <Shaders/Edited.h>
#include <Shaders/ListTint.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/packing.hpp>

#include <random>

namespace dihedral::tests {

TEST_CASE_METHOD(cGraphicsTest, "A perspective camera shows outsides however its matrices are split or handed") {
    const cMesh box = MakeMesh(GeometryFactory::GenerateBox({0, 0, 0}, {9, 9, 1}));
    for (const float z : {-2.0f, 2.0f}) {
        const cCamera camera =
            cCamera().LookAt({0, 0, z}, {0, 0, 0}).SetPerspective(1, 0.1f, 2); // the far side is clipped
        const glm::mat4 leftHandedView = glm::lookAtLH(camera.Position(), glm::vec3(0), glm::vec3(0, 1, 0));
        for (const auto& [view, projection] :
             {std::pair(glm::mat4(1), camera.Projection(1) * camera.View()),
              std::pair(leftHandedView, glm::perspectiveLH_ZO(1.0f, 1.0f, 0.1f, 2.0f))}) {
            Graphics::SubmitCamera(view, projection);
            BindState({});
            box.Draw(glm::mat4(1), green);
            CheckPicture(ShowFrame(), Plain(green));
        }
    }
}

TEST_CASE_METHOD(cQuadTest, "A mirroring camera does not turn over what ignores the camera") {
    cMaterial material = MakeMaterial(Shaders::Edited);
    REQUIRE(material.SetConstants(Shaders::EditedMaterial{.color = red}));
    REQUIRE(material.SetTexture("pattern", MakeSolid(white)));
    Graphics::SubmitCamera(cCamera::ForCubeFace({0, 0, 0}, eCubeFace::PositiveX));
    material.Bind();
    quad.Draw();
    CheckPicture(ShowFrame(), Plain(red));
}

TEST_CASE_METHOD(cGraphicsTest, "Thousands of draws over many meshes and materials match their submission order") {
    constexpr int pixels = 64;
    REQUIRE(window.SetSize(pixels, pixels));
    // With this many of both, the first batches count their draws in tables and the rest by hashing.
    std::vector<cMesh> meshes(900);
    for (std::size_t i = 0; i < meshes.size(); ++i)
        meshes[i] = MakeMesh(RectangleMesh({0, 0, 8 + static_cast<int>(i % 9), 8 + static_cast<int>(i % 7)}));
    std::vector<cMaterial> materials(12);
    for (std::size_t i = 0; i < materials.size(); ++i)
        materials[i] = MakeMaterial(i % 2 == 0 ? Shaders::Unlit : Shaders::ListTint,
                                    i == 0 ? cRenderState::Transparent() : cRenderState{});

    const auto frame = [&](eDrawOrder order) {
        std::mt19937 random(3);
        Graphics::BeginPass({.order = order});
        for (int i = 0; i < 4000; ++i) {
            const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
            const sRectangle area{below(pixels), below(pixels), 4, 4};
            const glm::vec4 color = glm::unpackUnorm4x8(static_cast<std::uint32_t>(random()));
            materials[i % 1500 == 1499 ? 0 : 1 + below(materials.size() - 1)].Bind();
            meshes[below(meshes.size())].Draw(Covering(area, static_cast<float>(i * 1237 % 4001) / 4002, pixels),
                                              color);
        }
        Graphics::EndPass();
        return ShowFrame();
    };
    const sImage expected = frame(eDrawOrder::Submission);
    CHECK(Graphics::Statistics().batches > 3000);
    CheckSamePicture(frame(eDrawOrder::Batched), expected);
    CHECK(Graphics::Statistics().batches == 3 * 11 + 2);
}

TEST_CASE_METHOD(cQuadTest, "A new clear does not reach back to earlier draws") {
    BindState({});
    Fill(leftHalf, red, 0.5f);
    Graphics::SubmitClear(blue, 0);
    CheckPicture(ShowFrame(), Rectangles(black, {{leftHalf, red}}));
    CheckPicture(ShowFrame(), Plain(blue));
}

TEST_CASE_METHOD(cQuadTest, "A game can animate a render state past Direct3D's 4,096 state objects", "[many-states]") {
    const cEffect keepsTheProgram = MakeEffect();
    for (int step = 1; step <= 4200; ++step) {
        BindState({.depthBias = step});
        Fill({0, 0, 1, 1}, red);
        if (step % 100 == 0)
            REQUIRE(Graphics::RenderFrame());
    }
    BindState({});
    Fill(everywhere, green);
    CheckPicture(ShowFrame(), Plain(green));
}

TEST_CASE_METHOD(cGraphicsTest, "A slice of a 3D texture cannot share a target with depth") {
    const cTexture volume =
        MakeTexture({.width = 4, .height = 4, .type = eTextureType::Texture3D, .depth = 2, .renderTarget = true});
    CheckFailure(
        cRenderTarget().Initialize({.name = "Fog", .colors = {{.texture = &volume}}, .depth = {eFormat::Depth16}}),
        eResult::InvalidArgument, {"Fog", "3D", "without depth"});
}

TEST_CASE_METHOD(cQuadTest, "An update takes the flat array of standard vertices that Initialize takes") {
    const sMeshData half = RectangleMesh(leftHalf);
    const cBytes floats(half.vertices.data(), half.vertices.size() * sizeof(sVertex) / sizeof(float), sizeof(float));
    REQUIRE(quad.Update({.vertices = floats, .indices = half.indices, .layout = &sVertexLayout::Standard()}));
    BindState({});
    quad.Draw();
    CheckPicture(ShowFrame(), Rectangles(black, {{leftHalf, white}}));
}

} // namespace dihedral::tests
