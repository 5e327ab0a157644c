#pragma once

#include "cSource.h"

// The readers of each kind of element.
namespace dihedral::Gltf {

/// The file's TEXCOORD sets that become a vertex's two.
using UvSets = std::array<int, 2>;

/// An image that is yet to be decoded.
struct sEncodedImage {
    std::size_t source = 0;             ///< Its index in the file.
    std::span<const std::byte> bytes{}; ///< Empty if it is skipped.
};

/// Adds each material and then the default one, with their images as yet without pixels.
cResult ReadMaterials(cSource& source, const sSceneReadOptions& options, sSceneData& scene, std::vector<UvSets>& uvSets,
                      std::vector<sEncodedImage>& images);

/// For a map whose image cannot be read.
void DropMap(sPbrMaterial& material, sPbrMap& map);

/// All but its material.
cResult ReadPrimitive(const cSource& source, const cgltf_primitive& from, const sPbrMaterial& material, UvSets uvSets,
                      sPrimitiveData& primitive);

/// All but the clips. `meshes` gives each mesh's primitives, and `nodeIndices` gets each node's place in the rig.
cResult ReadRig(const cSource& source, std::span<const sItemRange> meshes, sRigData& rig,
                std::vector<std::uint32_t>& nodeIndices);

cResult ReadClip(const cSource& source, const cgltf_animation& animation, std::span<const sNode> nodes,
                 std::span<const std::uint32_t> nodeIndices, sClip& clip);

} // namespace dihedral::Gltf
