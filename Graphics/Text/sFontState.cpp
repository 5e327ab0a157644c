#include "sFontState.h"

#include <Dihedral/Shaders/Glyphs.h>

#include <glm/common.hpp>

namespace dihedral::Internal {
namespace {

struct sGlyphVertex {
    glm::vec2 position;
    glm::vec2 atlasPosition;
};

cResult MakeGlyphMesh(std::span<const sGlyphQuad> quads, std::string_view name, cMesh& mesh) {
    std::vector<sGlyphVertex> vertices;
    std::vector<std::uint32_t> indices;
    vertices.reserve(4 * quads.size());
    indices.reserve(6 * quads.size());
    for (const sGlyphQuad& quad : quads) {
        for (const std::uint32_t corner : {0, 2, 1, 1, 2, 3})
            indices.push_back(static_cast<std::uint32_t>(vertices.size()) + corner);
        for (int corner = 0; corner < 4; ++corner) {
            const glm::vec2 offset = quad.size * glm::vec2(corner & 1, corner >> 1);
            vertices.push_back({quad.corner + offset, quad.atlasCorner + quad.atlasScale * offset});
        }
    }
    const sVertexLayout layout{
        {{"inPosition", eVertexFormat::Float2, 0}, {"inAtlasPosition", eVertexFormat::Float2, sizeof(glm::vec2)}},
        sizeof(sGlyphVertex)};
    return mesh.Initialize({.name = name, .vertices = vertices, .indices = indices, .layout = &layout});
}

} // namespace

sFontState::sFontState(std::uint32_t atlasSide)
    : atlas(typeface, static_cast<int>(atlasSide), [this](glm::ivec2 corner, const sGlyphImage& image) {
          const glm::uvec4 area(corner, image.size);
          return texture.Update(image.coverage, {area.x, area.y, area.z, area.w});
      }) {}

cResult sFontState::CreateResources(const sFontDescriptor& descriptor, std::string_view name) {
    cEffect effect;
    DIHEDRAL_TRY(effect.Initialize({.name = name, .shader = Shaders::Glyphs, .renderState = descriptor.renderState}));
    DIHEDRAL_TRY(texture.Initialize(
        {.name = name, .width = descriptor.atlasSide, .height = descriptor.atlasSide, .format = eFormat::R8}));
    DIHEDRAL_TRY(material.Initialize(effect));
    DIHEDRAL_TRY(material.SetTexture("glyphAtlas", texture, {.wrap = eWrap::Clamp}));
    return MakeGlyphMesh(std::array{sGlyphQuad{.size = {1, 1}, .atlasCorner = {-1, -1}}}, name, square);
}

// A draw sees the atlas as it was when the draw was recorded, so a full atlas can start again at any time.
cResult sFontState::DrawGlyphs(const sTextLayout& text, glm::vec2 position, const glm::vec4& color) {
    sDraw draw{.color = color};
    for (std::span rest(text.glyphs); !rest.empty(); rest = rest.subspan(quads.size())) {
        DIHEDRAL_TRY(atlas.Place(rest, text.emSize, quads));
        for (const sGlyphQuad& quad : quads) {
            draw.transform[0] = {quad.size.x, 0, 0, 0};
            draw.transform[1] = {0, quad.size.y, 0, 0};
            draw.transform[2] = {quad.atlasCorner, quad.atlasScale, 0}; // as Glyphs.glsl explains
            draw.transform[3] = {position + quad.corner, 0, 1};
            Extension::DrawPart(material, square, draw, Extension::eDrawTurn::InOrder);
        }
        if (quads.size() < rest.size())
            atlas.Clear();
    }
    return {};
}

cResult sFontState::FillMesh(cMesh& mesh) const {
    return MakeGlyphMesh(quads, texture.Name(), mesh);
}

} // namespace dihedral::Internal
