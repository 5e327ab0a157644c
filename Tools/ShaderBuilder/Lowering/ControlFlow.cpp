#include "../Spirv/cConstructs.h"
#include "Lowering.h"

// Jumps and loops that Microsoft's compiler refuses.
namespace dihedral::shaders {

namespace {

sInstruction ReturnFrom(cModule& module, const sFunction& function, sPlace place) {
    if (module.KindOf(function.definition.type) == spv::OpTypeVoid)
        return {spv::OpReturn, 0, 0, {}, place};
    return {spv::OpReturnValue, 0, 0, {module.Zero(function.definition.type)}, place};
}

// Replaces the return that ends a block with a break, and returns after the loop if a flag says so.
void ReturnAfterLoop(cModule& module, sFunction& function, std::size_t block, const sConstruct& loop) {
    const sInstruction original = function.blocks[block].instructions.back();
    const Id label = function.blocks[block].label;
    cEmitter declarer(module, function);
    const Id flag = declarer.Variable(module.Bool()).Result();
    const Id result = original.operands.empty() ? 0 : declarer.Variable(function.definition.type).Result();
    Rewrite(module, function, [&](cEmitter& emitter, sInstruction& instruction) {
        const Id current = function.blocks.back().label;
        if (current == label && instruction.operation == original.operation) {
            if (result != 0)
                emitter.Store(emitter.Value(result), emitter.Value(original.operands[0]));
            emitter.Store(emitter.Value(flag), emitter.Bool(true));
            instruction = {spv::OpBranch, 0, 0, {loop.mergeLabel}, original.place};
        } else if (current == loop.mergeLabel) {
            emitter.If(emitter.Load(emitter.Value(flag)), [&] {
                emitter.Do(original.operation,
                           result != 0 ? std::vector{emitter.Load(emitter.Value(result)).Result()} : std::vector<Id>());
            });
        }
        return std::nullopt;
    });
}

bool NeedsDerivatives(const sInstruction& instruction) {
    return instruction.IsAnyOf(
               {spv::OpImageSampleImplicitLod, spv::OpImageSampleDrefImplicitLod, spv::OpDPdxFine, spv::OpDPdyFine}) ||
           (instruction.operation == spv::OpExtInst &&
            instruction.operands[1] == static_cast<Id>(eHlslIntrinsic::LevelsOfDetail));
}

} // namespace

// In HLSL, discard marks the pixel and goes on, so it cannot end a case, a loop or a function with a result.
void ReplaceDiscard(cModule& module) {
    for (sFunction& function : module.Functions()) {
        const cConstructs constructs(function);
        for (std::size_t block = 0; block < function.blocks.size(); ++block) {
            std::vector<sInstruction>& instructions = function.blocks[block].instructions;
            const sPlace place = instructions.back().place;
            if (instructions.back().operation == spv::OpUnreachable)
                instructions.back() = ReturnFrom(module, function, place);
            if (instructions.back().operation != spv::OpKill)
                continue;
            instructions.back().operation = spv::OpDemoteToHelperInvocationEXT;
            // Going on keeps the neighbours' derivatives right, but a loop might never end.
            const std::vector<sConstruct> around = constructs.Around(block);
            if (around.empty() || constructs.LoopAround(block))
                instructions.push_back(ReturnFrom(module, function, place));
            else
                instructions.push_back({spv::OpBranch, 0, 0, {around.front().mergeLabel}, place});
        }
    }
}

// The compiler can lose a return that is sure to end an inner loop in its first round.
void MoveReturnsOutOfLoops(cModule& module) {
    for (sFunction& function : module.Functions()) {
        cConstructs constructs(function);
        for (std::size_t block = 0; block < function.blocks.size(); ++block) {
            if (!function.blocks[block].instructions.back().IsAnyOf({spv::OpReturn, spv::OpReturnValue}))
                continue;
            if (const std::optional<sConstruct> loop = constructs.LoopAround(block)) {
                ReturnAfterLoop(module, function, block, *loop);
                constructs = cConstructs(function);
            }
        }
    }
}

// Otherwise the compiler insists on unrolling such a loop, and fails unless it knows the length.
void KeepLoopsWithDerivatives(cModule& module) {
    const cReach needsDerivatives(module, NeedsDerivatives);
    for (sFunction& function : module.Functions()) {
        const cConstructs constructs(function);
        for (const sConstruct& loop : constructs.All()) {
            std::vector<sInstruction>& header = function.blocks[loop.header].instructions;
            if (loop.kind == sConstruct::eKind::Loop && needsDerivatives(loop.BlocksIn(function)))
                header[header.size() - 2].operands[2] = spv::LoopControlDontUnrollMask;
        }
    }
}

} // namespace dihedral::shaders
