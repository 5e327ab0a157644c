#include "Art.h"

#include <algorithm>

namespace mygame::streaming {

std::vector<std::uint8_t> PaintGrain() {
    cField grain({.count{grainSide, grainSide}});
    float strength = 0.26f;
    for (int period = grainSide / 4; period >= 2; period /= 2) {
        grain.AddNoise(period, strength, period, grainSide / period);
        strength *= 0.62f;
    }
    std::vector<std::uint8_t> pixels;
    for (const float value : grain.Values())
        pixels.push_back(static_cast<std::uint8_t>(255 * std::clamp(value + 0.5f, 0.0f, 1.0f)));
    return pixels;
}

} // namespace mygame::streaming
