#include "sLand.h"

#include <algorithm>
#include <cmath>

namespace mygame::streaming {
namespace {

// No mountain's shadow is longer, so neighbouring tiles find the same ones.
constexpr int longestShadow = 1600;

// Sharp crests from 0 to about 1. Each octave is strongest on the crests of the one before, so hollows stay smooth.
cField Ridges(const sGrid& grid) {
    cField ridges(grid);
    cField octave(grid);
    const std::span<float> sums = ridges.Values();
    const std::span<float> noise = octave.Values();
    std::vector<float> weights(sums.size(), 1);
    float strength = 0.56f;
    for (const int period : {1310, 610, 283, 131, 59, 27}) {
        octave.AddNoise(period, 1, period);
        for (std::size_t i = 0; i < sums.size(); ++i) {
            const float crest = 1 - std::abs(noise[i]);
            const float value = crest * crest * weights[i];
            sums[i] += strength * value;
            weights[i] = 0.3f + 0.7f * value;
            noise[i] = 0;
        }
        strength *= 0.47f;
    }
    return ridges;
}

cField Heights(const sGrid& grid) {
    cField heights = Ridges(grid);
    cField hills(grid);
    hills.AddNoise(430, 1, 1);
    hills.AddNoise(150, 0.4f, 2);
    hills.AddNoise(47, 0.1f, 3);
    for (int z = 0; z < grid.count.y; ++z) {
        const double middle = ValleyMiddle(static_cast<double>(grid.first.y + z * grid.step));
        const auto firstAside = static_cast<int>(grid.first.x - std::llround(middle));
        const auto fraction = static_cast<float>(middle - std::round(middle));
        float* const row = heights.Row(z);
        const float* const hill = hills.Row(z);
        for (int x = 0; x < grid.count.x; ++x) {
            const float aside = (static_cast<float>(firstAside + x * grid.step) - fraction) / 640;
            const float rise = aside * aside / (1 + aside * aside);
            row[x] = 30 * hill[x] - 17 + rise * (30 + 820 * row[x] * (0.25f + 0.75f * rise));
        }
    }
    return heights;
}

cField ShadeHeights(const cField& heights) {
    const sGrid& grid = heights.Grid();
    cField shade(grid);
    // Going down the columns keeps each step from waiting for the one before.
    for (int x = 1; x < grid.count.x; ++x) {
        for (int z = 0; z < grid.count.y; ++z)
            shade.Row(z)[x] = std::max(shade.Row(z)[x - 1], heights.Row(z)[x - 1]) - sunSlope * groundStep;
    }
    return shade;
}

cField Slopes(const cField& heights, sGrid grid, glm::i64vec2 step) {
    grid.first -= step;
    const cField behind = heights.Resampled(grid);
    grid.first += step + step;
    const cField ahead = heights.Resampled(grid);
    grid.first -= step;
    cField slopes(grid);
    std::ranges::transform(ahead.Values(), behind.Values(), slopes.Values().begin(),
                           [](float to, float from) { return (to - from) / (2 * groundStep); });
    return slopes;
}

} // namespace

double ValleyMiddle(double z) {
    return 330 * std::sin(z / 1130) + 520 * std::sin(z / 3170 + 1);
}

sLand::sLand(glm::ivec2 tile) : corner(glm::i64vec2(tile) * std::int64_t{tileSide}) {
    const sGrid grid{corner - std::int64_t{landMargin}, glm::ivec2((tileSide + 2 * landMargin) / groundStep + 1),
                     groundStep};
    const cField heights = Heights({grid.first - glm::i64vec2(longestShadow, groundStep),
                                    grid.count + glm::ivec2(longestShadow / groundStep + 2, 3), groundStep});
    height = heights.Resampled(grid);
    slopeX = Slopes(heights, grid, {groundStep, 0});
    slopeZ = Slopes(heights, grid, {0, groundStep});
    shade = ShadeHeights(heights).Resampled(grid);
    moisture = cField(grid);
    moisture.AddNoise(370, 1, 4);
    moisture.AddNoise(90, 0.6f, 5);
    moisture.AddNoise(31, 0.3f, 6);
}

float sLand::Sunlight(float pointHeight, float shadeHeight) {
    constexpr float softness = 14;
    return std::clamp(1 + (pointHeight - shadeHeight) / softness, 0.0f, 1.0f);
}

} // namespace mygame::streaming
