// Butterflies over an island: a tile map, sprites from 100 textures, and text. Each sprite is one plain draw.

#include "../Scenery/IslandArt.h"
#include "../Scenery/Maths.h"
#include "../Scenery/cOverlayArt.h"
#include "../WithCommas.h"
#include "Scenes.h"

namespace mygame {
namespace {

using namespace dihedral;

class cSpritesScene final : public iScene {
public:
    cResult Initialize(const sOptions& options) override {
        m_count = options.objects.value_or(50'000);
        // Sheets of one effect share batches, if their textures have one size.
        cSpriteEffect effect;
        cTexture texture;
        DIHEDRAL_TRY(effect.Initialize());
        DIHEDRAL_TRY(island::MakeTiles(texture));
        DIHEDRAL_TRY(m_tiles.Initialize(effect, texture));
        for (int kind = 0; kind < island::butterflyKinds; ++kind) {
            DIHEDRAL_TRY(island::MakeButterfly(kind, texture));
            DIHEDRAL_TRY(m_butterflies[kind].Initialize(effect, texture));
        }
        DIHEDRAL_TRY(m_overlay.Initialize());
        return ChooseWords(m_overlay.Font());
    }

    cResult Draw(const sMoment& moment) override {
        // Lengths are in the pixels of a 1280x720 window.
        const glm::vec2 window = moment.size;
        const float zoom = std::max(window.x / 1280, window.y / 720);
        Graphics::BeginPass({.name = "Sprites", .colorSpace = eColorSpace::Display});
        Graphics::SubmitPixelCamera({.anchor = glm::vec2(0.5f), .zoom = zoom});
        DrawMap();
        for (std::uint32_t i = 0; i < m_count; ++i)
            DrawButterfly(i, moment.time);
        // Text is sharpest where a unit is a pixel, so it is given a size instead of a zoom.
        Graphics::SubmitPixelCamera({.anchor = {0, 1}});
        DrawCaption(std::min(window.x / 1280, window.y / 720));
        Graphics::EndPass();
        return {};
    }

private:
    // Names the butterfly in each script that the system has a font for.
    cResult ChooseWords(cFont& font) {
        if (std::filesystem::path japanese; FindSystemFont(japanese, {"YuGothR.ttc", "DroidSansFallbackFull.ttf"}))
            DIHEDRAL_TRY(font.AddFallback(japanese));
        m_words.clear();
        for (const char* word : {"Papillon", "Bươm bướm", "Fiðrildi", "Πεταλούδα", "Бабочка", "Көбелек", "Թիթեռ",
                                 "პეპელა", "ちょうちょ", "蝴蝶"}) {
            if (font.CanShow(word))
                m_words += Concat(m_words.empty() ? "" : "   ", word);
        }
        return {};
    }

    void DrawMap() const {
        for (int y = -12; y < 12; ++y) {
            for (int x = -20; x < 20; ++x) {
                const glm::vec2 position = glm::vec2(x, y) * glm::vec2(island::tileSide);
                const std::array corners{island::TerrainAt({x, y}), island::TerrainAt({x + 1, y}),
                                         island::TerrainAt({x, y + 1}), island::TerrainAt({x + 1, y + 1})};
                const auto [lowest, highest] = std::ranges::minmax(corners);
                for (int terrain = lowest; terrain <= highest; ++terrain) {
                    int covered = 0;
                    for (std::size_t i = 0; i < corners.size(); ++i)
                        covered |= corners[i] >= terrain ? 1 << i : 0;
                    m_tiles.Draw({.position = position, .source = island::TerrainTile(terrain, covered)});
                }
                // Trees stand on a tile's top left corner, so they overlap only tiles that are drawn already.
                cRandom random(static_cast<std::uint32_t>(100 * y + x));
                if (random.Between(3.7f, 5.1f) < static_cast<float>(corners[0]))
                    m_tiles.Draw({.position = position + glm::vec2(random.InCube(-16, 0)),
                                  .source = island::TreeTile(static_cast<int>(random.Between(0, 4))),
                                  .anchor = glm::vec2(0.5f)});
            }
        }
    }

    // Most fly along one of three looping streams, and a few stray near the camera.
    void DrawButterfly(std::uint32_t index, float time) const {
        cRandom random(index);
        const bool strays = index >= m_count - m_count / 250;
        const float stream = fullTurn * Share(index % 3, 3);
        const float along = glm::fract(random.Between(0, 1) + time * random.Between(0.012f, 0.02f));
        const float angle = fullTurn * along;
        const float wave = 2 * angle + stream + 0.1f * time;
        const glm::vec2 outwards(std::cos(angle), std::sin(angle));
        const float width = strays ? 0.5f : 0.075f + 0.045f * std::sin(3 * angle + 2 * stream);
        const float radius =
            0.86f + 0.15f * std::sin(wave) + width * (random.Between(-1, 1) + random.Between(-1, 1)) / 1.4f;
        const float size = strays ? random.Between(0.45f, 0.9f) : 0.07f + 0.3f * std::pow(random.Between(0, 1), 6.0f);
        const float wings = 0.7f + 0.3f * std::sin(random.Between(0, fullTurn) + 14 * time);
        const float hue = glm::fract(along + stream / fullTurn + random.Between(0, 0.12f));

        m_butterflies[static_cast<std::size_t>(hue * island::butterflyKinds) % m_butterflies.size()].Draw(
            {.position = radius * outwards * glm::vec2(590, 335),
             .scale = {size * wings, size},
             .anchor = glm::vec2(0.5f),
             .angle = angle + fullTurn / 2 - 0.45f * std::cos(wave) + random.Between(-0.4f, 0.4f)});
    }

    // From the bottom left of the window.
    void DrawCaption(float scale) const {
        const cFont& font = m_overlay.Font();
        const sTextStyle words{.size = 19 * scale,
                               .color = Paint(0xCFE6F2),
                               .anchor = {0, 1},
                               .wrapWidth = 400 * scale,
                               .lineSpacing = 1.2f};
        const sTextStyle title{.size = 36 * scale, .color = Paint(0xFFD479), .anchor = {0, 1}};
        const std::string count = Concat(WithCommas(m_count), " butterflies");
        const glm::vec2 corner = scale * glm::vec2(44, -40);
        const glm::vec2 wordsSize = font.Measure(m_words, words);
        const glm::vec2 titleCorner = corner - glm::vec2(0, wordsSize.y + 10 * scale);
        const glm::vec2 titleSize = font.Measure(count, title);
        const glm::vec2 margin = scale * glm::vec2(22, 18);

        m_overlay.DrawPanel(titleCorner - glm::vec2(0, titleSize.y) - margin,
                            corner + glm::vec2(std::max(wordsSize.x, titleSize.x), 0) + margin, 12 * scale,
                            Paint(0x06121F, 0.85f));
        font.Draw(count, titleCorner, title);
        font.Draw(m_words, corner, words);
    }

    std::uint32_t m_count = 0;
    cSpriteSheet m_tiles;
    std::array<cSpriteSheet, island::butterflyKinds> m_butterflies;
    cOverlayArt m_overlay;
    std::string m_words;
};

} // namespace

std::unique_ptr<iScene> CreateSpritesScene() {
    return std::make_unique<cSpritesScene>();
}

} // namespace mygame
