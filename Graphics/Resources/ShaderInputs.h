#pragma once

#include "cResourceState.h"
#include "cSamplerCache.h"

#include <Dihedral/Graphics/cConstantValue.h>

namespace dihedral::Internal {

// Constants for one block.
struct sConstants {
    std::vector<std::byte> bytes; // empty until they are supplied

    // The binder's notes: where they are in the flush that last used them.
    mutable std::uint64_t stagedInFlush = 0;
    mutable std::uint32_t offset = 0;
};

// What feeds one of a shader's resources.
struct sResourceBinding {
    std::shared_ptr<cResourceState> resource;
    std::shared_ptr<cSamplerState> sampler;
    sTextureView view{}; // an image has one mip

    bool operator==(const sResourceBinding&) const = default;
};

// Whether `bound` is the kind of thing that the shader declares.
cResult CheckResource(const sShaderResource& declared, const sResourceBinding& bound);

// Which of the shader's resources `bound` is for. `kind` is "texture", "buffer" or "image".
cResult FindResource(const sShaderPackage& package, std::string_view kind, std::string_view name,
                     const sResourceBinding& bound, std::size_t& index);

// Whether a generated struct is the one for `block`, which is null if the shader has no block of that name.
cResult CheckConstants(const sShaderBlock* block, std::string_view blockName, const sBlockIdentity* given,
                       std::size_t givenSize);

// Puts `value` into `block`, which holds the bytes of the Material block.
cResult WriteMember(const sShaderPackage& package, std::string_view name, cConstantValue value,
                    std::span<std::byte> block);

inline bool IsBuffer(const sShaderResource& declared) {
    return declared.kind == eShaderResource::ReadBuffer || declared.kind == eShaderResource::WriteBuffer;
}

// The library fills these two blocks, and the game all the others. The first is that of <Dihedral/ColorSpace.glsl>.
inline bool IsOutputBlock(const sShaderBlock& block) {
    return block.scope == eBlockScope::Frame && block.name == "DihedralOutput" && block.size == sizeof(glm::vec4);
}

inline bool IsViewBlock(const sShaderBlock& block) {
    return block.scope == eBlockScope::Frame && block.name == viewBlockName && block.size == sizeof(sViewConstants);
}

// As GLSL spells it.
std::string_view NameOf(eScalar scalar);

} // namespace dihedral::Internal
