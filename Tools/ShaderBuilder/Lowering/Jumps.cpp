#include "../Spirv/cConstructs.h"
#include "Lowering.h"

#include <algorithm>
#include <set>

// Switches, `break` and `continue`, rewritten as ifs where a compiler gets them wrong.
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

void AppendBlocks(sFunction& function, Blocks blocks) {
    function.blocks.insert(function.blocks.end(), blocks.begin(), blocks.end());
}

// Writes lists of statements that jump forwards to one another, or past them all, as a row of ifs. A variable holds the
// place in the row of the next one to run. A jump sets it, and what is left of a list runs only if none has.
class cRowOfIfs {
public:
    // A jump to `endLabel` leaves the row. One to `keptLabel` stays a jump.
    cRowOfIfs(cEmitter& emitter, sFunction& function, std::vector<Blocks> lists, Id endLabel, Id keptLabel)
        : m_emitter(emitter), m_function(function), m_lists(std::move(lists)), m_keptLabel(keptLabel),
          m_next(emitter.Variable(emitter.Module().Uint())) {
        for (const Blocks list : m_lists)
            m_places.emplace(list.front().label, static_cast<Id>(m_places.size()));
        m_places.emplace(endLabel, static_cast<Id>(m_lists.size()));
    }

    cValue PlaceOf(Id label) const { return m_emitter.Uint(m_places.at(label)); }

    // Starts at the place `first`, and returns that of the last jump's target. The block after the row is left open.
    cValue Write(cValue first) {
        m_emitter.Store(m_next, first);
        for (m_place = 0; m_place < m_lists.size(); ++m_place)
            WriteUnlessSkipped(m_lists[m_place]);
        return m_emitter.Load(m_next);
    }

private:
    void WriteUnlessSkipped(Blocks list) {
        const Id after = m_emitter.Module().NewId();
        const cValue isTaken = m_emitter.Load(m_next) < m_place + 1;
        m_emitter.Do(spv::OpSelectionMerge, {after, spv::SelectionControlMaskNone});
        m_emitter.Do(spv::OpBranchConditional, {isTaken.Result(), list.front().label, after});
        WriteArm(list, after);
        m_emitter.StartBlock(after);
    }

    // Writes a list of statements that ends by jumping to `exit`, unless it returns or takes the kept jump.
    void WriteArm(Blocks arm, Id exit) {
        while (const std::size_t length = LengthOfFirstStatement(arm)) {
            const Blocks statement = arm.first(length);
            arm = arm.subspan(length);
            if (std::ranges::none_of(statement, [&](const sBasicBlock& block) { return JumpsInRow(block); })) {
                AppendBlocks(m_function, statement);
                continue;
            }
            WriteIfThatJumps(statement, arm.front().label);
            WriteUnlessSkipped(arm);
            m_emitter.Do(spv::OpBranch, {exit});
            return;
        }
        AppendBlocks(m_function, arm);
        const sBasicBlock& last = arm.front();
        if (last.instructions.back().operation != spv::OpBranch || last.JumpsTo(m_keptLabel))
            return;
        m_function.blocks.back().instructions.pop_back();
        if (JumpsInRow(last))
            m_emitter.Store(m_next, PlaceOf(last.Successors().front()));
        m_emitter.Do(spv::OpBranch, {exit});
    }

    bool JumpsInRow(const sBasicBlock& block) const {
        const sInstruction& jump = block.instructions.back();
        return jump.operation == spv::OpBranch && m_places.contains(jump.operands[0]);
    }

    // A block, or a whole if, switch or loop. 0 for the arm's last block.
    static std::size_t LengthOfFirstStatement(Blocks arm) {
        const sInstruction* merge = arm.front().Merge();
        if (merge == nullptr)
            return arm.size() > 1 ? 1 : 0;
        return std::ranges::find(arm, merge->operands[0], &sBasicBlock::label) - arm.begin();
    }

    // Its paths merge in a new block, which is left open.
    void WriteIfThatJumps(Blocks statement, Id oldMerge) {
        const Id merge = m_emitter.Module().NewId();
        AppendBlocks(m_function, statement.first(1));
        for (sInstruction& instruction : std::span(m_function.blocks.back().instructions).last(2))
            std::ranges::replace(instruction.operands, oldMerge, merge);
        for (const Blocks arm : SplitIntoArms(statement.front(), statement.subspan(1)))
            WriteArm(arm, merge);
        m_emitter.StartBlock(merge);
    }

    cEmitter& m_emitter;
    sFunction& m_function;
    std::vector<Blocks> m_lists;
    std::unordered_map<Id, Id> m_places;
    Id m_keptLabel;
    cValue m_next;
    Id m_place = 0; ///< Of the list being written.
};

// Calls `replace` for the constructs of a kind from the last to the first, so that each header stays where it was and
// inner ones come before outer ones.
void ReplaceEach(cModule& module, sConstruct::eKind kind,
                 const std::function<void(sFunction&, const cConstructs&, const sConstruct&)>& replace) {
    for (sFunction& function : module.Functions()) {
        const cConstructs original(function);
        for (auto construct = original.All().rbegin(); construct != original.All().rend(); ++construct) {
            if (construct->kind != kind)
                continue;
            sConstruct current = *construct;
            current.merge = cConstructs(function).IndexOf(current.mergeLabel);
            replace(function, original, current);
        }
    }
}

Id ContinueLabelAround(const cConstructs& constructs, const sConstruct& choice) {
    return constructs.LoopAround(choice.header).value_or(sConstruct()).continueLabel;
}

std::ptrdiff_t CountJumps(Blocks blocks, Id target) {
    return std::ranges::count_if(blocks, [&](const sBasicBlock& block) { return block.JumpsTo(target); });
}

void ReplaceSwitch(cModule& module, sFunction& function, const sConstruct& choice, Id continueLabel) {
    const std::vector<sBasicBlock> blocks = function.blocks;
    const sBasicBlock& header = blocks[choice.header];
    const sInstruction& jump = header.instructions.back();
    function.blocks.resize(choice.header + 1);
    function.blocks.back().instructions.resize(header.instructions.size() - 2);

    cEmitter emitter(module, function);
    emitter.SetPlace(jump.place);
    const Blocks inside = Blocks(blocks).first(choice.merge).subspan(choice.header + 1);
    cRowOfIfs row(emitter, function, OrderCases(SplitIntoArms(header, inside)), choice.mergeLabel, continueLabel);
    const cValue selector = emitter.Value(jump.operands[0]);
    cValue first = row.PlaceOf(jump.operands[1]);
    for (std::size_t i = 2; i < jump.operands.size(); i += 2)
        first = Select(selector.Equals(jump.operands[i]), row.PlaceOf(jump.operands[i + 1]), first);
    row.Write(first);
    emitter.Do(spv::OpBranch, {choice.mergeLabel});
    AppendBlocks(function, Blocks(blocks).subspan(choice.merge));
}

// The blocks after a loop's header, with the test of its condition spelled as `if (!condition) break;`.
std::vector<sBasicBlock> SpellTestAsBreak(cModule& module, Blocks inside, Id mergeLabel) {
    sFunction spelled;
    cEmitter emitter(module, spelled);
    for (const sBasicBlock& block : inside) {
        spelled.blocks.push_back(block);
        const sInstruction& test = block.instructions.back();
        if (test.operation != spv::OpBranchConditional || test.operands[2] != mergeLabel)
            continue;
        spelled.blocks.back().instructions.pop_back();
        emitter.SetPlace(test.place);
        emitter.If(!emitter.Value(test.operands[0]), [&] { emitter.Do(spv::OpBranch, {mergeLabel}); });
        emitter.Do(spv::OpBranch, {test.operands[1]});
    }
    return std::move(spelled.blocks);
}

// The row has two lists: the test and the body, and then what `continue` jumps to.
void GiveOneExit(cModule& module, sFunction& function, const sConstruct& loop) {
    const std::vector<sBasicBlock> blocks = function.blocks;
    const sBasicBlock& header = blocks[loop.header];
    const std::vector<sBasicBlock> inside =
        SpellTestAsBreak(module, loop.BlocksIn(function).subspan(1), loop.mergeLabel);
    const auto step = std::ranges::find(inside, loop.continueLabel, &sBasicBlock::label);
    function.blocks.resize(loop.header + 1);
    function.blocks.back().instructions.resize(header.instructions.size() - 2);

    cEmitter emitter(module, function);
    emitter.SetPlace(header.Merge()->place);
    cRowOfIfs row(emitter, function, {{inside.begin(), step}, {step, inside.end()}}, loop.mergeLabel, 0);
    emitter.DoWhile([&] { return row.Write(emitter.Uint(0)) < row.PlaceOf(loop.mergeLabel); });
    emitter.Do(spv::OpBranch, {loop.mergeLabel});
    AppendBlocks(function, Blocks(blocks).subspan(loop.merge));
}

} // namespace

// Microsoft's compiler refuses `continue` in a switch, misses negative cases when it can work out the selector, and
// loses some writes to arrays before a `break`.
void ReplaceSwitches(cModule& module) {
    ReplaceEach(module, sConstruct::eKind::Switch,
                [&](sFunction& function, const cConstructs& constructs, const sConstruct& choice) {
                    ReplaceSwitch(module, function, choice, ContinueLabelAround(constructs, choice));
                });
}

// `continue` misses its loop in two kinds of switch. In one inside another, Mesa applies it to the outer switch. One
// that has only a default becomes a loop of its own in SPIRV-Cross.
void ReplaceSwitchesThatMisleadContinue(cModule& module) {
    ReplaceEach(module, sConstruct::eKind::Switch,
                [&](sFunction& function, const cConstructs& constructs, const sConstruct& choice) {
                    const Blocks blocks = choice.BlocksIn(function);
                    const Id continueLabel = ContinueLabelAround(constructs, choice);
                    const bool isInner = std::ranges::count(constructs.Around(choice.header), sConstruct::eKind::Switch,
                                                            &sConstruct::kind) > 0;
                    const bool hasOnlyDefault = blocks.front().Successors().size() == 1;
                    if ((isInner || hasOnlyDefault) && CountJumps(blocks, continueLabel) > 0)
                        ReplaceSwitch(module, function, choice, continueLabel);
                });
}

// Where several paths leave a loop or go round it, Microsoft's compiler drops the writes to an array that only some of
// them make, even if it is told not to optimise. With `continue` in several places it can also lose a plain variable.
void GiveRiskyLoopsOneExit(cModule& module) {
    const cReach writesArray = ArrayWritesOf(module);
    ReplaceEach(module, sConstruct::eKind::Loop, [&](sFunction& function, const cConstructs&, const sConstruct& loop) {
        const Blocks blocks = loop.BlocksIn(function);
        const std::ptrdiff_t waysRound = CountJumps(blocks, loop.continueLabel);
        const bool jumps = waysRound > 1 || CountJumps(blocks, loop.mergeLabel) > 0;
        if (waysRound > 2 || (jumps && writesArray(blocks)))
            GiveOneExit(module, function, loop);
    });
}

bool HasLoopThatOptimizerSpoils(const cModule& module) {
    const cReach writesArray = ArrayWritesOf(module);
    return std::ranges::any_of(module.Functions(), [&](const sFunction& function) {
        const cConstructs constructs(function);
        return std::ranges::any_of(constructs.All(), [&](const sConstruct& loop) {
            return loop.kind == sConstruct::eKind::Loop &&
                   (writesArray(loop.BlocksIn(function)) || CountJumps(loop.BlocksIn(function), loop.mergeLabel) > 0);
        });
    });
}

} // namespace dihedral::shaders
