#pragma once

#include "../sScene.h"

namespace dihedral::Benchmark {

enum class eBaseline : std::uint8_t {
    Direct, ///< One draw for each object, from each mesh's own buffers and each material's own texture.
    Tuned,  ///< Instancing from pooled buffers, with the textures in arrays and the constants in one buffer.
};

/// As a material: that of a shadow pass or a prepass, which writes only depth.
constexpr std::uint32_t casterMaterial = 0xFFFFFFFF;
/// Suits the constant buffer offsets of every driver.
constexpr std::uint32_t constantAlignment = 256;
/// The most layers of a texture array that both APIs promise.
constexpr std::uint32_t pageLayers = 2048;

/// A scene in the form that suits one kind of hand-written drawing best.
struct sSortedScene {
    /// A transform's columns, with the colour in their last components.
    using Record = glm::mat4;

    /// Neighbouring records with one mesh. It is also an OpenGL indirect command.
    struct sGroup {
        std::uint32_t indexCount = 0;
        std::uint32_t objects = 0;
        std::uint32_t firstIndex = 0;
        std::uint32_t firstVertex = 0;
        std::uint32_t firstObject = 0;
    };

    /// Neighbouring groups with one material.
    struct sRun {
        std::uint32_t material = 0; ///< Where the textures are in arrays, the index of the array.
        std::uint32_t firstGroup = 0;
        std::uint32_t endGroup = 0;
    };

    /// Where an instanced object finds its material.
    struct sLookup {
        std::uint32_t firstVector = 0; ///< Of its constants.
        std::uint32_t layer = 0;
    };

    struct sPass {
        std::array<glm::mat4, 2> constants{}; ///< Its own view and projection, then the sun's.
        std::vector<sRun> runs;
    };

    /// Every mesh, one after another, with v = 0 at the top. All have the same counts.
    struct sGeometry {
        std::vector<sVertex> vertices;
        std::vector<std::uint16_t> indices;
    };

    /// `source` must outlive this.
    sSortedScene(const sScene& source, eBaseline baseline);

    bool IsTuned() const { return kind == eBaseline::Tuned; }
    std::size_t BlockBytes() const { return blockOrder.size() * blockStride; }
    /// Writes the blocks of `blockOrder`, `blockStride` bytes apart.
    void WriteBlocks(std::byte* output) const;

    std::span<const sVertex> Vertices(std::size_t mesh, std::size_t version = 0) const {
        return std::span(geometry[version].vertices).subspan(mesh * vertexCount, vertexCount);
    }
    std::span<const std::uint16_t> Indices(std::size_t mesh, std::size_t version = 0) const {
        return std::span(geometry[version].indices).subspan(mesh * indexCount, indexCount);
    }

    const sScene& scene;
    eBaseline kind;
    std::uint32_t blockStride = 0;
    std::uint32_t vertexCount = 0;
    std::uint32_t indexCount = 0;
    std::array<sGeometry, 2> geometry;
    std::vector<Record> records;
    std::vector<sLookup> lookups; ///< For each record, if the baseline is Tuned and its shader needs them.
    /// Blocks of the scene: each record's if the constants change, or else each material's.
    std::vector<std::uint32_t> blockOrder;
    std::vector<sGroup> groups;
    std::vector<std::uint32_t> groupMeshes;
    sPass depthPass; ///< Has no runs unless the scene has shadows or a prepass.
    sPass mainPass;
};

} // namespace dihedral::Benchmark
