#include "../Spirv/cConstructs.h"
#include "Lowering.h"

// Jumps and loops that Microsoft's compiler refuses.
namespace dihedral::shaders {

namespace {

// Each `continue` in the switch sets a flag and breaks, and the code after the switch continues if it is set.
void ReplaceContinues(cModule& module, sFunction& function, const sConstruct& choice, Id continueLabel) {
    const auto isContinue = [&](const sInstruction& jump) {
        return jump.operation == spv::OpBranch && jump.operands[0] == continueLabel;
    };
    std::unordered_set<Id> continuing;
    for (std::size_t block = choice.header; block < choice.merge; ++block) {
        if (isContinue(function.blocks[block].instructions.back()))
            continuing.insert(function.blocks[block].label);
    }
    if (continuing.empty())
        return;

    const Id flag = cEmitter(module, function).Variable(module.Bool()).Result();
    Rewrite(module, function, [&](cEmitter& emitter, sInstruction& instruction) {
        const Id label = function.blocks.back().label;
        if (instruction.operation == spv::OpSelectionMerge && instruction.operands[0] == choice.mergeLabel) {
            emitter.Store(emitter.Value(flag), emitter.Bool(false));
        } else if (continuing.contains(label) && isContinue(instruction)) {
            emitter.Store(emitter.Value(flag), emitter.Bool(true));
            instruction.operands[0] = choice.mergeLabel;
        } else if (label == choice.mergeLabel) {
            emitter.If(emitter.Load(emitter.Value(flag)), [&] { emitter.Do(spv::OpBranch, {continueLabel}); });
        }
        return std::nullopt;
    });
}

sInstruction ReturnFrom(cModule& module, const sFunction& function, sPlace place) {
    if (module.KindOf(function.definition.type) == spv::OpTypeVoid)
        return {spv::OpReturn, 0, 0, {}, place};
    return {spv::OpReturnValue, 0, 0, {module.Zero(function.definition.type)}, place};
}

bool NeedsDerivatives(const sInstruction& instruction) {
    return instruction.IsAnyOf({spv::OpImageSampleImplicitLod, spv::OpImageSampleDrefImplicitLod, spv::OpDPdxFine,
                                spv::OpDPdyFine}) ||
           (instruction.operation == spv::OpExtInst &&
            instruction.operands[1] == static_cast<Id>(eHlslIntrinsic::LevelsOfDetail));
}

} // namespace

void ReplaceContinueInSwitch(cModule& module) {
    for (sFunction& function : module.Functions()) {
        const cConstructs original(function);
        // An inner switch hands its `continue` on to the switch around it, so it goes first.
        for (auto construct = original.All().rbegin(); construct != original.All().rend(); ++construct) {
            const std::optional<sConstruct> loop = original.LoopAround(construct->header);
            if (construct->kind != sConstruct::eKind::Switch || !loop)
                continue;
            sConstruct choice = *construct;
            choice.merge = cConstructs(function).IndexOf(choice.mergeLabel);
            ReplaceContinues(module, function, choice, loop->continueLabel);
        }
    }
}

// When the compiler can work out the selector, it never takes a negative case.
void MakeSwitchesUnsigned(cModule& module) {
    Rewrite(module, [](cEmitter& emitter, sInstruction& instruction) {
        if (instruction.operation == spv::OpSwitch)
            instruction.operands[0] = emitter.Value(instruction.operands[0]).AsUint().Result();
        return std::nullopt;
    });
}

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
            if (loop.kind == sConstruct::eKind::Loop &&
                needsDerivatives(std::span(function.blocks).subspan(loop.header, loop.merge - loop.header)))
                header[header.size() - 2].operands[2] = spv::LoopControlDontUnrollMask;
        }
    }
}

} // namespace dihedral::shaders
