#include "RetainedTurns.h"

namespace dihedral::Internal {
namespace {

enum class eDepthUse : std::uint8_t { Settles, Follows, AddsLight };
enum class eStencilUse : std::uint8_t { None, Tags, Tests, Count };

bool OnlyAdds(const sBlendEquation& equation) {
    using enum eBlendFactor;
    const bool readsTarget = equation.source == TargetColor || equation.source == OneMinusTargetColor ||
                             equation.source == TargetAlpha || equation.source == OneMinusTargetAlpha;
    return equation.operation == eBlendOperation::Add && equation.target == One && !readsTarget;
}

std::optional<eDepthUse> DepthUseOf(const cRenderState& state) {
    using enum eCompare;
    const bool changesDepth = state.depthWrite && state.depthTest != Equal;
    if (state.blend.IsEnabled()) {
        const bool adds =
            OnlyAdds(state.blend.color) && (OnlyAdds(state.blend.alpha) || (state.colorMask & ColorMask::alpha) == 0);
        return adds && !changesDepth ? std::optional(eDepthUse::AddsLight) : std::nullopt;
    }
    const bool passesEqual =
        state.depthTest == Equal || state.depthTest == LessEqual || state.depthTest == GreaterEqual;
    if (changesDepth && (passesEqual || state.depthTest == Less || state.depthTest == Greater))
        return eDepthUse::Settles;
    return passesEqual ? std::optional(eDepthUse::Follows) : std::nullopt;
}

std::optional<eStencilUse> StencilUseOf(const sStencil& stencil) {
    using enum eStencilOperation;
    bool tests = false;
    bool tags = false;
    for (const sStencilFace& face : {stencil.front, stencil.back}) {
        tests = tests || face.test != eCompare::Always;
        if (stencil.writeMask == 0)
            continue;
        if (face.onFail != Keep || face.onDepthFail != Keep ||
            (face.onPass != Keep && face.onPass != Replace && face.onPass != Zero))
            return std::nullopt;
        tags = tags || face.onPass != Keep;
    }
    if (tests && tags)
        return std::nullopt;
    return tests ? eStencilUse::Tests : tags ? eStencilUse::Tags : eStencilUse::None;
}

} // namespace

std::optional<std::uint32_t> RetainedTurnOf(const cRenderState& state) {
    const std::optional<eDepthUse> depth = DepthUseOf(state);
    const std::optional<eStencilUse> stencil = StencilUseOf(state.stencil);
    if (!depth || !stencil)
        return std::nullopt;
    return static_cast<std::uint32_t>(*depth) * static_cast<std::uint32_t>(eStencilUse::Count) +
           static_cast<std::uint32_t>(*stencil);
}

} // namespace dihedral::Internal
