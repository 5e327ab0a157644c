#pragma once

#include "cGlyphAtlas.h"

#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/cFont.h>
#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Graphics/cMesh.h>

namespace dihedral::Internal {

// Behind a cFont, and shared with its cTexts.
struct sFontState {
    explicit sFontState(std::uint32_t atlasSide);
    sFontState(const sFontState&) = delete;
    sFontState& operator=(const sFontState&) = delete;
    ~sFontState() = default;

    cResult CreateResources(const sFontDescriptor& descriptor, std::string_view name);
    // Records a draw for each glyph.
    cResult DrawGlyphs(const sTextLayout& text, glm::vec2 position, const glm::vec4& color);
    // Gives `mesh` the quads that the atlas has last placed.
    cResult FillMesh(cMesh& mesh) const;

    cTypeface typeface;
    cGlyphAtlas atlas;
    cTexture texture;
    cMaterial material;
    cMesh square;
    // Kept for their memory.
    sTextLayout layout;
    std::vector<sGlyphQuad> quads;
};

// Runs `work` with the font as a call of the API, and fails if there is no font.
template <typename Work>
cResult WithFont(std::string_view call, const std::shared_ptr<sFontState>& font, const Work& work) {
    return Extension::RunCall(call, [&] {
        return font ? work(*font) : cResult::Failure(Checks::notInitialized, "the font is not initialised");
    });
}

// The same for a call that has Graphics::RenderFrame return its failure.
template <typename Work>
void WithFontOrReport(std::string_view call, const std::shared_ptr<sFontState>& font, const Work& work) {
    if (const cResult result = WithFont(call, font, work); !result)
        Extension::ReportFailure(call, result);
}

} // namespace dihedral::Internal
