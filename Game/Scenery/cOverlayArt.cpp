#include "cOverlayArt.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_precision.hpp>
#include <imgui.h>

namespace mygame {

using namespace dihedral;

namespace {

// The disc has a middle row and column, which stretch into a panel's sides.
constexpr int discRadius = 10;

cResult LoadAnyFont(cFont& font) {
    cResult result = font.LoadSystemFont();
    if (result.Code() != eResult::FileNotFound)
        return result;
    Log(eLogLevel::Info, Concat(result.Message(), "; using Dear ImGui's"));
    ImFontAtlas fonts;
    fonts.AddFontDefault();
    const ImFontConfig& builtIn = fonts.ConfigData[0];
    return font.LoadFromMemory({builtIn.FontData, static_cast<std::size_t>(builtIn.FontDataSize), 1}, "ProggyClean");
}

} // namespace

glm::vec4 Paint(std::uint32_t rgb, float alpha) {
    return {glm::convertSRGBToLinear(glm::vec3(rgb >> 16, rgb >> 8 & 255, rgb & 255) / 255.0f), alpha};
}

cResult cOverlayArt::Initialize() {
    constexpr int side = 2 * discRadius + 1;
    std::vector<glm::u8vec4> pixels;
    for (int y = -discRadius; y <= discRadius; ++y) {
        for (int x = -discRadius; x <= discRadius; ++x)
            pixels.emplace_back(255, 255, 255,
                                255 * glm::clamp(discRadius + 1 - glm::length(glm::vec2(x, y)), 0.0f, 1.0f));
    }
    cTexture disc;
    cSpriteEffect effect;
    DIHEDRAL_TRY(disc.Initialize({.name = "Panel", .width = side, .height = side, .pixels = pixels}));
    DIHEDRAL_TRY(effect.Initialize());
    DIHEDRAL_TRY(m_disc.Initialize(effect, disc));
    return LoadAnyFont(m_font);
}

void cOverlayArt::DrawPanel(glm::vec2 from, glm::vec2 to, float radius, const glm::vec4& color) const {
    from = glm::round(from);
    to = glm::round(to);
    radius = std::floor(std::min({radius, (to.x - from.x) / 2, (to.y - from.y) / 2}));
    const std::array<glm::vec2, 4> cuts{from, from + radius, to - radius, to};
    constexpr std::array sourceCuts{0, discRadius, discRadius + 1, 2 * discRadius + 1};
    for (std::size_t y = 0; y < 3; ++y) {
        for (std::size_t x = 0; x < 3; ++x) {
            const glm::vec2 corner(cuts[x].x, cuts[y].y);
            const glm::ivec2 pixels(sourceCuts[x + 1] - sourceCuts[x], sourceCuts[y + 1] - sourceCuts[y]);
            const glm::vec2 size = glm::vec2(cuts[x + 1].x, cuts[y + 1].y) - corner;
            if (size.x > 0 && size.y > 0)
                m_disc.Draw({.position = corner,
                             .source = {sourceCuts[x], sourceCuts[y], pixels.x, pixels.y},
                             .scale = size / glm::vec2(pixels),
                             .color = color});
        }
    }
}

} // namespace mygame
