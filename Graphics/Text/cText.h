#pragma once

#include <Dihedral/Graphics/cFont.h>

namespace dihedral {

namespace Internal {
struct sTextState;
}

/// Text that is laid out once and kept on the GPU, so that drawing it is one draw however long it is.
class cText {
public:
    cText() = default;
    cText(cText&&) noexcept = default;
    cText& operator=(cText&&) noexcept = default;

    /// Keeps the font's contents alive. On failure the text is unchanged.
    cResult Initialize(const cFont& font, std::string_view text, const sTextStyle& style = {});
    void CleanUp() { m_state.reset(); }

    /// Gives the picture of cFont::Draw. `tint` multiplies the style's colour.
    void Draw(glm::vec2 position, const glm::vec4& tint = glm::vec4(1)) const;
    /// As cFont::Measure gives it. 0x0 unless initialised.
    glm::vec2 Size() const;

private:
    std::shared_ptr<Internal::sTextState> m_state;
};

} // namespace dihedral
