#pragma once

#include "Cgltf.h"

namespace dihedral::Gltf {

cResult DecodeMeshopt(const cgltf_meshopt_compression& compression, std::span<const std::byte> packed,
                      std::vector<std::byte>& bytes);

struct sDracoAttribute {
    cgltf_component_type type = cgltf_component_type_invalid;
    std::size_t components = 0;
    std::vector<std::byte> bytes{}; ///< Tightly packed.
};

struct sDracoMesh {
    std::size_t vertexCount = 0;
    std::vector<std::uint32_t> indices{};
    std::vector<sDracoAttribute> attributes{};
};

/// Whether this build can call DecodeDraco.
bool HasDraco();
/// Gives the attributes that have `ids`, in that order.
cResult DecodeDraco(std::span<const std::byte> packed, std::span<const std::uint32_t> ids, sDracoMesh& mesh);

} // namespace dihedral::Gltf
