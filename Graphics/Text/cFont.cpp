#include "sFontState.h"

#include <Dihedral/Engine/Files.h>

#include <glm/common.hpp>

namespace dihedral {

using namespace Internal;

namespace {

constexpr std::uint64_t mostFontBytes = 256 << 20;

cResult CopyFontFile(cBytes file, std::string_view name, std::vector<std::byte>& bytes) {
    if (file.Size() > mostFontBytes)
        return cResult::Failure(eResult::LimitExceeded, name, " has ", file.Size(), " bytes, and the limit is ",
                                mostFontBytes);
    bytes.assign(file.Span().begin(), file.Span().end());
    return {};
}

cResult MakeFont(std::vector<std::byte> file, std::string_view name, const sFontDescriptor& descriptor,
                 std::shared_ptr<sFontState>& font) {
    if (descriptor.atlasSide < 64 || descriptor.atlasSide > 8192)
        return cResult::Failure(Checks::textureRange, "the atlas's side is ", descriptor.atlasSide,
                                ", not from 64 to 8192");
    auto made = std::make_shared<sFontState>(descriptor.atlasSide);
    DIHEDRAL_TRY(made->typeface.AddFace(std::move(file), descriptor.face));
    DIHEDRAL_TRY(made->CreateResources(descriptor, name));
    font = std::move(made);
    return {};
}

} // namespace

cResult cFont::Load(const std::filesystem::path& path, const sFontDescriptor& descriptor) {
    return Extension::RunCall("cFont::Load", [&]() -> cResult {
        std::vector<std::byte> bytes;
        DIHEDRAL_TRY(ReadWholeFile(path, mostFontBytes, bytes));
        return MakeFont(std::move(bytes), ToUtf8(path.filename()), descriptor, m_state).Within(path);
    });
}

cResult cFont::LoadFromMemory(cBytes file, std::string_view name, const sFontDescriptor& descriptor) {
    return Extension::RunCall("cFont::LoadFromMemory", [&]() -> cResult {
        std::vector<std::byte> bytes;
        DIHEDRAL_TRY(CopyFontFile(file, name, bytes));
        return MakeFont(std::move(bytes), name, descriptor, m_state).Within(name);
    });
}

cResult cFont::LoadSystemFont(const sFontDescriptor& descriptor) {
    std::filesystem::path path;
    DIHEDRAL_TRY(FindSystemFont(path));
    return Load(path, descriptor);
}

cResult cFont::AddFallback(const std::filesystem::path& path, std::uint32_t face) {
    return WithFont("cFont::AddFallback", m_state, [&](sFontState& font) -> cResult {
        std::vector<std::byte> bytes;
        DIHEDRAL_TRY(ReadWholeFile(path, mostFontBytes, bytes));
        return font.typeface.AddFace(std::move(bytes), face).Within(path);
    });
}

cResult cFont::AddFallbackFromMemory(cBytes file, std::string_view name, std::uint32_t face) {
    return WithFont("cFont::AddFallbackFromMemory", m_state, [&](sFontState& font) -> cResult {
        std::vector<std::byte> bytes;
        DIHEDRAL_TRY(CopyFontFile(file, name, bytes));
        return font.typeface.AddFace(std::move(bytes), face).Within(name);
    });
}

bool cFont::IsInitialized() const {
    return m_state && m_state->texture.IsInitialized();
}

void cFont::Draw(std::string_view text, glm::vec2 position, const sTextStyle& style) const {
    WithFontOrReport("cFont::Draw", m_state, [&](sFontState& font) -> cResult {
        DIHEDRAL_TRY(LayOutText(font.typeface, text, style, font.layout));
        return font.DrawGlyphs(font.layout, glm::floor(position + 0.5f), style.color);
    });
}

glm::vec2 cFont::Measure(std::string_view text, const sTextStyle& style) const {
    glm::vec2 size(0);
    WithFontOrReport("cFont::Measure", m_state, [&](sFontState& font) -> cResult {
        DIHEDRAL_TRY(LayOutText(font.typeface, text, style, font.layout));
        size = font.layout.size;
        return {};
    });
    return size;
}

bool cFont::CanShow(std::string_view text) const {
    bool canShow = false;
    WithFontOrReport("cFont::CanShow", m_state, [&](sFontState& font) -> cResult {
        DIHEDRAL_TRY(LayOutText(font.typeface, text, {}, font.layout));
        canShow = std::ranges::count(font.layout.glyphs, cTypeface::box, &sPlacedGlyph::glyph) == 0;
        return {};
    });
    return canShow;
}

} // namespace dihedral
