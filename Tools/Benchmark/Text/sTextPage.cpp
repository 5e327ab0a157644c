#include "sTextPage.h"

#include "../../../Graphics/Text/cGlyphAtlas.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Graphics/cFont.h>

namespace dihedral::Benchmark {

cResult sTextPage::Initialize(std::uint32_t glyphs) {
    std::vector<std::byte> file;
    DIHEDRAL_TRY(FindSystemFont(font));
    DIHEDRAL_TRY(ReadWholeFile(font, 1 << 28, file));
    const auto typeface = std::make_unique<Internal::cTypeface>();
    DIHEDRAL_TRY(typeface->AddFace(std::move(file), 0));
    atlas.resize(std::size_t{atlasSide} * atlasSide);
    const auto packer = std::make_unique<Internal::cGlyphAtlas>(
        *typeface, int{atlasSide}, [&](glm::ivec2 corner, const Internal::sGlyphImage& image) {
            for (std::ptrdiff_t y = 0; y < image.size.y; ++y)
                std::copy_n(image.coverage.begin() + y * image.size.x, image.size.x,
                            atlas.begin() + (corner.y + y) * std::ptrdiff_t{atlasSide} + corner.x);
            return cResult{};
        });

    constexpr std::string_view prose =
        "Waves of travellers kept arriving at the harbour, 27 by 27, to quiz Jack about Europe's fjords. ";
    constexpr std::uint32_t glyphsInLabel = 50;
    const glm::vec2 toClip(2.0f / frameWidth, -2.0f / frameHeight);
    Internal::sTextLayout layout;
    std::vector<Internal::sGlyphQuad> placed;
    for (std::size_t next = 0; quads.size() < glyphs;) {
        sLabel label{{}, {labels.size() % 4 * 320, labels.size() / 4 % 64 * 11}};
        for (std::size_t left = std::min<std::size_t>(glyphsInLabel, glyphs - quads.size()); left > 0;) {
            label.text += prose[next++ % prose.size()];
            left -= label.text.back() != ' ' ? 1 : 0;
        }
        DIHEDRAL_TRY(LayOutText(*typeface, label.text, style, layout));
        DIHEDRAL_TRY(packer->Place(layout.glyphs, style.size, placed));
        if (placed.empty() || placed.size() != layout.glyphs.size())
            return cResult::Failure(eResult::LimitExceeded, "the baseline's atlas cannot hold the glyphs of ", font);
        for (const Internal::sGlyphQuad& quad : placed)
            quads.push_back({{(label.position + quad.corner) * toClip + glm::vec2(-1, 1), quad.size * toClip},
                             {quad.atlasCorner, quad.size * quad.atlasScale}});
        labels.push_back(std::move(label));
    }
    return {};
}

} // namespace dihedral::Benchmark
