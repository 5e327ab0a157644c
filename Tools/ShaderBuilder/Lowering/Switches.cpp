#include "../Spirv/cConstructs.h"
#include "Lowering.h"

#include <algorithm>
#include <set>

// Microsoft's compiler refuses `continue` in a switch, misses negative cases when it can work out the selector, and
// loses some writes to arrays before a `break`, as it does in a loop that runs once. So a switch becomes a row of ifs.
namespace dihedral::shaders {

namespace {

using Blocks = std::span<const sBasicBlock>;

// Splits the blocks inside an if or a switch where its header can jump to.
std::vector<Blocks> SplitIntoArms(const sBasicBlock& header, Blocks inside) {
    const std::vector<Id> starts = header.Successors();
    std::vector<Blocks> arms;
    for (const sBasicBlock& block : inside) {
        if (std::ranges::count(starts, block.label) > 0)
            arms.emplace_back(&block, 1);
        else
            arms.back() = {arms.back().data(), arms.back().size() + 1};
    }
    return arms;
}

// Puts each case that falls through just before the one that it falls into.
std::vector<Blocks> OrderCases(const std::vector<Blocks>& cases) {
    const auto fallsInto = [&](Blocks body) {
        return std::ranges::find_if(cases, [&](Blocks other) { return body.back().JumpsTo(other.front().label); });
    };
    std::set<std::vector<Blocks>::const_iterator> fallenInto;
    for (const Blocks body : cases)
        fallenInto.insert(fallsInto(body));
    std::vector<Blocks> ordered;
    for (auto first = cases.begin(); first != cases.end(); ++first) {
        for (auto next = fallenInto.contains(first) ? cases.end() : first; next != cases.end(); next = fallsInto(*next))
            ordered.push_back(*next);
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

// A variable holds the place of the first case to run. `break` sets it past the last one, and what is left of the
// case that broke runs only if it is not.
class cSwitchReplacer {
public:
    cSwitchReplacer(cModule& module, sFunction& function, const sConstruct& choice, Id continueLabel)
        : m_function(function), m_choice(choice), m_continueLabel(continueLabel), m_emitter(module, function),
          m_first(m_emitter.Variable(module.Uint())) {}

    void Replace() {
        const std::vector<sBasicBlock> blocks = m_function.blocks;
        const sBasicBlock& header = blocks[m_choice.header];
        const std::vector<Blocks> cases =
            OrderCases(SplitIntoArms(header, Blocks(blocks).first(m_choice.merge).subspan(m_choice.header + 1)));
        m_caseCount = static_cast<double>(cases.size());
        m_function.blocks.resize(m_choice.header + 1);
        m_function.blocks.back().instructions.resize(header.instructions.size() - 2);

        m_emitter.SetPlace(header.instructions.back().place);
        m_emitter.Store(m_first, FirstCase(m_emitter, header.instructions.back(), cases));
        double place = 0;
        for (const Blocks body : cases)
            WriteIfFirstIsBelow(++place, body);
        m_emitter.Do(spv::OpBranch, {m_choice.mergeLabel});
        Copy(Blocks(blocks).subspan(m_choice.merge));
    }

private:
    void Copy(Blocks blocks) { m_function.blocks.insert(m_function.blocks.end(), blocks.begin(), blocks.end()); }

    void WriteIfFirstIsBelow(double place, Blocks body) {
        const Id after = m_emitter.Module().NewId();
        const cValue isTaken = m_emitter.Load(m_first) < place;
        m_emitter.Do(spv::OpSelectionMerge, {after, spv::SelectionControlMaskNone});
        m_emitter.Do(spv::OpBranchConditional, {isTaken.Result(), body.front().label, after});
        WriteArm(body, after);
        m_emitter.StartBlock(after);
    }

    // Writes a list of statements that ends by jumping to `exit`, unless it returns or continues.
    void WriteArm(Blocks arm, Id exit) {
        while (const std::size_t length = LengthOfFirstStatement(arm)) {
            const Blocks statement = arm.first(length);
            arm = arm.subspan(length);
            if (std::ranges::none_of(statement,
                                     [&](const sBasicBlock& block) { return block.JumpsTo(m_choice.mergeLabel); })) {
                Copy(statement);
                continue;
            }
            WriteIfThatBreaks(statement, arm.front().label);
            WriteIfFirstIsBelow(m_caseCount, arm);
            m_emitter.Do(spv::OpBranch, {exit});
            return;
        }
        Copy(arm);
        const sBasicBlock& last = arm.front();
        if (last.instructions.back().operation != spv::OpBranch || last.JumpsTo(m_continueLabel))
            return;
        m_function.blocks.back().instructions.pop_back();
        if (last.JumpsTo(m_choice.mergeLabel))
            m_emitter.Store(m_first, m_emitter.Uint(m_caseCount));
        m_emitter.Do(spv::OpBranch, {exit});
    }

    // A block, or a whole if or loop. 0 for the arm's last block.
    static std::size_t LengthOfFirstStatement(Blocks arm) {
        const sInstruction* merge = arm.front().Merge();
        if (merge == nullptr)
            return arm.size() > 1 ? 1 : 0;
        return std::ranges::find(arm, merge->operands[0], &sBasicBlock::label) - arm.begin();
    }

    // Its paths merge in a new block, which is left open.
    void WriteIfThatBreaks(Blocks statement, Id oldMerge) {
        const Id merge = m_emitter.Module().NewId();
        Copy(statement.first(1));
        for (sInstruction& instruction : std::span(m_function.blocks.back().instructions).last(2))
            std::ranges::replace(instruction.operands, oldMerge, merge);
        for (const Blocks arm : SplitIntoArms(statement.front(), statement.subspan(1)))
            WriteArm(arm, merge);
        m_emitter.StartBlock(merge);
    }

    sFunction& m_function;
    sConstruct m_choice;
    Id m_continueLabel;
    cEmitter m_emitter;
    cValue m_first;
    double m_caseCount = 0;
};

} // namespace

void ReplaceSwitches(cModule& module) {
    for (sFunction& function : module.Functions()) {
        const cConstructs original(function);
        // From the last to the first, each header stays where it was, and no switch holds another.
        for (auto construct = original.All().rbegin(); construct != original.All().rend(); ++construct) {
            if (construct->kind != sConstruct::eKind::Switch)
                continue;
            sConstruct choice = *construct;
            choice.merge = cConstructs(function).IndexOf(choice.mergeLabel);
            const Id continueLabel = original.LoopAround(choice.header).value_or(sConstruct()).continueLabel;
            cSwitchReplacer(module, function, choice, continueLabel).Replace();
        }
    }
}

} // namespace dihedral::shaders
