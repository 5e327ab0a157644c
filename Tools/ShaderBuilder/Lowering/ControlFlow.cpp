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
