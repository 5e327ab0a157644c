#pragma once

#include "Rasterizer.h"
#include "TextLayout.h"

#include <functional>

namespace dihedral::Internal {

// Where a glyph is drawn, and its rectangle in the atlas, whose sides are 1 long.
struct sGlyphQuad {
    glm::vec2 corner{0};
    glm::vec2 size{0};
    glm::vec2 atlasCorner{0};
    float atlasScale = 0; // the size in the atlas over `size`
};

// Packs glyphs into one square of coverage as they are met. It calls no graphics API.
class cGlyphAtlas {
public:
    // Takes a new glyph's pixels to the given corner of the square.
    using Writer = std::function<cResult(glm::ivec2 corner, const sGlyphImage& image)>;

    cGlyphAtlas(cTypeface& typeface, int side, Writer write)
        : m_typeface(typeface), m_side(side), m_write(std::move(write)) {}

    // Gives a quad for each glyph, or for as many as there is room for. An empty atlas has room for at least one.
    cResult Place(std::span<const sPlacedGlyph> glyphs, float emSize, std::vector<sGlyphQuad>& quads);
    // Makes room by forgetting every glyph.
    void Clear();
    // Quads stay right until this changes.
    std::uint64_t Generation() const { return m_generation; }

private:
    struct sShelf {
        int top = 0;
        int height = 0;
        int used = 0;
    };
    struct sRecent {
        std::uint64_t key = 0; // no glyph's, since its size would be 0
        sGlyphQuad quad;
    };

    // Leaves `recent` as it is if there is no room.
    cResult Fetch(std::uint64_t key, GlyphId glyph, float emSize, float shift, sRecent& recent);
    std::optional<glm::ivec2> Allocate(glm::ivec2 size);

    cTypeface& m_typeface;
    int m_side;
    Writer m_write;
    std::unordered_map<std::uint64_t, sGlyphQuad> m_quads; // from each glyph's origin
    std::array<sRecent, 2048> m_recent;                    // quicker to reach than the map
    std::vector<sShelf> m_shelves;
    sGlyphImage m_image;
    std::uint64_t m_generation = 1;
};

} // namespace dihedral::Internal
