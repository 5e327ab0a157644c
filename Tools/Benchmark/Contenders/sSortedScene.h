#pragma once

#include "../sScene.h"

namespace dihedral::Benchmark {

/// As a material: the shadow pass's, which writes only depth.
constexpr std::uint32_t casterMaterial = 0xFFFFFFFF;
/// Suits the constant buffer offsets of every driver.
constexpr std::uint32_t constantAlignment = 256;

/// A scene in the form that suits hand-written drawing best.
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
        std::uint32_t material = 0;
        std::uint32_t firstGroup = 0;
        std::uint32_t endGroup = 0;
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
    explicit sSortedScene(const sScene& source);

    /// Writes each object's constants, `blockStride` bytes apart.
    void WriteBlocks(std::byte* output) const;

    std::span<const sVertex> Vertices(std::size_t mesh, std::size_t version = 0) const {
        return std::span(geometry[version].vertices).subspan(mesh * vertexCount, vertexCount);
    }
    std::span<const std::uint16_t> Indices(std::size_t mesh, std::size_t version = 0) const {
        return std::span(geometry[version].indices).subspan(mesh * indexCount, indexCount);
    }

    const sScene& scene;
    std::uint32_t blockStride = 0;
    std::uint32_t vertexCount = 0;
    std::uint32_t indexCount = 0;
    std::array<sGeometry, 2> geometry;
    std::vector<Record> records;
    std::vector<sGroup> groups;
    std::vector<std::uint32_t> groupMeshes;
    sPass shadowPass; ///< Has no runs unless the scene has shadows.
    sPass mainPass;
};

} // namespace dihedral::Benchmark
