#pragma once

#include <Dihedral/Engine/Checks.h>

#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace dihedral {

/// Passes when the new value stands in this relation to the stored one.
enum class eCompare : std::uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };
/// The faces that are not drawn.
enum class eCull : std::uint8_t { None, Front, Back };
/// Subtract is the shader's value less the target's, and ReverseSubtract the other way round.
enum class eBlendOperation : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };
/// Replace stores the reference. Increment and Decrement stop at 255 and 0.
enum class eStencilOperation : std::uint8_t {
    Keep,
    Zero,
    Replace,
    Increment,
    Decrement,
    Invert,
    IncrementWrap,
    DecrementWrap
};

/// Source is the shader's output, Target what is drawn already, and Constant is sBlend::constant. Second is the
/// output that the shader declares with `layout(location = 0, index = 1)`, and needs a target of one colour.
enum class eBlendFactor : std::uint8_t {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    TargetColor,
    OneMinusTargetColor,
    TargetAlpha,
    OneMinusTargetAlpha,
    Constant,
    OneMinusConstant,
    SecondColor,
    OneMinusSecondColor,
    SecondAlpha,
    OneMinusSecondAlpha,
};

/// `operation(shader's value * source, target's value * target)`. Min and Max ignore the factors.
struct sBlendEquation {
    eBlendFactor source = eBlendFactor::One;
    eBlendFactor target = eBlendFactor::Zero;
    eBlendOperation operation = eBlendOperation::Add;

    bool operator==(const sBlendEquation&) const = default;
};

/// How a colour meets what is drawn already.
struct sBlend {
    sBlendEquation color{};
    sBlendEquation alpha{};
    glm::vec4 constant{0, 0, 0, 0};

    bool operator==(const sBlend&) const = default;
    /// False for the default equations, which replace the target.
    bool IsEnabled() const { return color != sBlendEquation{} || alpha != sBlendEquation{}; }

    /// Lays the colour over the target, weighted by its alpha.
    static sBlend Alpha();
    /// The same for a colour that is multiplied by its alpha already.
    static sBlend Premultiplied();
    /// Adds the colour, weighted by its alpha.
    static sBlend Additive();
    /// Darkens the target by the colour, and keeps the target's alpha.
    static sBlend Multiply();
};

/// Bits of cRenderState::colorMask: the channels that are written.
namespace ColorMask {
constexpr std::uint8_t red = 1, green = 2, blue = 4, alpha = 8, all = 15;
}

/// How one colour of a target is written. All colours share cRenderState::blend's constant.
struct sColorState {
    sBlend blend{};
    std::uint8_t colorMask = ColorMask::all;

    bool operator==(const sColorState&) const = default;
};

/// The stencil test for one side of triangles, and what each outcome does to the stored value.
struct sStencilFace {
    eCompare test = eCompare::Always; ///< Of the reference against the stored value.
    eStencilOperation onPass = eStencilOperation::Keep;
    eStencilOperation onFail = eStencilOperation::Keep;
    eStencilOperation onDepthFail = eStencilOperation::Keep;

    bool operator==(const sStencilFace&) const = default;
};

/// Off by default. It needs a target whose depth format has a stencil.
struct sStencil {
    sStencilFace front{};
    sStencilFace back = front;
    std::uint8_t reference = 0; ///< Unless a material sets its own.
    std::uint8_t readMask = 0xFF;
    std::uint8_t writeMask = 0xFF;

    bool operator==(const sStencil&) const = default;
    bool IsEnabled() const { return front != sStencilFace{} || back != sStencilFace{}; }
};

/// The fixed-function half of an effect. The defaults draw solid objects, which batch best.
class cRenderState {
public:
    sBlend blend{};
    std::uint8_t colorMask = ColorMask::all;
    eCompare depthTest = eCompare::Less;
    bool depthWrite = true;
    std::int32_t depthBias = 0; ///< In the smallest steps that the depth format has.
    float slopeDepthBias = 0;   ///< Times the triangle's change of depth from one pixel to the next.
    sStencil stencil{};
    eCull cull = eCull::Back;
    bool wireframe = false;
    bool alphaToCoverage = false; ///< Has no effect on a target with one sample.
    bool depthClamp = false;      ///< What lies past the near or far plane is drawn there, not cut off.
    /// By output location. One that is given takes the place of `blend` and `colorMask` for that colour.
    std::array<std::optional<sColorState>, 8> colors{};

    /// Blended and hidden by solid objects, without writing depth.
    /// For reversed depth, set `depthTest` to Greater.
    static cRenderState Transparent(const sBlend& blending = sBlend::Alpha());
    /// No depth test and no culling: for full-screen passes and user interfaces.
    static cRenderState Overlay(const sBlend& blending = {});
    /// Passes at the far plane, without writing depth: for a sky drawn after the scene.
    /// For reversed depth, set `depthTest` to GreaterEqual.
    static cRenderState Background();

    bool operator==(const cRenderState&) const = default;
    sColorState ColorAt(std::size_t location) const { return colors[location].value_or(sColorState{blend, colorMask}); }
    /// Whether any colour does.
    bool Blends() const;
    /// True if draws with this state give the same picture in any order, ties in depth aside.
    bool IsOrderIndependent() const;
    /// Refuses a value that is outside its enumeration or not finite. cEffect::Initialize calls it.
    cResult Validate() const;
};

} // namespace dihedral
