#include "Lowering.h"
#include "cUniformity.h"

#include <algorithm>

// Microsoft's compiler must be able to prove that all of a work group reaches each barrier. Where it might not, every
// invocation is made to walk through the whole function. A variable names the block that the invocation would run next,
// and it skips the others, but not their barriers. A loop with a barrier goes round until nobody in the group needs it.
namespace dihedral::shaders {

namespace {

// No block has this label.
constexpr Id noBlock = 0;

// Gives each barrier, and each call that leads to one, a block to itself.
void IsolateBarriers(cModule& module, sFunction& function, const cReach& hasBarrier) {
    Rewrite(module, function, [&](cEmitter& emitter, sInstruction& instruction) {
        const auto split = [&] {
            const Id label = module.NewId();
            emitter.Do(spv::OpBranch, {label});
            emitter.StartBlock(label);
        };
        if (hasBarrier(instruction)) {
            split();
            emitter.Append(std::exchange(instruction, {}));
            split();
        }
        return std::nullopt;
    });
}

void ReplacePhis(cModule& module, sFunction& function, const cConstructs& constructs) {
    for (sBasicBlock& block : function.blocks) {
        for (sInstruction& phi : block.instructions) {
            if (phi.operation != spv::OpPhi)
                continue;
            const Id variable = cEmitter(module, function).Variable(phi.type).Result();
            for (std::size_t i = 0; i < phi.operands.size(); i += 2) {
                auto& source = function.blocks[constructs.IndexOf(phi.operands[i + 1])].instructions;
                source.insert(source.end() - 1, {spv::OpStore, 0, 0, {variable, phi.operands[i]}, phi.place});
            }
            phi.operation = spv::OpLoad;
            phi.operands = {variable};
        }
    }
}

// Once blocks can be skipped, none is sure to have run before another, as the use of a plain value requires.
void PassValuesThroughVariables(cModule& module, sFunction& function) {
    std::unordered_map<Id, Id> homes;
    std::unordered_map<Id, Id> variables;
    for (const sBasicBlock& block : function.blocks) {
        for (const sInstruction& instruction : block.instructions) {
            if (instruction.type != 0 && module.KindOf(instruction.type) != spv::OpTypePointer &&
                !module.Definition(instruction.type).IsAnyOf({spv::OpTypeImage, spv::OpTypeSampledImage}))
                homes[instruction.result] = block.label;
            for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
                const Id id = instruction.operands[i];
                if (instruction.IsIdOperand(i) && homes.contains(id) && homes[id] != block.label &&
                    !variables.contains(id))
                    variables[id] = cEmitter(module, function).Variable(module.TypeOf(id)).Result();
            }
        }
    }
    Rewrite(module, function, [&](cEmitter& emitter, sInstruction& instruction) {
        for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
            Id& id = instruction.operands[i];
            if (instruction.IsIdOperand(i) && variables.contains(id) && homes[id] != function.blocks.back().label)
                id = emitter.Load(emitter.Value(variables[id])).Result();
        }
        if (const Id result = instruction.result; variables.contains(result)) {
            emitter.Append(std::exchange(instruction, {}));
            emitter.Store(emitter.Value(variables[result]), emitter.Value(result));
        }
        return std::nullopt;
    });
}

struct sGroupVariables {
    Id isIdle = 0; ///< Tells a function that its caller is only passing through.
    Id vote = 0;
};

class cFlattener {
public:
    cFlattener(cModule& module, sFunction& function, const cReach& hasBarrier, const sGroupVariables& group)
        : m_hasBarrier(hasBarrier), m_emitter(module, function), m_blocks(std::exchange(function.blocks, {})),
          m_isIdle(m_emitter.Value(group.isIdle)), m_vote(m_emitter.Value(group.vote)),
          m_next(m_emitter.Variable(module.Uint())) {
        if (module.KindOf(function.definition.type) != spv::OpTypeVoid)
            m_result = m_emitter.Variable(function.definition.type);
    }

    void Flatten(const cConstructs& constructs) {
        for (const sConstruct& construct : constructs.All()) {
            if (construct.kind == sConstruct::eKind::Loop)
                m_loopEnds[construct.header] = construct.merge;
        }
        m_emitter.StartBlock(m_emitter.Module().NewId());
        m_emitter.Store(m_next, Select(m_emitter.Load(m_isIdle), m_emitter.Uint(noBlock), m_blocks.front().label));
        WriteBlocks(0, m_blocks.size());
        if (m_result)
            m_emitter.Do(spv::OpReturnValue, {m_emitter.Load(*m_result).Result()});
        else
            m_emitter.Do(spv::OpReturn);
    }

private:
    cValue IsNext(const sBasicBlock& block) { return m_emitter.Load(m_next).Equals(block.label); }

    void WriteBlocks(std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end;) {
            const auto loop = m_loopEnds.find(index);
            if (loop == m_loopEnds.end()) {
                WriteBlock(m_blocks[index++]);
                continue;
            }
            m_emitter.DoWhile([&] {
                WriteBlock(m_blocks[index]);
                WriteBlocks(index + 1, loop->second);
                const cValue repeats = IsNext(m_blocks[index]);
                const bool waits = m_hasBarrier(std::span(m_blocks).subspan(index, loop->second - index));
                return waits ? IsTrueForAnyone(repeats) : repeats;
            });
            index = loop->second;
        }
    }

    void WriteBlock(const sBasicBlock& block) {
        const auto writeCode = [&] {
            for (const sInstruction& instruction : std::span(block.instructions).first(block.instructions.size() - 1)) {
                if (!instruction.IsAnyOf({spv::OpSelectionMerge, spv::OpLoopMerge}))
                    m_emitter.Append(instruction);
            }
        };
        const bool isForEveryone = m_hasBarrier(block);
        if (isForEveryone) {
            m_emitter.Store(m_isIdle, !IsNext(block));
            writeCode();
        }
        m_emitter.If(IsNext(block), [&] {
            if (!isForEveryone)
                writeCode();
            WriteJump(block.instructions.back());
        });
    }

    void WriteJump(const sInstruction& jump) {
        const std::vector<Id>& operands = jump.operands;
        cValue target = m_emitter.Uint(noBlock);
        if (jump.operation == spv::OpBranch) {
            target = m_emitter.Uint(operands[0]);
        } else if (jump.operation == spv::OpBranchConditional) {
            target = Select(m_emitter.Value(operands[0]), m_emitter.Uint(operands[1]), operands[2]);
        } else if (m_result) {
            m_emitter.Store(*m_result, m_emitter.Value(operands[0]));
        }
        m_emitter.Store(m_next, target);
    }

    cValue IsTrueForAnyone(cValue condition) {
        const auto wait = [&] {
            const Id group = m_emitter.Uint(spv::ScopeWorkgroup).Result();
            const Id order = spv::MemorySemanticsWorkgroupMemoryMask | spv::MemorySemanticsAcquireReleaseMask;
            m_emitter.Do(spv::OpControlBarrier, {group, group, m_emitter.Uint(order).Result()});
        };
        m_emitter.Store(m_vote, m_emitter.Uint(0));
        wait();
        m_emitter.If(condition, [&] { m_emitter.Store(m_vote, m_emitter.Uint(1)); });
        wait();
        const cValue outcome = m_emitter.Variable(condition.Type());
        m_emitter.Store(outcome, m_emitter.Load(m_vote).Equals(1));
        wait();
        return m_emitter.Load(outcome);
    }

    const cReach& m_hasBarrier;
    cEmitter m_emitter;
    std::vector<sBasicBlock> m_blocks;
    std::unordered_map<std::size_t, std::size_t> m_loopEnds;
    cValue m_isIdle;
    cValue m_vote;
    cValue m_next;
    std::optional<cValue> m_result;
};

bool HasDoubtfulBarrier(const cModule& module, const cReach& hasBarrier) {
    const cUniformity uniformity(module);
    return std::ranges::any_of(module.Functions(), [&](const sFunction& function) {
        return std::ranges::any_of(function.blocks, [&](const sBasicBlock& block) {
            return uniformity.Varies(block.label) && hasBarrier(block);
        });
    });
}

} // namespace

void MakeBarriersUniform(cModule& module) {
    const cReach hasBarrier(
        module, [](const sInstruction& instruction) { return instruction.operation == spv::OpControlBarrier; });
    if (!HasDoubtfulBarrier(module, hasBarrier))
        return;
    const sGroupVariables group{module.AddGlobal(spv::StorageClassPrivate, module.Bool()),
                                module.AddGlobal(spv::StorageClassWorkgroup, module.Uint())};
    for (sFunction& function : module.Functions()) {
        if (!hasBarrier(function.blocks))
            continue;
        IsolateBarriers(module, function, hasBarrier);
        const cConstructs constructs(function);
        ReplacePhis(module, function, constructs);
        PassValuesThroughVariables(module, function);
        cFlattener(module, function, hasBarrier, group).Flatten(constructs);
    }
}

} // namespace dihedral::shaders
