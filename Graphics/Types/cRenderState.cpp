#include <Dihedral/Graphics/cRenderState.h>

#include <cmath>

namespace dihedral {

sBlend sBlend::Alpha() {
    return {.color = {eBlendFactor::SourceAlpha, eBlendFactor::OneMinusSourceAlpha}, .alpha = Premultiplied().alpha};
}

sBlend sBlend::Premultiplied() {
    const sBlendEquation over{eBlendFactor::One, eBlendFactor::OneMinusSourceAlpha};
    return {.color = over, .alpha = over};
}

sBlend sBlend::Additive() {
    return {.color = {eBlendFactor::SourceAlpha, eBlendFactor::One}, .alpha = {eBlendFactor::Zero, eBlendFactor::One}};
}

sBlend sBlend::Multiply() {
    return {.color = {eBlendFactor::TargetColor, eBlendFactor::Zero}, .alpha = {eBlendFactor::Zero, eBlendFactor::One}};
}

cRenderState cRenderState::Transparent(const sBlend& blending) {
    return {.blend = blending, .depthWrite = false};
}

cRenderState cRenderState::Overlay(const sBlend& blending) {
    return {.blend = blending, .depthTest = eCompare::Always, .depthWrite = false, .cull = eCull::None};
}

cRenderState cRenderState::Background() {
    return {.depthTest = eCompare::LessEqual, .depthWrite = false, .cull = eCull::None};
}

bool cRenderState::IsOrderIndependent() const {
    // The nearest draw leaves its tag, as it does its colour.
    constexpr sStencilFace tag{.onPass = eStencilOperation::Replace};
    const bool onlyTags = stencil.front == tag && stencil.back == tag && stencil.writeMask == 0xFF;
    return depthWrite && (depthTest == eCompare::Less || depthTest == eCompare::Greater) && !blend.IsEnabled() &&
           (!stencil.IsEnabled() || onlyTags);
}

cResult cRenderState::Validate() const {
    const auto isKnownEquation = [](const sBlendEquation& equation) {
        return equation.source <= eBlendFactor::OneMinusConstant && equation.target <= eBlendFactor::OneMinusConstant &&
               equation.operation <= eBlendOperation::Max;
    };
    const auto isKnownFace = [](const sStencilFace& face) {
        constexpr eStencilOperation last = eStencilOperation::DecrementWrap;
        return face.test <= eCompare::Always && face.onPass <= last && face.onFail <= last && face.onDepthFail <= last;
    };
    if (!isKnownEquation(blend.color) || !isKnownEquation(blend.alpha) || !isKnownFace(stencil.front) ||
        !isKnownFace(stencil.back) || depthTest > eCompare::Always || cull > eCull::Back || colorMask > ColorMask::all)
        return cResult::Failure(Checks::renderState, "the render state holds a value outside its enumeration");
    if (!std::isfinite(slopeDepthBias + blend.constant.r + blend.constant.g + blend.constant.b + blend.constant.a))
        return cResult::Failure(Checks::renderState, "the slope depth bias or the blend constant is not finite");
    return {};
}

} // namespace dihedral
