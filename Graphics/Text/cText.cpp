#include "sFontState.h"

#include <Dihedral/Graphics/cText.h>

#include <glm/common.hpp>

namespace dihedral {

using namespace Internal;

struct Internal::sTextState {
    // Makes the mesh again if the atlas has started again since.
    cResult Refresh() {
        cGlyphAtlas& atlas = font->atlas;
        if (!fitsInAtlas || generation == atlas.Generation())
            return {};
        DIHEDRAL_TRY(atlas.Place(layout.glyphs, layout.emSize, font->quads));
        if (font->quads.size() < layout.glyphs.size()) {
            atlas.Clear();
            DIHEDRAL_TRY(atlas.Place(layout.glyphs, layout.emSize, font->quads));
        }
        fitsInAtlas = font->quads.size() == layout.glyphs.size();
        if (fitsInAtlas)
            DIHEDRAL_TRY(font->FillMesh(mesh));
        generation = atlas.Generation();
        return {};
    }

    std::shared_ptr<sFontState> font;
    sTextLayout layout;
    glm::vec4 color{1};
    cMesh mesh;
    std::uint64_t generation = 0; // of the atlas, when the mesh was made
    bool fitsInAtlas = true;      // if not, no one mesh can show it
};

cResult cText::Initialize(const cFont& font, std::string_view text, const sTextStyle& style) {
    return WithFont("cText::Initialize", font.m_state, [&](sFontState& fontState) -> cResult {
        auto state = std::make_shared<sTextState>();
        state->font = font.m_state;
        state->color = style.color;
        DIHEDRAL_TRY(LayOutText(fontState.typeface, text, style, state->layout));
        DIHEDRAL_TRY(state->Refresh());
        m_state = std::move(state);
        return {};
    });
}

void cText::Draw(glm::vec2 position, const glm::vec4& tint) const {
    if (!m_state)
        return Extension::ReportFailure("cText::Draw",
                                        cResult::Failure(Checks::notInitialized, "the text is not initialised"));
    WithFontOrReport("cText::Draw", m_state->font, [&](sFontState& font) -> cResult {
        DIHEDRAL_TRY(m_state->Refresh());
        const glm::vec2 whole = glm::floor(position + 0.5f);
        sDraw draw{.color = tint * m_state->color};
        if (!m_state->fitsInAtlas)
            return font.DrawGlyphs(m_state->layout, whole, draw.color);
        draw.transform[3] = {whole, 0, 1};
        Extension::DrawPart(font.material, m_state->mesh, draw, Extension::eDrawTurn::InOrder);
        return {};
    });
}

glm::vec2 cText::Size() const {
    return m_state ? m_state->layout.size : glm::vec2(0);
}

} // namespace dihedral
