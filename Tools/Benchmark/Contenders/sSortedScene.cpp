#include "sSortedScene.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace dihedral::Benchmark {
namespace {

sSortedScene::sGeometry JoinMeshes(const std::vector<sMeshData>& meshes) {
    sSortedScene::sGeometry joined;
    for (const sMeshData& mesh : meshes) {
        joined.vertices.insert(joined.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
        for (const std::uint32_t index : mesh.indices)
            joined.indices.push_back(static_cast<std::uint16_t>(index));
    }
    for (sVertex& vertex : joined.vertices)
        vertex.uv.y = 1 - vertex.uv.y;
    return joined;
}

std::vector<std::uint32_t> Sequence(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0u);
    return numbers;
}

void SortByLook(std::vector<std::uint32_t>& objects, const std::vector<sLook>& looks, bool isMeshFirst) {
    const auto key = [&](std::uint32_t object) {
        const sLook look = looks[object];
        return isMeshFirst ? std::pair(look.mesh, look.material) : std::pair(look.material, look.mesh);
    };
    std::stable_sort(objects.begin(), objects.end(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
}

void AddToPass(sSortedScene& sorted, sSortedScene::sPass& pass, std::uint32_t record, sLook look) {
    const auto groupCount = static_cast<std::uint32_t>(sorted.groups.size());
    if (pass.runs.empty() || pass.runs.back().material != look.material) {
        pass.runs.push_back({look.material, groupCount, groupCount});
    } else if (sorted.groupMeshes.back() == look.mesh) {
        ++sorted.groups.back().objects;
        return;
    }
    sorted.groups.push_back(
        {sorted.indexCount, 1, look.mesh * sorted.indexCount, look.mesh * sorted.vertexCount, record});
    sorted.groupMeshes.push_back(look.mesh);
    ++pass.runs.back().endGroup;
}

std::uint32_t BlockStride(const sRecipe& recipe, eBaseline kind) {
    const std::uint32_t bytes = recipe.blockVectors * 16;
    return kind == eBaseline::Tuned ? bytes : (bytes + constantAlignment - 1) / constantAlignment * constantAlignment;
}

// What must be bound for each object: with the textures in arrays, materials differ only in the array.
std::vector<sLook> BindingsOf(const sScene& scene, eBaseline kind) {
    std::vector<sLook> bindings = scene.looks;
    if (kind == eBaseline::Tuned && scene.recipe.HasTextures()) {
        for (sLook& binding : bindings)
            binding.material /= pageLayers;
    }
    return bindings;
}

void AddRecord(sSortedScene& sorted, std::uint32_t object) {
    const sScene& scene = sorted.scene;
    const sRecipe& recipe = scene.recipe;
    const std::uint32_t material = scene.looks[object].material;
    const auto block = recipe.ChangesConstants() ? static_cast<std::uint32_t>(sorted.records.size()) : material;
    if (sorted.IsTuned() && recipe.shading != eShading::Plain)
        sorted.lookups.push_back({block * recipe.blockVectors, material % pageLayers});
    if (recipe.ChangesConstants())
        sorted.blockOrder.push_back(static_cast<std::uint32_t>(scene.BlockOf(object)));
    sSortedScene::Record& record = sorted.records.emplace_back(scene.placements[object].transform);
    for (int column = 0; column < 4; ++column)
        record[column].w = scene.placements[object].color[column];
}

} // namespace

sSortedScene::sSortedScene(const sScene& source, eBaseline baseline)
    : scene(source), kind(baseline), blockStride(BlockStride(scene.recipe, kind)),
      vertexCount(static_cast<std::uint32_t>(scene.meshes[0][0].vertices.size())),
      indexCount(static_cast<std::uint32_t>(scene.meshes[0][0].indices.size())), geometry{JoinMeshes(scene.meshes[0]),
                                                                                          JoinMeshes(scene.meshes[1])} {
    // With the records in order of mesh, one upload serves the depth pass and the main pass.
    const sRecipe& recipe = scene.recipe;
    const std::vector<sLook> bindings = BindingsOf(scene, kind);
    std::vector<std::uint32_t> objects = Sequence(bindings.size());
    if (!recipe.isBlended)
        SortByLook(objects, bindings, recipe.HasDepthPass());
    std::vector<sLook> looks;
    records.reserve(objects.size());
    for (const std::uint32_t object : objects) {
        AddRecord(*this, object);
        looks.push_back(bindings[object]);
    }
    if (recipe.shading == eShading::Surface)
        blockOrder = Sequence(recipe.materials);

    std::vector<std::uint32_t> drawOrder = Sequence(records.size());
    if (recipe.HasDepthPass()) {
        for (const std::uint32_t record : drawOrder)
            AddToPass(*this, depthPass, record, {looks[record].mesh, casterMaterial});
        SortByLook(drawOrder, looks, false);
    }
    for (const std::uint32_t record : drawOrder)
        AddToPass(*this, mainPass, record, looks[record]);

    const glm::mat4 sun = scene.sunProjection * scene.sunView;
    mainPass.constants = {scene.projection * scene.view, sun};
    depthPass.constants = recipe.hasPrepass ? mainPass.constants : std::array{sun, sun};
}

void sSortedScene::WriteBlocks(std::byte* output) const {
    for (const std::uint32_t block : blockOrder) {
        std::memcpy(output, scene.Block(block).data(), scene.Block(block).size_bytes());
        output += blockStride;
    }
}

} // namespace dihedral::Benchmark
