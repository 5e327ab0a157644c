#include "Art.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cstddef>

namespace mygame::streaming {
namespace {

// Darkens an ellipse with a soft rim. Its centre is from the tile's corner.
void Darken(cField& map, glm::vec2 center, glm::vec2 radii, float strength) {
    const glm::ivec2 first = glm::max(glm::ivec2(glm::ceil(center - radii)) + mapGutter, 0);
    const glm::ivec2 end = glm::min(glm::ivec2(glm::ceil(center + radii)) + mapGutter, mapSide);
    const glm::vec2 scale = 1.0f / radii;
    for (int z = first.y; z < end.y; ++z) {
        const float down = (static_cast<float>(z - mapGutter) - center.y) * scale.y;
        float* const row = map.Row(z);
        for (int x = first.x; x < end.x; ++x) {
            const float across = (static_cast<float>(x - mapGutter) - center.x) * scale.x;
            const float outside = std::min(across * across + down * down, 1.0f);
            row[x] *= 1 - strength + strength * outside * outside;
        }
    }
}

std::uint32_t ToByte(float share) {
    return static_cast<std::uint32_t>(std::clamp(static_cast<int>(256 * share), 0, 255));
}

} // namespace

const dihedral::sVertexLayout& sGroundVertex::Layout() {
    using enum dihedral::eVertexFormat;
    static const dihedral::sVertexLayout layout{
        {{"inPosition", Float3, 0}, {"inMoisture", Float, offsetof(sGroundVertex, moisture)}}, sizeof(sGroundVertex)};
    return layout;
}

sTileMesh<sGroundVertex> ShapeGround(const sLand& land) {
    constexpr int side = tileSide / groundStep + 1;
    constexpr int margin = landMargin / groundStep;
    sTileMesh<sGroundVertex> mesh;
    mesh.vertices.reserve(side * side);
    mesh.indices.reserve(6 * side * side);
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            mesh.vertices.push_back({glm::vec3(x * groundStep, land.height.Row(z + margin)[x + margin], z * groundStep),
                                     land.moisture.Row(z + margin)[x + margin]});
            if (x == 0 || z == 0)
                continue;
            for (const int back : {0, side, side + 1, 0, side + 1, 1})
                mesh.indices.push_back(static_cast<std::uint16_t>(z * side + x - back));
        }
    }
    return mesh;
}

std::vector<std::uint32_t> PaintMap(const sLand& land, std::span<const sProp> props) {
    const sGrid grid{land.corner - std::int64_t{mapGutter}, {mapSide, mapSide}};
    cField coarseSun(land.height.Grid());
    std::ranges::transform(land.height.Values(), land.shade.Values(), coarseSun.Values().begin(),
                           [](float height, float shade) { return sLand::Sunlight(std::max(height, 0.0f), shade); });
    cField sun = coarseSun.Resampled(grid);
    cField sky(grid);
    std::ranges::fill(sky.Values(), 1.0f);
    for (const sProp& prop : props) {
        const glm::vec2 foot(prop.foot.x, prop.foot.z);
        // A shadow is shorter on ground that faces the sun.
        const float length = prop.height / (sunSlope + std::max(land.slopeX.At(foot + float{landMargin}), 0.0f));
        Darken(sun, foot + glm::vec2(length / 2, 0), {length / 2 + prop.radius / 2, prop.radius + 0.5f}, 0.92f);
        Darken(sky, foot, glm::vec2(1.9f * prop.radius), 0.45f);
    }

    const cField slopeX = land.slopeX.Resampled(grid);
    const cField slopeZ = land.slopeZ.Resampled(grid);
    cField bumps({grid.first, grid.count + 1});
    bumps.AddNoise(11, 1.7f, 7);
    bumps.AddNoise(4, 0.5f, 8);
    std::vector<std::uint32_t> pixels(mapSide * mapSide);
    for (int z = 0; z < mapSide; ++z) {
        const float* const bump = bumps.Row(z);
        const float* const nextBump = bumps.Row(z + 1);
        const float* const across = slopeX.Row(z);
        const float* const down = slopeZ.Row(z);
        const float* const sunlight = sun.Row(z);
        const float* const skylight = sky.Row(z);
        std::uint32_t* const row = &pixels[z * mapSide];
        for (int x = 0; x < mapSide; ++x) {
            // Meadows are smooth, and crags rough.
            const float steepness = across[x] * across[x] + down[x] * down[x];
            const float roughness = 0.1f + 1.4f * steepness / (1 + steepness);
            row[x] = ToByte((across[x] + roughness * (bump[x + 1] - bump[x])) / 4 + 0.5f) |
                     ToByte((down[x] + roughness * (nextBump[x] - bump[x])) / 4 + 0.5f) << 8 |
                     ToByte(sunlight[x]) << 16 | ToByte(skylight[x]) << 24;
        }
    }
    return pixels;
}

} // namespace mygame::streaming
