#include "Lowering.h"
#include "cUniformity.h"

// Writes to the buffers and shared variables that invocations have in common.
namespace dihedral::shaders {

namespace {

cValue ExchangeUntilUnchanged(cEmitter& emitter, const sInstruction& atomic) {
    const Id pointer = atomic.operands[0];
    const Id scope = atomic.operands[1];
    const Id semantics = atomic.operands[2];
    const cValue operand = emitter.Value(atomic.operands[3]);
    const GLSLstd450 function = atomic.operation == spv::OpAtomicSMin ? GLSLstd450SMin : GLSLstd450SMax;
    const cValue old = emitter.Variable(atomic.type);
    emitter.Store(old, emitter.Load(emitter.Value(pointer)));
    emitter.DoWhile([&] {
        const cValue expected = emitter.Load(old);
        const cValue wanted = Call(function, expected, {operand});
        const cValue found =
            emitter.Compute(spv::OpAtomicCompareExchange, atomic.type,
                            {pointer, scope, semantics, semantics, wanted.Result(), expected.Result()});
        const cValue hasChanged = !found.Equals(expected);
        emitter.Store(old, found);
        return hasChanged;
    });
    return emitter.Load(old);
}

// The pointer or coordinates that an instruction writes to, if other invocations can write there too.
std::optional<Id> SharedAddressOf(const cModule& module, const sInstruction& write) {
    if (write.operation == spv::OpImageWrite)
        return write.operands[1];
    const bool isShared =
        write.operation == spv::OpStore &&
        (module.StorageOf(write.operands[0]) == spv::StorageClassWorkgroup || module.IsInBuffer(write.operands[0]));
    return isShared ? std::optional(write.operands[0]) : std::nullopt;
}

} // namespace

// HLSL sees a buffer as unsigned words, and would compare them so. Shared variables and images keep their sign.
void ReplaceSignedAtomics(cModule& module) {
    Rewrite(module, [&](cEmitter& emitter, const sInstruction& atomic) -> std::optional<cValue> {
        if (atomic.IsAnyOf({spv::OpAtomicSMin, spv::OpAtomicSMax}) && module.IsInBuffer(atomic.operands[0]))
            return ExchangeUntilUnchanged(emitter, atomic);
        return std::nullopt;
    });
}

// Microsoft's compiler refuses to let every invocation write its own value to one address, even in a group of one.
// It accepts the write under a condition that it cannot see through: no square is 2.
void HideRaces(cModule& module) {
    const cUniformity uniformity(module);
    for (sFunction& function : module.Functions()) {
        Rewrite(module, function, [&](cEmitter& emitter, sInstruction& write) {
            const std::optional<Id> address = SharedAddressOf(module, write);
            if (address && !uniformity.Varies(*address) && uniformity.Varies(write.operands.back())) {
                const Id number = module.BuiltInInput(spv::BuiltInLocalInvocationIndex, module.Uint());
                const cValue invocation = emitter.Load(emitter.Value(number));
                emitter.If(!(invocation * invocation).Equals(2), [&] { emitter.Append(std::exchange(write, {})); });
            }
            return std::nullopt;
        });
    }
}

} // namespace dihedral::shaders
