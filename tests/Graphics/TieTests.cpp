#include "Scenes.h"

#include <catch2/generators/catch_generators.hpp>

#include <random>

namespace dihedral::tests {
namespace {

struct sTiedObject {
    const cMaterial* material;
    const cMesh* mesh;
    sDraw draw;
};

enum class eWayToDraw : std::uint8_t { Plain, List, Retained };

sImage ShowObjects(const std::vector<sTiedObject>& objects, eWayToDraw way) {
    cDrawList list;
    cRetainedList retained;
    REQUIRE(retained.Initialize());
    for (const auto& [material, mesh, draw] : objects) {
        if (way == eWayToDraw::Plain) {
            material->Bind();
            mesh->Draw(draw.transform, draw.color);
        } else if (way == eWayToDraw::List) {
            list.Bind(*material);
            list.Draw(*mesh, draw);
        } else if (const cResult added = retained.Add(*material, *mesh, draw); !added) {
            FAIL(added.Message());
        }
    }
    Graphics::Submit(list);
    retained.Draw();
    return ShowFrame();
}

// From the front it is the full-screen quad, but it is not flat.
sMeshData Slab() {
    return GeometryFactory::GenerateBox({0, 0, -0.0625f}, {2, 2, 0.125f});
}

template <typename T, typename Make>
std::vector<T> Several(std::size_t count, Make make) {
    std::vector<T> made(count);
    std::generate(made.begin(), made.end(), make);
    return made;
}

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "Updating a mesh does not change who wins its tie", "[ties]") {
    const int others = GENERATE(0, 1022);
    const sMeshData shape = GENERATE(GeometryFactory::GenerateFullscreenQuad(), Slab());
    cMesh first = MakeMesh(shape);
    const cMesh second = MakeMesh(shape);
    BindState({});
    for (int frame = 0; frame < 4; ++frame) {
        REQUIRE(first.Update(shape));
        first.Draw(Covering(leftHalf, 0.5f), red);
        second.Draw(Covering(leftHalf, 0.5f), green);
        for (int i = 0; i < others; ++i)
            second.Draw(Covering(rightHalf, 0.5f), blue);
        CheckPicture(ShowFrame(), Rectangles(black, {{leftHalf, red}, {rightHalf, others != 0 ? blue : black}}));
    }
}

TEST_CASE_METHOD(cGraphicsTest, "Of flat meshes in one plane, the first drawn wins", "[ties]") {
    const eWayToDraw way = GENERATE(eWayToDraw::Plain, eWayToDraw::List, eWayToDraw::Retained);
    const int count = GENERATE(40, 1500);
    const auto materials = Several<cMaterial>(3, [] { return MakeMaterial(); });
    const auto meshes = Several<cMesh>(3, [] { return MakeMesh(); });
    const std::array colors{red, green, blue, yellow, white};
    std::mt19937 random(5);
    const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
    std::vector<sTiedObject> objects;
    std::vector<std::pair<sRectangle, glm::vec4>> lastOnTop;
    for (int i = 0; i < count; ++i) {
        const sRectangle area{below(side), below(side), 1 + below(4), 1 + below(4)};
        objects.push_back({&materials[below(3)], &meshes[below(3)], {Covering(area, 0.5f), colors[below(5)]}});
        lastOnTop.insert(lastOnTop.begin(), {area, objects.back().draw.color});
    }
    CheckPicture(ShowObjects(objects, way), Rectangles(black, lastOnTop));
}

TEST_CASE_METHOD(cGraphicsTest, "Labels and their panel keep their order, however the plane is turned or modelled",
                 "[ties]") {
    const cMaterial panel = MakeMaterial();
    const cMaterial label = MakeMaterial();
    const glm::mat4 turn = glm::rotate(glm::mat4(1), 0.7f, {1, 2, 3});
    sMeshData turned = GeometryFactory::GenerateFullscreenQuad();
    for (sVertex& vertex : turned.vertices)
        vertex.position = turn * glm::vec4(vertex.position, 1);
    const cMesh modelled = MakeMesh(turned);
    const cMesh quad = MakeMesh();
    std::vector<sTiedObject> objects;
    for (int i = 0; i < 200; ++i) {
        const auto step = static_cast<float>(i);
        const glm::mat4 place = glm::rotate(glm::translate(glm::mat4(1), {0, 0, -9 - step}), step, {3, 1, 2});
        const std::vector<sTiedObject> sign{
            {&label, &quad, {glm::scale(glm::translate(place * turn, {0.3f, 0.4f, 0}), glm::vec3(0.3f))}},
            {&panel, &modelled, {place}},
            {&label, &quad, {glm::scale(glm::translate(place * turn, {-0.5f, 0, 0}), glm::vec3(0.3f))}}};
        objects.insert(objects.end(), sign.begin(), sign.end());
    }
    Graphics::SubmitCamera(cCamera().LookAt({0, 0, 0}, {0, 0, -1}));
    ShowObjects(objects, eWayToDraw::Plain);
    CHECK(Graphics::Statistics().batches == 3);
}

TEST_CASE_METHOD(cGraphicsTest, "Leaves and tiles still take one batch for each material", "[ties]") {
    const eWayToDraw way = GENERATE(eWayToDraw::Plain, eWayToDraw::Retained);
    const bool areLeaves = GENERATE(false, true);
    const auto materials = Several<cMaterial>(4, [] { return MakeMaterial(); });
    const cMesh quad = MakeMesh();
    std::mt19937 random(9);
    std::vector<sTiedObject> objects;
    for (int i = 0; i < 2500; ++i) {
        const glm::mat4 leaf = glm::rotate(Covering({7, 7, 2, 2}, 0.5f), static_cast<float>(i + 1), {i % 7, 1, i % 11});
        objects.push_back(
            {&materials[random() % 4], &quad, {areLeaves ? leaf : Covering({i % 50, i / 50, 1, 1}, 0, 50)}});
    }
    ShowObjects(objects, way);
    CHECK(Graphics::Statistics().batches == 4);
}

TEST_CASE_METHOD(cGraphicsTest, "Adding, culling or updating unrelated objects changes no other pixel", "[ties]") {
    const eWayToDraw way = GENERATE(eWayToDraw::Plain, eWayToDraw::List, eWayToDraw::Retained);
    const unsigned seed = GENERATE(1u, 2u, 3u);
    CAPTURE(way, seed);
    std::mt19937 random(seed);
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    const std::array shapes{GeometryFactory::GenerateFullscreenQuad(), Slab()};
    auto materials = Several<cMaterial>(4, [] { return MakeMaterial(); });
    auto meshes = Several<cMesh>(6, [&, made = 0u]() mutable { return MakeMesh(shapes[made++ % 2]); });
    // Each lies in one half of the picture, or outside it, and all have one of two depths.
    const auto objectAt = [&](int left) {
        const sRectangle area{left + below(5), below(side), 1 + below(4), 1 + below(6)};
        const glm::mat4 transform =
            glm::scale(Covering(area, below(2) == 0 ? 0.5f : 0.75f), {below(4) == 0 ? -1 : 1, 1, 1});
        return sTiedObject{&materials[below(4)], &meshes[below(6)], {transform, {below(2), below(2), below(2), 1}}};
    };
    const auto watched = Several<sTiedObject>(120, [&] { return objectAt(0); });
    const sImage alone = ShowObjects(watched, way);

    for (const int others : {1, 30, 800, 1100, 3000}) {
        CAPTURE(others);
        std::vector<sTiedObject> objects = watched;
        for (int i = 0; i < others; ++i) {
            const int place = below(objects.size());
            objects.insert(objects.begin() + place, objectAt(below(5) == 0 ? 10 * side : side / 2));
        }
        const int updated = below(6);
        REQUIRE(meshes[updated].Update(shapes[updated % 2]));
        REQUIRE(materials[below(4)].SetTexture("baseColorMap", MakeSolid(white)));
        CheckPicture(ShowObjects(objects, way),
                     [&](int x, int y) { return x < side / 2 ? DecodeSrgb(alone.Pixel(x, y)) : anyColor; });
    }
}

TEST_CASE_METHOD(cGraphicsTest, "A blended draw parts two solid ones whether or not it is in view", "[ties]") {
    const eWayToDraw way = GENERATE(eWayToDraw::Plain, eWayToDraw::List);
    const cMaterial older = MakeMaterial();
    const cMaterial newer = MakeMaterial();
    const cMaterial glass = MakeMaterial(Shaders::Unlit, cRenderState::Transparent());
    const cMesh slab = MakeMesh(Slab());
    for (const int x : {side / 2, 10 * side}) {
        CheckPicture(ShowObjects({{&older, &slab, {Covering(rightHalf, 0.5f), black}},
                                  {&newer, &slab, {Covering(leftHalf, 0.5f), red}},
                                  {&glass, &slab, {Covering({x, 0, 1, 1}, 0.25f), nothing}},
                                  {&older, &slab, {Covering(leftHalf, 0.5f), green}}},
                                 way),
                     Rectangles(black, {{leftHalf, red}}));
    }
}

TEST_CASE_METHOD(cQuadTest, "A retained list's ties outlast removals, and follow a move into the same plane",
                 "[ties]") {
    const cMaterial older = MakeMaterial();
    const cMaterial newer = MakeMaterial();
    const cMesh slab = MakeMesh(Slab());
    cRetainedList list;
    std::array<eRetainedObject, 2> objects{};
    REQUIRE(list.Initialize());
    REQUIRE(list.Add(older, slab, {Covering({0, 0, 2, 2}, 0.75f), black}, objects.data()));
    REQUIRE(list.Add(older, slab, {Covering(rightHalf, 0.5f), blue}));
    REQUIRE(list.Add(older, slab, {Covering(rightHalf, 0.5f), yellow}));
    REQUIRE(list.Add(newer, quad, {Covering(leftHalf, 0.25f), red}, &objects[1]));
    REQUIRE(list.Add(older, quad, {Covering(leftHalf, 0.5f), green}));
    for (int frame = 0; frame < 3; ++frame) {
        list.Draw();
        CheckPicture(ShowFrame(), Rectangles(red, {{rightHalf, blue}}));
        REQUIRE((frame == 0 ? list.Remove(objects[0]) : list.Move(objects[1], Covering(leftHalf, 0.5f))));
    }
}

} // namespace dihedral::tests
