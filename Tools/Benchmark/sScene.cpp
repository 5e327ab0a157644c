#include "sScene.h"

#include "cRandom.h"

#include <Dihedral/Engine/Geometry/Shapes.h>
#include <Dihedral/Engine/cCamera.h>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dihedral::Benchmark {
namespace {

// Meshes lie within the unit sphere, and cells are one unit wide.
constexpr float objectRadius = 0.48f;
constexpr float aspect = float{frameWidth} / float{frameHeight};

// Eight shared corners give the GPU the least to do, which leaves the cost of submitting the most exposed.
sMeshData LightestCube() {
    sMeshData cube{.indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                               2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 bits(corner & 1, corner >> 1 & 1, corner >> 2);
        const glm::vec3 direction = glm::normalize(bits - 0.5f);
        cube.vertices.push_back({.position = direction, .normal = direction, .uv = glm::vec2(bits) + bits.z / 4});
    }
    return cube;
}

sMeshData FacingQuad() {
    sMeshData quad{.indices = {0, 1, 2, 2, 1, 3}};
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec2 bits(corner & 1, corner >> 1);
        quad.vertices.push_back({.position = {glm::normalize(bits - 0.5f), 0}, .uv = bits});
    }
    return quad;
}

sMeshData MakeShape(eShape shape) {
    switch (shape) {
    case eShape::Cube: return LightestCube();
    case eShape::Quad: return FacingQuad();
    case eShape::Rock: return GeometryFactory::GenerateIcosphere(0);
    case eShape::Ball: return GeometryFactory::GenerateSphere(8, 6);
    case eShape::FineBall: return GeometryFactory::GenerateSphere(29, 28);
    default: return GeometryFactory::GenerateSphere(128, 128);
    }
}

// Each component of the tangent is a bone's index plus its weight, so that every scene has one vertex layout.
void BindToBones(sMeshData& mesh, cRandom& random) {
    for (sVertex& vertex : mesh.vertices) {
        vertex.tangent = {0.5f, 0.25f, 0.125f, 0.125f};
        for (int i = 0; i < 4; ++i)
            vertex.tangent[i] += static_cast<float>(random.Bits() % boneCount);
    }
}

// Its own proportions, colours and order of triangles, so that drawing the wrong mesh changes the picture.
sMeshData Vary(sMeshData mesh, cRandom& random) {
    const glm::vec3 proportions = random.Vector(0.75f, 1);
    const glm::vec3 color = random.Vector(0.4f, 0.8f);
    for (sVertex& vertex : mesh.vertices) {
        vertex.color = {color + 0.2f * vertex.position, 1};
        vertex.position *= proportions;
    }
    const auto firstTriangle = static_cast<std::ptrdiff_t>(random.Bits() % (mesh.indices.size() / 3));
    std::rotate(mesh.indices.begin(), mesh.indices.begin() + 3 * firstTriangle, mesh.indices.end());
    return mesh;
}

// Four bands of colour, the top one first.
std::vector<std::uint32_t> MakeTexture(std::uint32_t side, cRandom& random) {
    std::vector<std::uint32_t> pixels;
    for (int band = 0; band < 4; ++band)
        pixels.insert(pixels.end(), std::size_t{side} * side / 4, random.Bits() | 0xFF808080);
    return pixels;
}

// The bones keep a mesh within the unit sphere.
void AddPose(std::vector<glm::vec4>& blocks, cRandom& random) {
    for (std::uint32_t bone = 0; bone < boneCount; ++bone) {
        const glm::mat4 moved = glm::translate(glm::mat4(1), random.Vector(-0.1f, 0.1f));
        const glm::vec3 axis = random.Vector(0.1f, 1);
        const glm::mat4 matrix = glm::scale(glm::rotate(moved, random.Between(-0.5f, 0.5f), axis), glm::vec3(0.8f));
        blocks.insert(blocks.end(), {matrix[0], matrix[1], matrix[2], matrix[3]});
    }
}

void MakeBlocks(sScene& scene, cRandom& random) {
    const sRecipe& recipe = scene.recipe;
    for (std::uint32_t i = 0; recipe.shading == eShading::Constants && i < blockCount * recipe.blockVectors; ++i)
        scene.blocks.emplace_back(random.Vector(0.5f, 1), 1);
    for (std::uint32_t material = 0; recipe.HasSurfaces() && material < recipe.materials; ++material) {
        const glm::vec4 tint(random.Vector(0.5f, 1), 1);
        const glm::vec4 uvPlacement{1, random.Between(0.5f, 1), 0, random.Between(0, 1)};
        for (std::uint32_t block = 0; block < (recipe.ChangesConstants() ? blockCount : 1); ++block) {
            scene.blocks.insert(scene.blocks.end(), {tint, uvPlacement});
            if (recipe.shading == eShading::Skinned)
                AddPose(scene.blocks, random);
        }
    }
}

void MakeResources(sScene& scene, cRandom& random) {
    const sRecipe& recipe = scene.recipe;
    sMeshData shape = MakeShape(recipe.shape);
    if (recipe.shading == eShading::Skinned)
        BindToBones(shape, random);
    for (int version = 0; version < (recipe.rewritesMeshes ? 2 : 1); ++version) {
        for (std::uint32_t i = 0; i < recipe.meshes; ++i)
            scene.meshes[version].push_back(Vary(shape, random));
    }
    for (int version = 0; recipe.HasTextures() && version < (recipe.rewritesTextures ? 2 : 1); ++version) {
        for (std::uint32_t i = 0; i < recipe.materials; ++i)
            scene.textures[version].push_back(MakeTexture(recipe.textureSide, random));
    }
    MakeBlocks(scene, random);
}

sLook ChooseLook(const sRecipe& recipe, std::uint32_t object, cRandom& random) {
    if (recipe.meshesOwnMaterials) {
        const std::uint32_t mesh = random.Bits() % recipe.meshes;
        return {mesh, mesh % recipe.materials};
    }
    return {object % recipe.meshes, recipe.materials == recipe.objects ? object : random.Bits() % recipe.materials};
}

// Fills random cells of a grid that faces the camera, then of further layers behind it. Returns how many it took.
std::uint32_t PlaceObjects(sScene& scene, cRandom& random) {
    const sRecipe& recipe = scene.recipe;
    const glm::uvec2 grid(glm::vec2(glm::uvec2(frameWidth, frameHeight) / recipe.cellPixels) * std::sqrt(recipe.views));
    std::vector<std::uint32_t> cells(std::size_t{grid.x} * grid.y);
    std::iota(cells.begin(), cells.end(), 0u);
    random.Shuffle(cells);

    std::uint32_t layer = 0;
    for (std::uint32_t i = 0; i < recipe.objects; ++i) {
        layer = i / (grid.x * grid.y);
        const glm::uvec2 cell(cells[i % cells.size()] % grid.x, cells[i % cells.size()] / grid.x);
        const glm::vec3 center(glm::vec2(cell) + 0.5f - glm::vec2(grid) / 2.0f, -static_cast<float>(layer));
        const glm::vec3 axis = recipe.shape == eShape::Quad ? glm::vec3(0, 0, 1) : random.Vector(0.1f, 1);
        const glm::mat4 turned = glm::rotate(glm::translate(glm::mat4(1), center), random.Between(0, 6.28f), axis);
        scene.placements.push_back(
            {glm::scale(turned, glm::vec3(objectRadius)), {random.Vector(0.3f, 1), recipe.isBlended ? 0.5f : 1}});
        scene.looks.push_back(ChooseLook(recipe, i, random));
    }
    random.Shuffle(scene.placements);
    random.Shuffle(scene.looks);
    return layer + 1;
}

void PlaceCameras(sScene& scene, float layers) {
    constexpr float angle = 0.8f;
    const float rows = float{frameHeight} / static_cast<float>(scene.recipe.cellPixels);
    const float distance = rows / 2 / std::tan(angle / 2);
    cCamera camera;
    camera.LookAt({0, 0, distance}, {0, 0, 0}).SetPerspective(angle, distance / 2, 2 * distance + layers);
    scene.view = camera.View();
    scene.projection = camera.Projection(aspect);

    const float reach = rows * aspect + layers;
    camera.LookAt(reach * glm::vec3(0.36f, 0.48f, 0.8f), {0, 0, 0}).SetOrthographic(1.1f * reach, 0, 2 * reach);
    scene.sunView = camera.View();
    scene.sunProjection = camera.Projection(1);
}

} // namespace

sRecipe sRecipe::Scaled(std::uint32_t factor) const {
    sRecipe scaled = *this;
    scaled.objects *= factor;
    scaled.meshes *= meshes > 1 ? factor : 1;
    scaled.materials *= materials > 1 && shading != eShading::Plain ? factor : 1;
    if (objects == 1)
        scaled.textureSide = 4 * static_cast<std::uint32_t>(std::lround(textureSide * std::sqrt(factor) / 4));
    return scaled;
}

sScene::sScene(const sRecipe& wanted) : recipe(wanted) {
    for (std::uint32_t* count : {&recipe.meshes, &recipe.materials})
        *count = *count == onePerObject ? recipe.objects : std::min(*count, recipe.objects);
    if (recipe.HasSurfaces())
        recipe.blockVectors = surfaceVectors + (recipe.shading == eShading::Skinned ? 4 * boneCount : 0);
    cRandom random;
    MakeResources(*this, random);
    PlaceCameras(*this, static_cast<float>(PlaceObjects(*this, random)));
}

bool sScene::IsInView(const glm::vec4& center) const {
    const glm::vec2 slope(projection[0][0], projection[1][1]);
    const glm::vec2 margin = objectRadius * glm::sqrt(slope * slope + 1.0f);
    const glm::vec4 clip = projection * (view * center);
    return std::abs(clip.x) <= clip.w + margin.x && std::abs(clip.y) <= clip.w + margin.y;
}

sScene sScene::VisiblePart() const {
    sScene part = *this;
    part.placements.clear();
    part.looks.clear();
    for (std::size_t i = 0; i < placements.size(); ++i) {
        if (IsInView(placements[i].transform[3])) {
            part.placements.push_back(placements[i]);
            part.looks.push_back(looks[i]);
        }
    }
    part.recipe.objects = static_cast<std::uint32_t>(part.looks.size());
    return part;
}

} // namespace dihedral::Benchmark
