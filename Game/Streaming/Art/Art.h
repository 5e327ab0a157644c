#pragma once

#include "sLand.h"

#include <Dihedral/Engine/Meshes/sMeshDescriptor.h>

#include <array>

/// What the valley is made of. All of it depends on the tile alone, and needs no device.
namespace mygame::streaming {

/// Positions are from the tile's corner.
template <typename Vertex>
struct sTileMesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;

    /// Its one submesh is its first triangle, if it has any.
    dihedral::sMeshDescriptor Describe(std::string_view name) const {
        static constexpr std::array<dihedral::sSubmesh, 2> firstTriangle{{{0, 3}, {0, 0}}};
        return {.name = name,
                .vertices = vertices,
                .layout = &Vertex::Layout(),
                .submeshes = std::span(firstTriangle).subspan(indices.empty() ? 1 : 0, 1),
                .indices16 = indices};
    }
    std::size_t Bytes() const { return vertices.size() * sizeof(Vertex) + indices.size() * sizeof(std::uint16_t); }
};

struct sGroundVertex {
    glm::vec3 position;
    float moisture;

    static const dihedral::sVertexLayout& Layout();
};

struct sPropVertex {
    glm::vec3 position;
    std::uint32_t normal;
    std::uint32_t color; ///< The square root of the linear colour, and in alpha the sunlight.

    static const dihedral::sVertexLayout& Layout();
};

/// A tree or a rock.
struct sProp {
    enum class eKind : std::uint8_t { Conifer, Broadleaf, Rock };

    eKind kind;
    glm::vec3 foot; ///< From the tile's corner.
    float height;
    float radius;
    std::uint32_t seed;
};

/// A tile's map has a texel for each metre, and a gutter of its neighbours' texels. That is half a texel of the last
/// mip, so every mip filters to the same values on both sides of an edge.
constexpr int mapMips = 5;
constexpr int mapGutter = 1 << (mapMips - 2);
constexpr int mapSide = tileSide + 2 * mapGutter;
constexpr int grainSide = 256;

/// Those of the tile, and those around it that shade its map.
std::vector<sProp> ScatterProps(const sLand& land);
/// Of the props that stand in the tile.
sTileMesh<sPropVertex> ShapeProps(const sLand& land, std::span<const sProp> props);
sTileMesh<sGroundVertex> ShapeGround(const sLand& land);
/// RGBA8: the slopes along X and Z from -2 to 2, the sunlight, and how much of the sky the trees leave.
std::vector<std::uint32_t> PaintMap(const sLand& land, std::span<const sProp> props);
/// R8 noise that repeats, for clouds, ripples and what is finer than a map.
std::vector<std::uint8_t> PaintGrain();

} // namespace mygame::streaming
