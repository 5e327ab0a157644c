#include "../Spirv/cConstructs.h"
#include "Lowering.h"

#include <algorithm>
#include <set>

// Microsoft's compiler refuses `continue` in a switch, misses negative cases when it can work out the selector, and
// loses some writes to arrays in a case. So a switch becomes a row of ifs, in a loop that runs once for `break` to leave.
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

using Blocks = std::vector<sBasicBlock>;

// Splits the blocks inside a switch into its cases. A case that falls through comes just before the one it falls into.
std::vector<Blocks> ListCases(std::span<const sBasicBlock> blocks, const std::vector<Id>& labels) {
    std::map<Id, Blocks> cases;
    Id current = 0;
    for (const sBasicBlock& block : blocks) {
        current = std::ranges::count(labels, block.label) > 0 ? block.label : current;
        cases[current].push_back(block);
    }
    const auto fallsInto = [&](const Blocks& body) {
        const sInstruction& jump = body.back().instructions.back();
        return jump.operation == spv::OpBranch ? cases.find(jump.operands[0]) : cases.end();
    };
    std::set<Id> fallenInto;
    for (const auto& [label, body] : cases) {
        if (const auto next = fallsInto(body); next != cases.end())
            fallenInto.insert(next->first);
    }
    std::vector<Blocks> ordered;
    for (auto first = cases.begin(); first != cases.end(); ++first) {
        if (fallenInto.contains(first->first))
            continue;
        for (auto next = first; next != cases.end(); next = fallsInto(next->second))
            ordered.push_back(next->second);
    }
    return ordered;
}

// The place among `cases` of the one that an OpSwitch jumps to, or their count if it skips them all.
cValue FirstCase(cEmitter& emitter, const sInstruction& jump, const std::vector<Blocks>& cases) {
    const auto placeOf = [&](Id label) {
        const auto found = std::ranges::find_if(cases, [&](const Blocks& body) { return body.front().label == label; });
        return emitter.Uint(static_cast<double>(found - cases.begin()));
    };
    const cValue selector = emitter.Value(jump.operands[0]);
    cValue first = placeOf(jump.operands[1]);
    for (std::size_t i = 2; i < jump.operands.size(); i += 2)
        first = Select(selector.Equals(jump.operands[i]), placeOf(jump.operands[i + 1]), first);
    return first;
}

void ReplaceWithIfs(cModule& module, sFunction& function, const sConstruct& choice) {
    const Blocks blocks = function.blocks;
    const sBasicBlock& header = blocks[choice.header];
    const std::vector<Blocks> cases =
        ListCases(std::span(blocks).first(choice.merge).subspan(choice.header + 1), header.Successors());
    function.blocks.resize(choice.header + 1);
    function.blocks.back().instructions.resize(header.instructions.size() - 2);

    cEmitter emitter(module, function);
    emitter.SetPlace(header.instructions.back().place);
    const cValue first = FirstCase(emitter, header.instructions.back(), cases);
    emitter.Loop(choice.mergeLabel, spv::LoopControlMaskNone, [&] {
        for (std::size_t place = 0; place < cases.size(); ++place) {
            const Id after = module.NewId();
            const cValue isTaken = first < static_cast<double>(place + 1);
            emitter.Do(spv::OpSelectionMerge, {after, spv::SelectionControlMaskNone});
            emitter.Do(spv::OpBranchConditional, {isTaken.Result(), cases[place].front().label, after});
            function.blocks.insert(function.blocks.end(), cases[place].begin(), cases[place].end());
            sInstruction& jump = function.blocks.back().instructions.back();
            if (jump.operation == spv::OpBranch && jump.operands[0] != choice.mergeLabel)
                jump.operands[0] = after;
            emitter.StartBlock(after);
        }
        emitter.Do(spv::OpBranch, {choice.mergeLabel});
    });
    function.blocks.insert(function.blocks.end(), blocks.begin() + static_cast<std::ptrdiff_t>(choice.merge), blocks.end());
}

} // namespace

void ReplaceSwitches(cModule& module) {
    for (sFunction& function : module.Functions()) {
        const cConstructs original(function);
        // An inner switch hands its `continue` on to the switch around it, so it goes first.
        for (auto construct = original.All().rbegin(); construct != original.All().rend(); ++construct) {
            if (construct->kind != sConstruct::eKind::Switch)
                continue;
            sConstruct choice = *construct;
            choice.merge = cConstructs(function).IndexOf(choice.mergeLabel);
            if (const std::optional<sConstruct> loop = original.LoopAround(choice.header))
                ReplaceContinues(module, function, choice, loop->continueLabel);
            ReplaceWithIfs(module, function, choice);
        }
    }
}

} // namespace dihedral::shaders
