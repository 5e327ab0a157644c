#include "cRecordedTest.h"

#include <catch2/generators/catch_generators.hpp>
#include <glm/ext/matrix_clip_space.hpp>

#include <numeric>

namespace dihedral::tests {
namespace {

using Numbers = std::vector<std::vector<float>>;

glm::mat4 At(float x, float z) {
    return glm::translate(glm::mat4(1), {x, 0, z});
}

} // namespace

TEST_CASE_METHOD(cRecordedTest, "Solid draws become one call for each effect, with one command for each mesh") {
    const cMaterial first = MakeMaterial();
    const cMaterial second = MakeMaterial();
    const cMesh cube = MakeMesh(GeometryFactory::GenerateCube());
    const cMesh sphere = MakeMesh(GeometryFactory::GenerateSphere(4, 4));
    Draw(first, cube, 1);
    Draw(second, cube, 2);
    Draw(first, sphere, 3);
    Draw(first, cube, 4);
    Draw(second, cube, 5);
    REQUIRE(Graphics::RenderFrame());
    REQUIRE(Drawn() == Numbers{{1, 4, 3}, {2, 5}});
    REQUIRE(recording.draws[0].commands.size() == 2);
    CHECK(recording.draws[0].commands[0].indexCount == 36);
    CHECK(recording.draws[0].commands[0].instanceCount == 2);
    CHECK(recording.draws[1].commands.size() == 1);
}

TEST_CASE_METHOD(cRecordedTest,
                 "Draws whose order can show keep it in one call, unless the pass says that it is free") {
    const cRenderState state =
        GENERATE(cRenderState{.depthTest = eCompare::Equal, .depthWrite = false},
                 cRenderState{.depthTest = eCompare::LessEqual}, cRenderState::Transparent(sBlend::Additive()));
    cEffect effect;
    REQUIRE(effect.Initialize({.shader = Shaders::Unlit, .renderState = state}));
    const cMaterial solid = MakeMaterial();
    std::array<cMaterial, 2> materials;
    for (cMaterial& material : materials) {
        REQUIRE(material.Initialize(effect));
        REQUIRE(material.SetTexture("baseColorMap", MakeTexture("Small")));
    }
    const std::array meshes{MakeMesh(GeometryFactory::GenerateCube()), MakeMesh(GeometryFactory::GenerateSphere(4, 4))};
    for (const eDrawOrder order : {eDrawOrder::Batched, eDrawOrder::Free}) {
        Graphics::BeginPass({.order = order});
        Draw(solid, meshes[0], 9);
        for (int i = 0; i < 5; ++i)
            Draw(materials[i % 2], meshes[i / 2 % 2], static_cast<float>(i));
        Graphics::EndPass();
    }
    REQUIRE(Graphics::RenderFrame());
    REQUIRE(Drawn() == Numbers{{9}, {0, 1, 2, 3, 4}, {9}, {0, 1, 4, 2, 3}});
    CHECK(recording.draws[1].commands.size() == 3);
    CHECK(recording.draws[3].commands.size() == 2);
}

TEST_CASE_METHOD(cRecordedTest, "Solid draws that tag the stencil, and draws of depth alone, are grouped by default") {
    const bool tags = GENERATE(false, true);
    const auto make = [&](std::uint8_t reference) {
        return tags ? MakeMaterial(
                          {.stencil = {.front = {.onPass = eStencilOperation::Replace}, .reference = reference}})
                    : MakeMaterial({.depthTest = eCompare::LessEqual}, Shaders::Depth);
    };
    const std::array materials{make(1), make(2)};
    const cMesh cube = MakeMesh(GeometryFactory::GenerateCube());
    for (int i = 0; i < 4; ++i)
        Draw(materials[i % 2], cube, static_cast<float>(i));
    REQUIRE(Graphics::RenderFrame());
    CHECK(Drawn() == Numbers{{0, 2}, {1, 3}});
}

TEST_CASE_METHOD(cRecordedTest, "The near and far planes cull plain draws, and keep what reaches across them") {
    const cMaterial material = MakeMaterial();
    const cMesh ball = MakeMesh(GeometryFactory::GenerateSphere(4, 4));
    const float radius = glm::length(GeometryFactory::GenerateSphere(4, 4).vertices[0].position);
    Graphics::SubmitCamera(glm::mat4(1), glm::perspectiveRH_ZO(1.0f, 1.0f, 10.0f, 1000.0f));
    for (const float distance : {5.0f, 10 - radius / 2, 1000 + radius / 2, 1010.0f})
        Draw(material, ball, distance, At(0, -distance));
    // Depth is at its coarsest with the near plane close by.
    Graphics::SubmitCamera(glm::mat4(1), glm::perspectiveRH_ZO(1.0f, 1.0f, 0.1f, 1000.0f));
    for (const float distance : {999.0f, 1100.0f})
        Draw(material, ball, distance, At(0, -distance));
    REQUIRE(Graphics::RenderFrame());
    CHECK(Drawn() == Numbers{{10 - radius / 2, 1000 + radius / 2}, {999}});
}

TEST_CASE_METHOD(cRecordedTest, "The memory of one huge frame goes back") {
    cMaterial material = MakeMaterial();
    const cMesh cube = MakeMesh(GeometryFactory::GenerateCube());
    const auto drawFrame = [&](int count) {
        StartAfresh();
        bool succeeded = true;
        for (int i = 0; i < count; ++i) {
            succeeded &= static_cast<bool>(material.SetConstants(Shaders::UnlitMaterial{{i, 0, 0, 1}}));
            Draw(material, cube, static_cast<float>(i));
        }
        REQUIRE(succeeded);
        REQUIRE(Graphics::RenderFrame());
    };
    drawFrame(2);
    const std::uint64_t steady = Graphics::Memory().streams;
    drawFrame(50'000);
    CHECK(Graphics::Memory().streams > 4 * steady);
    for (int frame = 0; frame < 201; ++frame)
        drawFrame(2);
    CHECK(Graphics::Memory().streams == steady);
    CHECK(Drawn() == Numbers{{0, 1}});
}

TEST_CASE_METHOD(cRecordedTest, "No draw crosses a blended one") {
    const cMaterial solid = MakeMaterial();
    const cMaterial glass = MakeMaterial(cRenderState::Transparent());
    const cMesh cube = MakeMesh(GeometryFactory::GenerateCube());
    Draw(solid, cube, 1);
    Draw(glass, cube, 2);
    Draw(glass, cube, 3);
    Draw(solid, cube, 4);
    REQUIRE(Graphics::RenderFrame());
    CHECK(Drawn() == Numbers{{1}, {2, 3}, {4}});
}

TEST_CASE_METHOD(cRecordedTest, "A pass can keep the order of its draws, or sort them from the back") {
    const cMaterial first = MakeMaterial();
    const cMaterial second = MakeMaterial();
    const cMesh quad = MakeMesh();
    for (const eDrawOrder order : {eDrawOrder::Submission, eDrawOrder::BackToFront}) {
        Graphics::BeginPass({.order = order});
        Draw(first, quad, 1, At(0, 0.5f));
        Draw(second, quad, 2, At(0, 0.25f));
        Draw(first, quad, 3, At(0, 0.75f));
        Graphics::EndPass();
    }
    REQUIRE(Graphics::RenderFrame());
    CHECK(Drawn() == Numbers{{1}, {2}, {3}, {3, 1}, {2}});
}

TEST_CASE_METHOD(cRecordedTest, "An object outside the view reaches no back end, by any of the three ways to draw") {
    const cMaterial material = MakeMaterial();
    const cMesh quad = MakeMesh();
    Draw(material, quad, 1, At(100, 0.5f));
    cDrawList list;
    list.Bind(material);
    list.Draw(quad, At(100, 0.5f));
    Graphics::Submit(list);
    cRetainedList scenery;
    REQUIRE(scenery.Initialize());
    REQUIRE(scenery.Add(material, quad, {At(100, 0.5f)}));
    scenery.Draw();
    REQUIRE(Graphics::RenderFrame());
    CHECK(recording.draws.empty());
    CHECK(Graphics::Statistics().culledObjects == 3);
}

TEST_CASE_METHOD(cRecordedTest, "A queue is cut into slices of 262,144 draws, and each object is drawn once") {
    constexpr std::size_t slice = 262'144;
    const std::size_t count = GENERATE_COPY(slice, slice + 1, 2 * slice + 7);
    CAPTURE(count);
    const std::array materials{MakeMaterial(), MakeMaterial()};
    const cMesh cube = MakeMesh(GeometryFactory::GenerateCube());
    for (std::size_t i = 0; i < count; ++i)
        Draw(materials[i % 2], cube, static_cast<float>(i));
    REQUIRE(Graphics::RenderFrame());

    // Each slice has its even objects, and then its odd ones.
    Numbers expected;
    for (std::size_t first = 0; first < count; first += slice) {
        const std::size_t end = std::min(first + slice, count);
        for (std::size_t start = first; start < std::min(first + 2, end); ++start) {
            std::vector<float>& call = expected.emplace_back();
            for (std::size_t i = start; i < end; i += 2)
                call.push_back(static_cast<float>(i));
        }
    }
    CHECK((Drawn() == expected));
    CHECK(CallsOf({"Map Objects"}).size() == (count + slice - 1) / slice);
    CHECK(Graphics::Statistics().objects == count);
}

TEST_CASE_METHOD(cRecordedTest, "Sorting from the back spans the slices") {
    constexpr std::size_t count = 262'144 + 10;
    const cMaterial glass = MakeMaterial(cRenderState::Transparent());
    const cMesh quad = MakeMesh();
    Graphics::BeginPass({.order = eDrawOrder::BackToFront});
    for (std::size_t i = 0; i < count; ++i)
        Draw(glass, quad, static_cast<float>(count - 1 - i), At(0, static_cast<float>(i) / (1 << 19)));
    Graphics::EndPass();
    REQUIRE(Graphics::RenderFrame());
    Numbers expected{std::vector<float>(count - 10), std::vector<float>(10)};
    std::iota(expected[0].begin(), expected[0].end(), 0.0f);
    std::iota(expected[1].begin(), expected[1].end(), static_cast<float>(count - 10));
    CHECK((Drawn() == expected));
}

} // namespace dihedral::tests
