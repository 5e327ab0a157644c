#include "Lowering.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

// Operators and built-in functions whose result GLSL leaves open for some arguments. docs/shaders.md lists the results.
namespace dihedral::shaders {

namespace {

constexpr double twoToThe31 = 2147483648.0;

// Most guards are needless when an operand is a constant.
template <typename Scalar, typename Test>
bool IsConstantThat(cValue value, Test test) {
    const std::vector<std::uint32_t> bits = value.Emitter().Module().ConstantBits(value.Result());
    return !bits.empty() &&
           std::all_of(bits.begin(), bits.end(), [&](std::uint32_t word) { return test(std::bit_cast<Scalar>(word)); });
}

cValue SafeDivisor(cValue dividend, cValue divisor) {
    if (IsConstantThat<std::int32_t>(divisor, [](std::int32_t number) { return number != 0 && number != -1; }))
        return divisor;
    cValue isUnsafe = divisor.Equals(0);
    if (divisor.Emitter().Module().IsSigned(divisor.Type()))
        isUnsafe = isUnsafe | (divisor.Equals(-1) & dividend.Equals(-twoToThe31));
    return Select(isUnsafe, divisor.Like(1), divisor);
}

cValue SaturateToInteger(cValue x, const sInstruction& conversion) {
    const bool isSigned = conversion.operation == spv::OpConvertFToS;
    const double end = isSigned ? twoToThe31 : 2 * twoToThe31;
    const cValue raised = Call(GLSLstd450FMax, x, {isSigned ? -twoToThe31 : 0});
    const cValue converted = x.Emitter().Compute(conversion.operation, conversion.type, {raised.Result()});
    return Select(x >= end, converted.Like(end - 1), converted);
}

cValue Power(cValue x, cValue y) {
    if (IsConstantThat<float>(x, [](float base) { return base > 0; }))
        return Call(GLSLstd450Pow, x, {y});
    if (IsConstantThat<float>(y, [](float exponent) { return exponent != std::floor(exponent); }))
        return Call(GLSLstd450Pow, Call(GLSLstd450FMax, x, {0}), {y});
    const cValue magnitude = Call(GLSLstd450Pow, Call(GLSLstd450FAbs, x), {y});
    if (IsConstantThat<float>(y, [](float exponent) { return exponent != 0 && std::fmod(exponent, 2) == 0; }))
        return magnitude;
    const cValue parity = Call(GLSLstd450Fract, y * 0.5);
    const cValue ofNegative = Select(parity.Equals(0), magnitude, Select(parity.Equals(0.5), magnitude * -1, 0));
    return Select(y.Equals(0), x.Like(1), Select(x < 0, ofNegative, magnitude));
}

// log(x + sqrt(x * x + addend)), for an x whose square may overflow.
cValue LogOfSumWithRoot(cValue x, double addend) {
    const cValue modest = Call(GLSLstd450FMin, x, {1e9});
    const cValue ofModest = Call(GLSLstd450Log, modest + Call(GLSLstd450Sqrt, modest * modest + addend));
    return Select(x > 1e9, Call(GLSLstd450Log, x) + std::numbers::ln2, ofModest);
}

// Direct3D cuts off the bits that a half lacks, where OpenGL rounds them. After this there are none.
cValue RoundToHalf(cValue x) {
    const cValue bits = x.AsUint();
    const cValue normal = ((bits + 0xFFF + ((bits >> 13) & 1)) & 0xFFFFE000).AsFloat();
    const cValue subnormal = Call(GLSLstd450RoundEven, x * 0x1p24) * 0x1p-24;
    const cValue magnitude = Call(GLSLstd450FAbs, x);
    return Select(magnitude < 0x1p-14, subnormal, Select(magnitude < 65520, normal, x * 1e38));
}

// HLSL's frexp drops the sign, and Mesa's can give -0 the exponent 256.
cValue SplitExponent(const sInstruction& call, cValue x) {
    constexpr std::uint32_t exponentField = 0x7F800000;
    const cValue bits = x.AsUint();
    const cValue isZero = (bits & exponentField).Equals(0);
    const cValue significand = ((bits & ~exponentField) | 0x3F000000).AsFloat();
    const cValue exponent = ((bits & exponentField) >> 23).As(x.Emitter().Module().Int()) - 126;
    return MakePair(call, Select(isZero, x.Like(0), significand), Select(isZero, exponent.Like(0), exponent));
}

// Some versions of Mesa get the high word wrong, and HLSL lacks it.
cValue HighWordOfProduct(cValue a, cValue b) {
    const cValue aLow = a & 0xFFFF;
    const cValue bLow = b & 0xFFFF;
    const cValue aHigh = a >> 16;
    const cValue bHigh = b >> 16;
    const cValue first = aHigh * bLow + ((aLow * bLow) >> 16);
    const cValue second = aLow * bHigh + (first & 0xFFFF);
    return aHigh * bHigh + (first >> 16) + (second >> 16);
}

cValue HighWordOfSignedProduct(cValue a, cValue b) {
    const cValue high = HighWordOfProduct(a.AsUint(), b.AsUint()).As(a.Emitter().Module().Int());
    return high - Select(a < 0, b, 0) - Select(b < 0, a, 0);
}

std::optional<cValue> DefineFunction(cEmitter& emitter, sInstruction& call) {
    const std::vector<cValue> arguments = ArgumentsOf(emitter, call);
    const cValue x = arguments[0];
    const bool isScalar = emitter.Module().LengthOf(x.Type()) == 1;
    switch (BuiltInFunctionOf(emitter.Module(), call)) {
    // The square of a scalar may overflow where its length does not.
    case GLSLstd450Normalize: return isScalar ? std::optional(Call(GLSLstd450FSign, x)) : std::nullopt;
    case GLSLstd450Length: return isScalar ? std::optional(Call(GLSLstd450FAbs, x)) : std::nullopt;
    case GLSLstd450Distance: return isScalar ? std::optional(Call(GLSLstd450FAbs, x - arguments[1])) : std::nullopt;
    case GLSLstd450FrexpStruct: return SplitExponent(call, x);
    case GLSLstd450Round: return Call(GLSLstd450RoundEven, x);
    case GLSLstd450Pow: return Power(x, arguments[1]);
    case GLSLstd450FMix: return x * (x.Like(1) - arguments[2]) + arguments[1] * arguments[2];
    case GLSLstd450Tanh: return Call(GLSLstd450Tanh, Call(GLSLstd450FClamp, x, {-10, 10}));
    case GLSLstd450Asinh: return LogOfSumWithRoot(Call(GLSLstd450FAbs, x), 1) * Select(x < 0, x.Like(-1), 1);
    case GLSLstd450Acosh: return LogOfSumWithRoot(x, -1);
    case GLSLstd450Atanh: return Call(GLSLstd450Log, (x + 1) / (x.Like(1) - x)) * 0.5;
    case GLSLstd450Atan2:
        return Select(x.Equals(0), Select(arguments[1] < 0, x.Like(std::numbers::pi), 0),
                      Call(GLSLstd450Atan2, x, {arguments[1]}));
    case GLSLstd450PackHalf2x16: call.operands[2] = RoundToHalf(x).Result(); return std::nullopt;
    default: return std::nullopt;
    }
}

std::optional<cValue> DefineOperator(cEmitter& emitter, sInstruction& instruction) {
    const auto operand = [&](std::size_t index) { return emitter.Value(instruction.operands[index]); };
    const auto derivative = [&](spv::Op axis) {
        return emitter.Compute(axis, instruction.type, {instruction.operands[0]});
    };
    switch (instruction.operation) {
    case spv::OpExtInst: return DefineFunction(emitter, instruction);
    case spv::OpSDiv:
    case spv::OpUDiv:
    case spv::OpUMod: instruction.operands[1] = SafeDivisor(operand(0), operand(1)).Result(); return std::nullopt;
    case spv::OpSMod: {
        const cValue divisor = SafeDivisor(operand(0), operand(1));
        return operand(0) - operand(0) / divisor * divisor;
    }
    case spv::OpShiftLeftLogical:
    case spv::OpShiftRightLogical:
    case spv::OpShiftRightArithmetic:
        if (!IsConstantThat<std::uint32_t>(operand(1), [](std::uint32_t count) { return count < 32; }))
            instruction.operands[1] = (operand(1) & 31).Result();
        return std::nullopt;
    case spv::OpUMulExtended:
        return MakePair(instruction, operand(0) * operand(1), HighWordOfProduct(operand(0), operand(1)));
    case spv::OpSMulExtended:
        return MakePair(instruction, operand(0) * operand(1), HighWordOfSignedProduct(operand(0), operand(1)));
    case spv::OpConvertFToS:
    case spv::OpConvertFToU: return SaturateToInteger(operand(0), instruction);
    // Each API chooses for itself which pixels a coarse derivative compares.
    case spv::OpDPdx:
    case spv::OpDPdxCoarse: return derivative(spv::OpDPdxFine);
    case spv::OpDPdy:
    case spv::OpDPdyCoarse: return derivative(spv::OpDPdyFine);
    case spv::OpFwidth:
    case spv::OpFwidthCoarse:
    case spv::OpFwidthFine:
        return Call(GLSLstd450FAbs, derivative(spv::OpDPdxFine)) + Call(GLSLstd450FAbs, derivative(spv::OpDPdyFine));
    default: return std::nullopt;
    }
}

} // namespace

void DefineArithmetic(cModule& module) {
    Rewrite(module, DefineOperator);
}

} // namespace dihedral::shaders
