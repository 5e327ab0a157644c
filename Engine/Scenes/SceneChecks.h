#pragma once

#include <Dihedral/Engine/Scenes/sSceneData.h>

#include <span>

// These refuse with InvalidArgument, and may throw std::bad_alloc.
namespace dihedral {

cResult CheckRigData(const sRigData& rig);
cResult CheckSceneImage(const sSceneImage& image);
/// All of CheckScene but its pass over each vertex and index.
cResult CheckSceneStructure(const sSceneData& scene);

cResult NoSuchItem(std::string_view kind, std::uint64_t index, std::uint64_t count);

bool AreFloatBytesFinite(std::span<const std::byte> floats);
/// For values that are made of floats alone.
template <typename Values>
bool AreFloatsFinite(const Values& values) {
    return AreFloatBytesFinite(std::as_bytes(std::span(values)));
}

inline bool IsFinite(const sSceneVertex& vertex) {
    const auto& [first, second] = vertex.uvs;
    const glm::vec3 zeros = vertex.position * 0.0f + glm::vec3(first * 0.0f + second * 0.0f, 0);
    return zeros.x + zeros.y + zeros.z == 0;
}

} // namespace dihedral
