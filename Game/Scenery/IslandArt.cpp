#include "IslandArt.h"

#include "Maths.h"
#include "cOverlayArt.h"

#include <glm/gtc/color_space.hpp>
#include <glm/packing.hpp>

namespace mygame::island {

using namespace dihedral;

namespace {

// From 0 to 1. It repeats after `period` cells.
float SmoothNoise(glm::vec2 point, int period, int seed) {
    const glm::ivec2 cell = glm::floor(point);
    const auto at = [&](int x, int y) {
        return Scramble(static_cast<std::uint32_t>(((cell.x + x) & (period - 1)) + 131 * ((cell.y + y) & (period - 1)) +
                                                   7919 * seed));
    };
    const glm::vec2 share = glm::smoothstep(0.0f, 1.0f, glm::fract(point));
    return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

// 1 within a shape and 0 outside, given how many pixels inside its edge a point lies.
float Inside(float pixels) {
    return glm::clamp(pixels + 0.5f, 0.0f, 1.0f);
}

// `place` runs from 0 to 1 across the tile.
glm::vec4 TerrainColor(int terrain, int corners, glm::vec2 place) {
    constexpr std::array<std::uint32_t, terrains> grounds{0x0A2340, 0x0F4268, 0x1F86A0, 0xE3CD96, 0x6FA854, 0x3F7F4B};
    constexpr std::array<std::uint32_t, terrains> rims{0x0A2340, 0x0C3256, 0x176488, 0xF4FBF6, 0x4C8244, 0x2C6140};
    const auto bit = [&](int index) { return static_cast<float>(corners >> index & 1); };
    const float height = glm::mix(glm::mix(bit(0), bit(1), place.x), glm::mix(bit(2), bit(3), place.x), place.y);
    const float depth = tileSide * (height - 0.45f + 0.16f * (SmoothNoise(4.0f * place, 4, terrain) - 0.5f));
    const glm::vec2 grain = terrain < 3 ? glm::vec2(4, 16) : glm::vec2(16);
    const float speckle = 0.94f + 0.12f * SmoothNoise(grain * place, terrain < 3 ? 4 : 16, 20 + terrain);
    const glm::vec3 color = glm::mix(Paint(rims[terrain]), speckle * Paint(grounds[terrain]), Inside(depth - 2.5f));
    return {color, Inside(depth)};
}

glm::vec4 TreeColor(int kind, glm::vec2 place) {
    constexpr std::array<std::uint32_t, 4> leaves{0x2F7444, 0x4C9448, 0x25604A, 0x93AE48};
    const glm::vec2 offset = float{tileSide} * (place - 0.44f);
    const float radius = 10.5f + std::sin(7 * std::atan2(offset.y, offset.x) + static_cast<float>(kind));
    const float crown = Inside(radius - glm::length(offset));
    const float light = 1.1f - 0.06f * (offset.x + offset.y) + 0.6f * (SmoothNoise(10.0f * place, 16, kind) - 0.5f);
    const float shadow = 0.5f * Inside((11.5f - glm::length(offset - 3.5f)) / 3);
    return {crown * std::max(light, 0.2f) * glm::vec3(Paint(leaves[kind % leaves.size()])), std::max(crown, shadow)};
}

template <typename Painter>
cResult PaintTexture(std::string_view name, glm::uvec2 size, std::uint32_t mips, cTexture& texture, Painter paint) {
    std::vector<std::uint32_t> pixels;
    for (std::uint32_t y = 0; y < size.y; ++y) {
        for (std::uint32_t x = 0; x < size.x; ++x) {
            const glm::vec4 color = paint(glm::vec2(x, y) + 0.5f);
            pixels.push_back(glm::packUnorm4x8({glm::convertLinearToSRGB(glm::vec3(color)), color.a}));
        }
    }
    return texture.Initialize({.name = name, .width = size.x, .height = size.y, .mips = mips, .pixels = pixels});
}

} // namespace

int TerrainAt(glm::ivec2 corner) {
    const glm::vec2 point = corner;
    const float hills = 0.7f * SmoothNoise(point / 6.0f, 64, 11) + 0.3f * SmoothNoise(point / 2.5f, 64, 12);
    const float height = 4.9f + 3.4f * hills - glm::length(point / glm::vec2(2.6f, 1.5f));
    return std::clamp(static_cast<int>(height), 0, terrains - 1);
}

cResult MakeTiles(cTexture& texture) {
    return PaintTexture("Tiles", glm::uvec2(wholeTile + 1, terrains + 1) * glm::uvec2(tileSide), 1, texture,
                        [](glm::vec2 pixel) {
                            const glm::vec2 place = pixel / glm::vec2(tileSide);
                            const glm::ivec2 tile = place;
                            return tile.y < terrains ? TerrainColor(tile.y, tile.x, glm::fract(place))
                                                     : TreeColor(tile.x, glm::fract(place));
                        });
}

cResult MakeButterfly(int kind, cTexture& texture) {
    cRandom random(static_cast<std::uint32_t>(kind));
    const float hue = Share(kind, butterflyKinds);
    const float foreRadius = random.Between(6, 7.5f);
    const float hindRadius = random.Between(4, 5.5f);
    const glm::vec2 spot(random.Between(8, 11), random.Between(-8, -4));
    return PaintTexture(Concat("Butterfly ", kind), {32, 32}, allMips, texture, [&](glm::vec2 pixel) {
        const glm::vec2 point(std::abs(pixel.x - 16), pixel.y - 16);
        const float wing =
            std::max(foreRadius - glm::distance(point, {7.5f, -5}), hindRadius - glm::distance(point, {5.5f, 6}));
        const float body = 1.4f - glm::length(point / glm::vec2(1, 6));
        glm::vec3 color =
            glm::mix(glm::mix(Palette(hue), glm::vec3(1), 0.12f), Palette(hue + 0.04f), std::min(point.x / 10, 1.0f));
        color = glm::mix(color, glm::vec3(1), Inside(1.6f - glm::distance(point, spot)));
        color *= glm::mix(0.2f, 1.0f, Inside(wing - 0.3f) * Inside(-body));
        return glm::vec4(color, Inside(std::max(wing, body)));
    });
}

} // namespace mygame::island
