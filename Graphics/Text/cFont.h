#pragma once

#include <Dihedral/Engine/cBytes.h>
#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/cRenderState.h>
#include <Dihedral/Graphics/sTextStyle.h>

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string_view>

namespace dihedral {

namespace Internal {
struct sFontState;
}

struct sFontDescriptor {
    std::uint32_t face = 0; ///< Of a collection (.ttc).
    /// Of the one texture that holds the glyphs, at a byte a pixel: from 64 to 8,192. When it is full it starts again.
    std::uint32_t atlasSide = 2048;
    cRenderState renderState = cRenderState::Overlay(sBlend::Alpha());
};

/// The first of these files, such as "arial.ttf", that is among the system's fonts. By default, a common sans-serif.
cResult FindSystemFont(std::filesystem::path& path, std::initializer_list<std::string_view> fileNames = {});

/// A TrueType font, at every size. Text is UTF-8, and is drawn with y down, as an sPixelCamera has it.
class cFont {
public:
    cFont() = default;
    cFont(cFont&&) noexcept = default;
    cFont& operator=(cFont&&) noexcept = default;

    /// Reads a .ttf or .ttc file, which need not be trusted. On failure the font is unchanged.
    cResult Load(const std::filesystem::path& path, const sFontDescriptor& descriptor = {});
    /// The same for a file's bytes, which are copied.
    cResult LoadFromMemory(cBytes file, std::string_view name, const sFontDescriptor& descriptor = {});
    /// FindSystemFont, then Load.
    cResult LoadSystemFont(const sFontDescriptor& descriptor = {});
    /// Adds a font to take characters from that those before it lack. The first font sets the height of lines.
    cResult AddFallback(const std::filesystem::path& path, std::uint32_t face = 0);
    cResult AddFallbackFromMemory(cBytes file, std::string_view name, std::uint32_t face = 0);
    void CleanUp() { m_state.reset(); }
    bool IsInitialized() const;

    /// Lays the text out at the whole position nearest to `position`, records a draw for each glyph, and leaves what is
    /// bound alone. Graphics::RenderFrame reports any misuse, of the two calls below too.
    void Draw(std::string_view text, glm::vec2 position, const sTextStyle& style = {}) const;
    /// The width of the longest line, and the height of all lines.
    glm::vec2 Measure(std::string_view text, const sTextStyle& style = {}) const;
    /// Whether the text shows without a box for a missing character.
    bool CanShow(std::string_view text) const;

private:
    friend class cText;
    std::shared_ptr<Internal::sFontState> m_state;
};

} // namespace dihedral
