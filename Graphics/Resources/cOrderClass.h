#pragma once

#include <Dihedral/Graphics/cRenderState.h>

namespace dihedral::Internal {

// All that the order of an effect's draws depends on. Only neighbouring draws of one class ever change places.
class cOrderClass {
public:
    // The class of no effect.
    cOrderClass() = default;
    // `outputMask` has a bit for each colour that the shader writes.
    cOrderClass(const cRenderState& state, std::uint8_t outputMask);

    bool operator==(const cOrderClass&) const = default;
    // The draws blend or ignore depth.
    bool Covers() const { return Kind() <= eKind::IgnoresDepth; }
    // The draws give the same picture in any order, ties in depth aside.
    bool Commutes() const { return Kind() >= eKind::Less && Kind() != eKind::None; }

private:
    enum class eKind : std::uint8_t {
        Blends,
        IgnoresDepth,
        UsesStencil,
        OnlyReadsDepth,
        WritesDepth,
        Less,
        Greater,
        LessWithTags,
        GreaterWithTags,
        None,
    };

    static eKind KindOf(const cRenderState& state, bool writesColor);
    eKind Kind() const { return static_cast<eKind>(m_bits & 15); }

    std::uint16_t m_bits = static_cast<std::uint16_t>(eKind::None);
};

} // namespace dihedral::Internal
