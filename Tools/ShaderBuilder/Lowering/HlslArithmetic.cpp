#include "Lowering.h"

#include <unordered_set>

// Built-in functions that HLSL lacks, or whose namesakes there have another type or meaning.
namespace dihedral::shaders {

namespace {

constexpr std::uint32_t exponentBits = 0x7F800000;

cValue FloatSign(cValue x) {
    return Select(x > 0, x.Like(1), Select(x < 0, x.Like(-1), 0));
}

// The compilers assume that a float is a number, so this asks its bits.
cValue MagnitudeBits(cValue x) {
    return x.AsUint() & 0x7FFFFFFF;
}

cValue FractionBeside(cValue x, cValue whole) {
    return Select(MagnitudeBits(x).Equals(exponentBits), x.Like(0), x - whole);
}

// In two steps, because the factor alone may lie outside a float's range.
cValue ScaleByExponent(cValue x, cValue exponent) {
    const auto powerOfTwo = [](cValue power) { return ((power + 127) << 23).AsFloat(); };
    const cValue whole = Call(GLSLstd450SClamp, exponent, {-252, 254});
    const cValue half = whole >> 1;
    return x * powerOfTwo(half) * powerOfTwo(whole - half);
}

// HLSL's functions of bits return a uint whatever they are given, which would spread to the expression around them.
cValue ComputeOnUints(const sInstruction& instruction, cValue x) {
    cEmitter& emitter = x.Emitter();
    const cValue bits = x.AsUint();
    std::vector<Id> operands = instruction.operands;
    operands.back() = bits.Result();
    const cValue result = emitter.Compute(instruction.operation, bits.Type(), std::move(operands));
    return result.As(emitter.Module().ElementOf(instruction.type));
}

cValue HighestSignedBit(cValue x) {
    const cValue magnitude = Select(x < 0, x.Like(-1) - x, x);
    return Call(GLSLstd450FindUMsb, magnitude.AsUint()).As(x.Emitter().Module().Int());
}

// Shifts count modulo 32, so a field of no bits or of all 32 needs care.
cValue ExtractField(cValue x, cValue offset, cValue count) {
    const cValue atTop = x << ((count.Like(32) - offset - count) & 31);
    return Select(count.Equals(0), x.Like(0), atTop >> ((count.Like(32) - count) & 31));
}

cValue InsertField(cValue base, cValue field, cValue offset, cValue count) {
    const cValue ones = count.Like(0xFFFFFFFF);
    const cValue mask =
        Select(count.Equals(0), count.Like(0), (ones >> ((count.Like(32) - count) & 31)) << (offset & 31));
    return (base & (ones - mask)) | ((field << (offset & 31)) & mask);
}

std::optional<cValue> ReplaceFunction(cEmitter& emitter, const sInstruction& call) {
    const std::vector<cValue> arguments = ArgumentsOf(emitter, call);
    const cValue x = arguments[0];
    switch (BuiltInFunctionOf(emitter.Module(), call)) {
    case GLSLstd450FSign: return FloatSign(x);
    // HLSL's hides two comparisons of the kind that ReplaceRiskyComparisons removes.
    case GLSLstd450SSign: return Call(GLSLstd450SClamp, x, {-1, 1});
    case GLSLstd450Ldexp: return ScaleByExponent(x, arguments[1]);
    case GLSLstd450FindILsb:
    case GLSLstd450FindUMsb: return ComputeOnUints(call, x);
    case GLSLstd450FindSMsb: return HighestSignedBit(x);
    case GLSLstd450Modf: {
        const cValue whole = Call(GLSLstd450Trunc, x);
        emitter.Store(arguments[1], whole);
        return FractionBeside(x, whole);
    }
    case GLSLstd450ModfStruct: {
        const cValue whole = Call(GLSLstd450Trunc, x);
        return MakePair(call, FractionBeside(x, whole), whole);
    }
    default: return std::nullopt;
    }
}

std::optional<cValue> ReplaceOperator(cEmitter& emitter, const sInstruction& instruction) {
    const cModule& module = emitter.Module();
    const auto operand = [&](std::size_t index) { return emitter.Value(instruction.operands[index]); };
    const auto bitNumber = [&](std::size_t index) {
        return operand(index).AsUint().Splat(module.LengthOf(instruction.type));
    };
    switch (instruction.operation) {
    case spv::OpExtInst: return ReplaceFunction(emitter, instruction);
    case spv::OpFMod: return operand(0) - operand(1) * Call(GLSLstd450Floor, operand(0) / operand(1));
    case spv::OpIsNan: return MagnitudeBits(operand(0)) > exponentBits;
    case spv::OpIsInf: return MagnitudeBits(operand(0)).Equals(exponentBits);
    case spv::OpBitCount:
    case spv::OpBitReverse: return ComputeOnUints(instruction, operand(0));
    case spv::OpBitFieldSExtract:
    case spv::OpBitFieldUExtract: {
        const Id scalar = module.ElementOf(instruction.type);
        return ExtractField(operand(0), bitNumber(1).As(scalar), bitNumber(2).As(scalar));
    }
    case spv::OpBitFieldInsert:
        return InsertField(operand(0).AsUint(), operand(1).AsUint(), bitNumber(2), bitNumber(3))
            .As(module.ElementOf(instruction.type));
    case spv::OpIAddCarry: {
        const cValue sum = operand(0) + operand(1);
        return MakePair(instruction, sum, Select(sum < operand(0), sum.Like(1), 0));
    }
    case spv::OpISubBorrow:
        return MakePair(instruction, operand(0) - operand(1), Select(operand(0) < operand(1), operand(0).Like(1), 0));
    default: return std::nullopt;
    }
}

} // namespace

void ReplaceHlslArithmetic(cModule& module) {
    Rewrite(module, ReplaceOperator);
}

// Microsoft's compiler works out an expression of constants in doubles, which do not wrap. With a variable in it, it
// uses integers.
void WrapConstantOverflow(cModule& module) {
    std::unordered_set<Id> computedFromConstants;
    const auto isConstant = [&](Id id) {
        return computedFromConstants.contains(id) ||
               module.Definition(id).IsAnyOf({spv::OpConstant, spv::OpConstantComposite, spv::OpConstantNull,
                                              spv::OpConstantTrue, spv::OpConstantFalse, spv::OpExtInstImport});
    };
    Rewrite(module, [&](cEmitter& emitter, sInstruction& instruction) {
        for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
            if (instruction.IsIdOperand(i) && !isConstant(instruction.operands[i]))
                return std::nullopt;
        }
        if (instruction.IsAnyOf({spv::OpIAdd, spv::OpISub, spv::OpIMul})) {
            const cValue variable = emitter.Variable(module.TypeOf(instruction.operands[0]));
            emitter.Store(variable, emitter.Value(instruction.operands[0]));
            instruction.operands[0] = emitter.Load(variable).Result();
        } else {
            computedFromConstants.insert(instruction.result);
        }
        return std::nullopt;
    });
}

} // namespace dihedral::shaders
