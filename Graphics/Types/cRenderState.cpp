#include <Dihedral/Graphics/cRenderState.h>

#include <algorithm>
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

bool cRenderState::Blends() const {
    for (std::size_t location = 0; location < colors.size(); ++location) {
        if (ColorAt(location).blend.IsEnabled())
            return true;
    }
    return false;
}

bool cRenderState::IsOrderIndependent() const {
    // The nearest draw leaves its tag, as it does its colour.
    constexpr sStencilFace tag{.onPass = eStencilOperation::Replace};
    const bool onlyTags = stencil.front == tag && stencil.back == tag && stencil.writeMask == 0xFF;
    return depthWrite && (depthTest == eCompare::Less || depthTest == eCompare::Greater) && !Blends() &&
           (!stencil.IsEnabled() || onlyTags);
}

cResult cRenderState::Validate() const {
    const auto isKnownEquation = [](const sBlendEquation& equation) {
        return std::max(equation.source, equation.target) <= eBlendFactor::OneMinusSecondAlpha &&
               equation.operation <= eBlendOperation::Max;
    };
    const auto isKnownFace = [](const sStencilFace& face) {
        constexpr eStencilOperation last = eStencilOperation::DecrementWrap;
        return face.test <= eCompare::Always && face.onPass <= last && face.onFail <= last && face.onDepthFail <= last;
    };
    bool isKnown =
        isKnownFace(stencil.front) && isKnownFace(stencil.back) && depthTest <= eCompare::Always && cull <= eCull::Back;
    for (std::size_t location = 0; location < colors.size(); ++location) {
        const auto [own, mask] = ColorAt(location);
        isKnown = isKnown && isKnownEquation(own.color) && isKnownEquation(own.alpha) && mask <= ColorMask::all;
        if (colors[location] && own.constant != glm::vec4(0) && own.constant != blend.constant)
            return cResult::Failure(Checks::renderState, "colour ", location,
                                    " has a blend constant of its own, but all share that of `blend`");
    }
    if (!isKnown)
        return cResult::Failure(Checks::renderState, "the render state holds a value outside its enumeration");
    if (!std::isfinite(slopeDepthBias + blend.constant.r + blend.constant.g + blend.constant.b + blend.constant.a))
        return cResult::Failure(Checks::renderState, "the slope depth bias or the blend constant is not finite");
    return {};
}

} // namespace dihedral
