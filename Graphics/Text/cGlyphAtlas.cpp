#include "cGlyphAtlas.h"

#include <bit>
#include <cmath>

namespace dihedral::Internal {
namespace {

// Without SSE4, std::floor is a call.
std::int64_t RoundDown(float value) {
    const auto truncated = static_cast<std::int64_t>(value);
    return truncated - (static_cast<float>(truncated) > value ? 1 : 0);
}

} // namespace

cResult cGlyphAtlas::Place(std::span<const sPlacedGlyph> glyphs, float emSize, std::vector<sGlyphQuad>& quads) {
    // Small glyphs are spaced evenly only with a picture for each quarter of a pixel. The largest are magnified.
    constexpr float largestShifted = 48;
    const int shiftBits = emSize <= largestShifted ? 2 : 0;
    const auto shifts = static_cast<float>(1 << shiftBits);
    const float drawnSize = std::min(emSize, static_cast<float>(std::min(m_side / 4, 512)));
    const float magnification = emSize / drawnSize;
    const std::uint64_t sizeKey = std::uint64_t{std::bit_cast<std::uint32_t>(drawnSize)} << 32;

    quads.clear();
    for (const sPlacedGlyph& glyph : glyphs) {
        const std::int64_t steps = RoundDown(glyph.origin.x * shifts + 0.5f);
        const auto shift = static_cast<std::uint32_t>(magnification == 1 ? steps & ((1 << shiftBits) - 1) : 0);
        const std::uint64_t key = sizeKey | glyph.glyph << 2 | shift;
        sRecent& recent =
            m_recent[static_cast<std::size_t>((key + (key >> 32) * 2654435761u / 65536) % m_recent.size())];
        if (recent.key != key) [[unlikely]] {
            DIHEDRAL_TRY(Fetch(key, glyph.glyph, drawnSize, static_cast<float>(shift) / shifts, recent));
            if (recent.key != key)
                break;
        }
        const sGlyphQuad& quad = recent.quad;
        const glm::vec2 origin(static_cast<float>(steps - shift) / shifts, glyph.origin.y);
        quads.push_back({origin + magnification * quad.corner, magnification * quad.size, quad.atlasCorner,
                         quad.atlasScale / magnification});
    }
    return {};
}

void cGlyphAtlas::Clear() {
    m_quads.clear();
    m_recent.fill({});
    m_shelves.clear();
    ++m_generation;
}

cResult cGlyphAtlas::Fetch(std::uint64_t key, GlyphId glyph, float emSize, float shift, sRecent& recent) {
    if (const auto known = m_quads.find(key); known != m_quads.end()) {
        recent = {key, known->second};
        return {};
    }
    constexpr std::size_t mostGlyphs = 65536;
    RasterizeGlyph(m_typeface.OutlineOf(glyph), emSize, shift, std::min(m_side, 2000), m_image);
    const std::optional<glm::ivec2> corner = m_quads.size() < mostGlyphs ? Allocate(m_image.size) : std::nullopt;
    if (!corner)
        return {};
    DIHEDRAL_TRY(m_write(*corner, m_image));
    // The quad ends in the middle of the clear border, so filtering reads nothing else.
    const float scale = emSize / m_image.emSize;
    const auto side = static_cast<float>(m_side);
    const sGlyphQuad quad{scale * (glm::vec2(m_image.corner) + 0.5f), scale * glm::vec2(m_image.size - 1),
                          (glm::vec2(*corner) + 0.5f) / side, 1 / (scale * side)};
    m_quads.emplace(key, quad);
    recent = {key, quad};
    return {};
}

std::optional<glm::ivec2> cGlyphAtlas::Allocate(glm::ivec2 size) {
    // Heights are rounded up, by at most a quarter, so that glyphs of about one height share shelves.
    const int step = std::max(static_cast<int>(std::bit_floor(static_cast<unsigned>(size.y))) / 4, 1);
    const int height = std::min((size.y + step - 1) / step * step, m_side);
    for (sShelf& shelf : m_shelves) {
        if (shelf.height == height && shelf.used + size.x <= m_side)
            return glm::ivec2(std::exchange(shelf.used, shelf.used + size.x), shelf.top);
    }
    const int top = m_shelves.empty() ? 0 : m_shelves.back().top + m_shelves.back().height;
    if (top + height > m_side)
        return {};
    m_shelves.push_back({top, height, size.x});
    return glm::ivec2(0, top);
}

} // namespace dihedral::Internal
