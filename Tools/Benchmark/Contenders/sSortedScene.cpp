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

} // namespace

sSortedScene::sSortedScene(const sScene& source)
    : scene(source), blockStride(std::max(scene.recipe.blockVectors * 16, constantAlignment)),
      vertexCount(static_cast<std::uint32_t>(scene.meshes[0][0].vertices.size())),
      indexCount(static_cast<std::uint32_t>(scene.meshes[0][0].indices.size())), geometry{JoinMeshes(scene.meshes[0]),
                                                                                          JoinMeshes(scene.meshes[1])} {
    // With the records in order of mesh, one upload serves the shadow pass and the main pass.
    const bool hasShadows = scene.recipe.shading == eShading::Shadowed;
    std::vector<std::uint32_t> objects = Sequence(scene.looks.size());
    if (!scene.KeepsOrder())
        SortByLook(objects, scene.looks, hasShadows);
    std::vector<sLook> looks;
    records.reserve(objects.size());
    for (const std::uint32_t object : objects) {
        Record& record = records.emplace_back(scene.placements[object].transform);
        for (int column = 0; column < 4; ++column)
            record[column].w = scene.placements[object].color[column];
        looks.push_back(scene.looks[object]);
    }

    std::vector<std::uint32_t> drawOrder = Sequence(records.size());
    if (hasShadows) {
        for (const std::uint32_t record : drawOrder)
            AddToPass(*this, shadowPass, record, {looks[record].mesh, casterMaterial});
        SortByLook(drawOrder, looks, false);
    }
    for (const std::uint32_t record : drawOrder)
        AddToPass(*this, mainPass, record, looks[record]);

    const glm::mat4 sun = scene.sunProjection * scene.sunView;
    shadowPass.constants = {sun, sun};
    mainPass.constants = {scene.projection * scene.view, sun};
}

void sSortedScene::WriteBlocks(std::byte* output) const {
    for (std::size_t object = 0; object < records.size(); ++object)
        std::memcpy(output + object * blockStride, scene.Block(object).data(), scene.Block(object).size_bytes());
}

} // namespace dihedral::Benchmark
