#include "Scenes.h"

#include <catch2/generators/catch_generators.hpp>

namespace dihedral::tests {
namespace {

struct sPane {
    sRectangle area;
    float depth;
    glm::vec4 color;
};

// Each pane is a submesh, which glows in its colour.
cModel MakePanes(const std::vector<sPane>& panes) {
    sModelData data;
    for (const sPane& pane : panes) {
        const sMeshData rectangle = RectangleMesh(pane.area);
        data.mesh.submeshes.push_back({static_cast<std::uint32_t>(data.mesh.indices.size()), 6});
        for (const std::uint32_t index : rectangle.indices)
            data.mesh.indices.push_back(index + static_cast<std::uint32_t>(data.mesh.vertices.size()));
        for (sVertex vertex : rectangle.vertices) {
            vertex.position.z = pane.depth;
            data.mesh.vertices.push_back(vertex);
        }
        sMaterialData& material = data.materials.emplace_back();
        material.diffuse = material.specular = glm::vec3(0);
        material.emissive = pane.color;
        material.opacity = pane.color.a;
    }
    KeepCompiled(Shaders::Lit);
    cModel model;
    REQUIRE(model.Initialize(data));
    return model;
}

constexpr glm::vec4 redGlass{1, 0, 0, 0.5f}, blueGlass{0, 0, 1, 0.5f};

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "Each submesh is sorted and culled by its own bounds", "[parts]") {
    const eDrawOrder order = GENERATE(eDrawOrder::Batched, eDrawOrder::BackToFront);
    const cModel model = MakePanes(
        {{everywhere, 0.25f, redGlass}, {everywhere, 0.75f, blueGlass}, {{10 * side, 0, side, side}, 0.5f, green}});
    Graphics::BeginPass({.order = order});
    model.Draw();
    Graphics::EndPass();
    CheckPicture(ShowFrame(), Plain({0.5f, 0, 0.25f, 1}));
    CHECK(Graphics::Statistics().culledObjects == 1);
}

TEST_CASE_METHOD(cGraphicsTest, "A model's glass lies over its own solid parts in a sorted pass", "[parts]") {
    const cModel model = MakePanes({{everywhere, 0.5f, redGlass}, {leftHalf, 0.6f, green}});
    // Sheared, so that the solid part is behind the glass but has the nearer centre.
    glm::mat4 sheared(1);
    sheared[0].z = 0.35f;
    Graphics::BeginPass({.order = eDrawOrder::BackToFront});
    model.Draw(sheared);
    Graphics::EndPass();
    CheckPicture(ShowFrame(), Rectangles({0.5f, 0, 0, 1}, {{leftHalf, {0.5f, 0.5f, 0, 1}}}));
}

TEST_CASE_METHOD(cQuadTest, "A model's glass waits for later solids, but not for an overlay", "[parts]") {
    const cModel model = MakePanes({{everywhere, 0.25f, redGlass}});
    const cEffect solid = MakeEffect();
    cRetainedList scenery;
    REQUIRE(scenery.Initialize());
    REQUIRE(scenery.Add(solid, quad, {Covering(rightHalf, 0.5f), blue}));
    model.Draw();
    Graphics::BeginScope("Scenery");
    scenery.Draw();
    Graphics::EndScope();
    solid.Bind();
    Fill(leftHalf, green, 0.5f);
    BindState(cRenderState::Overlay());
    Fill(topHalf, white);
    CheckPicture(ShowFrame(), Rectangles({0.5f, 0, 0.5f, 1}, {{leftHalf, {0.5f, 0.5f, 0, 1}}, {topHalf, white}}));
}

TEST_CASE_METHOD(cGraphicsTest, "Glass that waits is drawn with the camera that it was given", "[parts]") {
    MakePanes({{leftHalf, 0.25f, redGlass}}).Draw();
    Graphics::SubmitCamera(glm::translate(glm::mat4(1), {1, 0, 0}), glm::mat4(1));
    CheckPicture(ShowFrame(), Rectangles(black, {{leftHalf, {0.5f, 0, 0, 1}}}));
}

TEST_CASE_METHOD(cGraphicsTest, "Many copies of a model with glass take a batch for the glass and one for the rest",
                 "[parts]") {
    const cModel car =
        MakePanes({{{0, 0, 1, 1}, 0.5f, green}, {{1, 0, 1, 1}, 0.25f, redGlass}, {{2, 0, 1, 1}, 0.5f, blue}});
    for (int i = 0; i < 500; ++i)
        car.Draw(glm::translate(glm::mat4(1), {0, 0, static_cast<float>(i) / 2000}));
    REQUIRE(Graphics::RenderFrame());
    CHECK(Graphics::Statistics().batches == 2);
}

TEST_CASE_METHOD(cQuadTest, "Drawing a model leaves the caller's binding alone", "[parts]") {
    const cModel model = MakePanes({{leftHalf, 0.5f, green}});
    BindState({});
    model.Draw();
    model.DrawSubmesh(0);
    model.DrawShadow();
    Fill(rightHalf, blue);
    CheckPicture(ShowFrame(), Rectangles(green, {{rightHalf, blue}}));
}

} // namespace dihedral::tests
