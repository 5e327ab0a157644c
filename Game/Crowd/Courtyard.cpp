#include "../Scenery/Maths.h"
#include "Art.h"

#include <Dihedral/Engine/Geometry/Prism.h>
#include <Dihedral/Engine/Geometry/Shapes.h>

#include <glm/packing.hpp>

#include <cstring>

namespace mygame::crowd {

using namespace dihedral;
using namespace GeometryFactory;

namespace {

enum eStuff : std::uint32_t { Stone, Paving, Gold, Water, Flame };

constexpr glm::vec3 sandstone(0.66f, 0.5f, 0.34f), marble(0.8f, 0.74f, 0.66f), roofTile(0.42f, 0.1f, 0.05f);
constexpr float storey = 5.2f;

// Eight rows of slabs, each with a shade of its own.
sSceneImage PaintPaving() {
    constexpr std::uint32_t side = 256, slab = 32;
    sSceneImage image{.name = "Paving", .pixels{{side, side}, std::vector<std::byte>(side * side * 4)}};
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const std::uint32_t y = i / side, x = (i + y / slab * (slab / 2)) % side;
        const float shade =
            x % slab == 0 || y % slab == 0 ? 0.55f : 0.85f + 0.13f * Scramble(x / slab + y / slab * 9 + 1);
        const std::uint32_t pixel =
            glm::packUnorm4x8({glm::vec3(0.74f, 0.68f, 0.6f) * (shade + 0.03f * Scramble(i)), 1});
        std::memcpy(&image.pixels.bytes[4 * i], &pixel, 4);
    }
    return image;
}

// Two storeys of arches that face +Z.
cResult AddBay(float width, sPrimitiveData& stone) {
    const float half = width / 2, opening = 0.7f * half;
    std::vector<glm::vec2> outline{{-half, storey}, {-half, 0}, {-opening, 0}};
    for (int i = 0; i <= 10; ++i)
        outline.emplace_back(-opening * std::cos(fullTurn * Share(i, 20)),
                             2.8f + opening * std::sin(fullTurn * Share(i, 20)));
    outline.insert(outline.end(), {{opening, 0}, {half, 0}, {half, storey}});
    cPolyhedron solid;
    sMeshData arch;
    DIHEDRAL_TRY(MakePrism(outline, -0.9f, solid));
    DIHEDRAL_TRY(solid.ToMesh(arch));
    const sMeshData block = GenerateCube();
    for (const float floor : {0.0f, storey}) {
        AddShape(stone, arch, Place({0, floor, 0}), sandstone);
        AddShape(stone, GenerateCylinder(0.26f, storey, 10), Place({half, floor + storey / 2, 0.1f}), marble);
        AddShape(stone, block, Place({0, floor + storey, -1.4f}, {1.12f * width, 0.4f, 3.8f}), marble);
    }
    AddShape(stone, block, Place({0, storey + 0.6f, -0.3f}, {width, 0.9f, 0.2f}), sandstone);
    AddShape(stone, block, Place({0, storey, -3.2f}, {1.15f * width, 2 * storey, 0.3f}), {0.5f, 0.2f, 0.11f});
    AddShape(stone, block, Place({0, 2 * storey + 1.1f, -1.3f}, {1.15f * width, 0.15f, 4.6f}, 0.42f, {1, 0, 0}),
             roofTile);
    return {};
}

// Adds a node with a primitive of its own, and returns that.
sPrimitiveData& AddPiece(sSceneData& scene, eStuff stuff, std::vector<sAffine> instances = {}) {
    scene.rig.nodes.push_back(
        {.primitives{static_cast<std::uint32_t>(scene.primitives.size()), 1}, .instances = std::move(instances)});
    return scene.primitives.emplace_back(sPrimitiveData{.material = stuff});
}

void AddFountain(sSceneData& scene) {
    const glm::vec2 profile[] = {{3.6f, 0},    {3.6f, 0.7f}, {3.6f, 0.7f},  {3.2f, 0.7f},  {3.2f, 0.7f}, {3.2f, 0.2f},
                                 {0.9f, 0.2f}, {0.8f, 1},    {0.4f, 1.5f},  {0.45f, 2.3f}, {1.3f, 2.6f}, {1.7f, 3},
                                 {1.7f, 3},    {0.4f, 2.9f}, {0.22f, 3.5f}, {0.3f, 4},     {0, 4}};
    AddShape(AddPiece(scene, Stone), GenerateRevolution(profile, 40), glm::mat4(1), marble);
    AddShape(AddPiece(scene, Water), GenerateCylinder(3.3f, 1.1f, 40), glm::mat4(1), {0.02f, 0.22f, 0.28f});
    sPrimitiveData& gold = AddPiece(scene, Gold);
    AddShape(gold, GenerateSphere(32, 16), Place({0, 5.7f, 0}, glm::vec3(0.95f)), glm::vec3(1));
    for (const float tilt : {1.57f, 0.6f, -0.5f})
        AddShape(gold, GenerateTorus(1.7f, 0.08f, 48, 8), Place({0, 5.7f, 0}, glm::vec3(1), tilt, {1, 0, tilt - 1}),
                 glm::vec3(1));
}

} // namespace

cResult MakeCourtyard(float radius, sSceneData& scene) {
    scene.images = {PaintPaving()};
    scene.materials = {{.name = "Stone", .metallic = 0, .roughness = 0.85f},
                       {.name = "Paving",
                        .metallic = 0,
                        .roughness = 0.6f,
                        .baseColorMap{.image = 0, .transform = glm::mat3x2(radius / 3)}},
                       {.name = "Gold", .baseColor{1, 0.72f, 0.25f, 1}, .roughness = 0.2f},
                       {.name = "Water", .metallic = 0, .roughness = 0.05f},
                       {.name = "Flame", .metallic = 0, .emissive{5, 2.2f, 0.5f}}};
    AddShape(AddPiece(scene, Paving), GeneratePlane(glm::vec2(2 * radius + 8), 8, 8), glm::mat4(1), glm::vec3(1));
    AddFountain(scene);

    const auto bayCount = static_cast<std::uint32_t>(radius / 2.8f + 1) * 4;
    const float width = 2 * radius * std::tan(fullTurn / static_cast<float>(2 * bayCount));
    std::vector<sAffine> bays;
    bays.reserve(bayCount);
    for (std::uint32_t i = 0; i < bayCount; ++i)
        bays.push_back(sAffine::Of(
            Place(OnCircle(fullTurn * Share(i, bayCount), -radius), glm::vec3(1), fullTurn * Share(i, bayCount))));
    DIHEDRAL_TRY(AddBay(width, AddPiece(scene, Stone, bays)));
    AddShape(AddPiece(scene, Flame, bays), GenerateSphere(8, 6), Place({0, 3.3f, -0.5f}, glm::vec3(0.22f)),
             glm::vec3(1));
    for (std::uint32_t color = 0; color < 4; ++color) {
        std::vector<sAffine> banners;
        for (std::uint32_t i = color; i < bayCount; i += 4)
            banners.push_back(bays[i]);
        AddShape(AddPiece(scene, Stone, banners), GenerateCube(), Place({width / 2, 7.6f, 0.55f}, {1.1f, 4.2f, 0.05f}),
                 0.7f * Palette(Share(color, 4) + 0.17f));
    }
    for (int i = 0; i < 3; ++i) {
        scene.rig.lights.push_back(
            {.node = static_cast<std::uint32_t>(scene.rig.nodes.size()), .intensity{9000, 5000, 1800}, .range = 12});
        scene.rig.nodes.push_back({.rest{OnCircle(fullTurn * Share(i, 3), 2.3f, 1.6f)}});
    }
    return {};
}

} // namespace mygame::crowd
