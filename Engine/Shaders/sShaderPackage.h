#pragma once

#include <Dihedral/Engine/Images/sImage.h>
#include <Dihedral/Engine/Shaders/sBlockIdentity.h>
#include <Dihedral/Engine/cResult.h>

#include <glm/mat4x4.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

// What ShaderBuilder hands to the back ends. Games need none of this: they use cShader.
namespace dihedral {

/// How many of each thing a shader may use, and where both back ends expect them.
namespace ShaderLimits {
/// Constant blocks use register b<slot> and uniform binding <slot>.
constexpr std::uint32_t blockSlots = 8;
constexpr std::uint32_t blockBytes = 16384;
/// Textures use registers t<slot> and s<slot>, and texture unit <slot>.
constexpr std::uint32_t textureSlots = 16;
/// Storage buffers and images share these. They use register u<slot>, or t<textureSlots + slot> for a buffer that
/// is only read, and storage binding or image unit <slot>. HLSL sees a buffer as Buffer<uint> or
/// RWBuffer<uint>, so its views are typed: DXGI_FORMAT_R32_UINT, one element for each 4 bytes, and no RAW flag.
constexpr std::uint32_t storageSlots = 8;
/// Vertex inputs use the semantic TEXCOORD<location>. The first `objectRows` locations are vec4s: the columns of
/// the object's transform in xyz, with its colour's r, g, b and a in w. The Object block follows as one uvec4 for
/// each 16 bytes, and the mesh's attributes come last.
constexpr std::uint32_t inputLocations = 16;
constexpr std::uint32_t objectRows = 4;
constexpr std::uint32_t objectBlockBytes = 128;
constexpr std::uint32_t colorTargets = 8;
/// The merging stages read materials from a Buffer<uint4> in register t<recordSlot>, or a usamplerBuffer on that
/// texture unit. A material's record is a header and then its Material block. The header is 16 halves of 16 bits:
/// the first two are the record's own row as a float, and each other is the layer of one texture.
constexpr std::uint32_t recordSlot = textureSlots + storageSlots;
constexpr std::uint32_t headerRows = 2;
constexpr std::uint32_t firstLayerHalf = 2;
constexpr std::uint32_t headerHalves = 16;
} // namespace ShaderLimits

/// The block View of <Dihedral/Standard.glsl>, which the library fills.
struct sViewConstants {
    glm::mat4 view;
    glm::mat4 projection;
    glm::mat4 viewProjection;
    glm::mat4 inverseViewProjection;
    glm::vec3 cameraPosition;
    float time;
    glm::vec4 viewport; ///< x, y, width and height in pixels.
};
constexpr std::string_view viewBlockName = "View";

enum class eShaderStage : std::uint8_t { Vertex, Fragment, Compute };
constexpr std::size_t shaderStageCount = 3;

/// All are empty for a stage that the shader lacks. The entry point is `main`.
struct sStageSource {
    std::string hlsl;
    std::string glsl;
    std::vector<std::byte> bytecode; ///< Of the HLSL. Empty if the build had no compiler for it.

    bool operator==(const sStageSource&) const = default;
};

using StageSources = std::array<sStageSource, shaderStageCount>;

/// An attribute that the vertex stage reads from the mesh.
struct sShaderInput {
    std::string name;
    std::uint32_t location = 0;
    eScalar scalar = eScalar::Float;
    std::uint32_t components = 4;

    bool operator==(const sShaderInput&) const = default;
};

/// A colour that the fragment stage writes.
struct sShaderOutput {
    std::uint32_t location = 0;
    eScalar scalar = eScalar::Float;
    std::uint32_t components = 4;

    bool operator==(const sShaderOutput&) const = default;
};

/// A uniform block that some stage reads.
struct sShaderBlock {
    std::string name;
    eBlockScope scope = eBlockScope::Frame;
    std::uint64_t layout = 0;        ///< As in sBlockIdentity.
    std::uint32_t slot = 0;          ///< Unused for the Object block.
    std::uint32_t size = 0;          ///< A multiple of 16, and the size of the generated struct.
    std::vector<std::byte> defaults; ///< `size` bytes, or empty if the game must supply the block.

    bool operator==(const sShaderBlock&) const = default;
};

/// A Texture or ShadowTexture takes a texture slot, and the rest take a storage slot.
enum class eShaderResource : std::uint8_t { Texture, ShadowTexture, ReadBuffer, WriteBuffer, Image };

/// What a 2D texture reads as when the game binds none. For a shadow texture White means unshadowed.
enum class eDefaultTexture : std::uint8_t { None, White, Black, FlatNormal };

/// Only compute shaders have a WriteBuffer or an Image.
struct sShaderResource {
    std::string name; ///< For a buffer, the name of its block.
    eShaderResource kind = eShaderResource::Texture;
    std::uint32_t slot = 0;
    eTextureType textureType = eTextureType::Texture2D;
    eScalar scalar = eScalar::Float;
    eFormat imageFormat = eFormat::None;
    eDefaultTexture defaultTexture = eDefaultTexture::None;
    std::uint32_t minimumBytes = 0; ///< Of a buffer: its fixed members and one element of an unsized array.
    std::uint8_t layerHalf = 0;     ///< Where a record's header has this texture's layer. With 0, that is layer 0.

    bool operator==(const sShaderResource&) const = default;

    /// The merging stages declare such a texture as an array.
    bool IsPlainTexture() const { return kind == eShaderResource::Texture && textureType == eTextureType::Texture2D; }
};

/// One built effect: its stages in both languages, and what they read. Whatever no stage uses is left out.
struct sShaderPackage {
    std::string name;
    StageSources stages;
    std::vector<sShaderInput> inputs;
    std::vector<sShaderOutput> outputs;
    std::vector<sShaderBlock> blocks;
    std::vector<sShaderResource> resources;
    bool readsVertexIndex = false;
    bool readsInstanceIndex = false;
    /// The shader promises to put each vertex at `viewProjection * ObjectTransform() * position`, for a position
    /// within the mesh's bounds, so objects outside the view can be culled.
    bool staysWithinBounds = false;
    /// gl_Position is worked out from the View block's `view`, `projection` or `viewProjection`.
    bool isPlacedByCamera = false;
    /// The same stages for a batch whose objects have different materials. Empty if the shader cannot have them.
    StageSources mergingStages{};
    /// Of their attribute that gives each object the first row of its material's record. It is a float, because Wine
    /// reads no integers with a stride of 0.
    std::uint32_t recordLocation = 0;

    bool operator==(const sShaderPackage&) const = default;

    const sStageSource& Stage(eShaderStage stage) const { return stages[static_cast<std::size_t>(stage)]; }
    bool IsCompute() const { return !Stage(eShaderStage::Compute).glsl.empty(); }
    bool CanMerge() const { return !mergingStages[0].glsl.empty(); }
};

/// The bytes of a .shader file: versioned, checksummed, and the same on every platform.
std::vector<std::byte> EncodeShaderPackage(const sShaderPackage& package);

/// Refuses damaged bytes, and any slot, location, size or enumerator outside its range.
cResult DecodeShaderPackage(std::span<const std::byte> bytes, sShaderPackage& package);

} // namespace dihedral
