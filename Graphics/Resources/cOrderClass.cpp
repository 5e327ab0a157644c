#include "cOrderClass.h"

namespace dihedral::Internal {

// Two solid draws commute only if they test depth the same way and leave the same channels alone.
cOrderClass::cOrderClass(const cRenderState& state, std::uint8_t outputMask)
    : m_bits(static_cast<std::uint16_t>(static_cast<int>(KindOf(state, state.colorMask != 0 && outputMask != 0)) |
                                        state.colorMask << 4 | outputMask << 8)) {}

cOrderClass::eKind cOrderClass::KindOf(const cRenderState& state, bool writesColor) {
    const bool usesStencil = state.stencil.IsEnabled();
    if (state.IsOrderIndependent()) {
        return state.depthTest == eCompare::Less ? (usesStencil ? eKind::LessWithTags : eKind::Less)
                                                 : (usesStencil ? eKind::GreaterWithTags : eKind::Greater);
    }
    if (state.blend.IsEnabled() || state.depthTest == eCompare::Always)
        return state.blend.IsEnabled() ? eKind::Blends : eKind::IgnoresDepth;
    if (usesStencil || !state.depthWrite)
        return usesStencil ? eKind::UsesStencil : eKind::OnlyReadsDepth;
    // A draw that leaves only its depth leaves the same whoever wins a tie.
    if (!writesColor && (state.depthTest == eCompare::LessEqual || state.depthTest == eCompare::GreaterEqual))
        return state.depthTest == eCompare::LessEqual ? eKind::Less : eKind::Greater;
    return eKind::WritesDepth;
}

} // namespace dihedral::Internal
