#include "Lowering.h"

#include <algorithm>
#include <set>

// A variable that is read before it is set holds anything on OpenGL, and can stop Microsoft's compiler.
namespace dihedral::shaders {

namespace {

// Microsoft's compiler takes minutes over a statement that sets thousands of registers.
constexpr std::uint64_t mostRegistersZeroedAtOnce = 32;

using Variables = std::set<Id>;

// The private variables and the outputs that some function touches. gl_Position's block must be left as it is.
Variables FindUsedGlobals(const cModule& module) {
    Variables globals;
    for (const sFunction& function : module.Functions()) {
        function.ForEachInstruction([&](const sInstruction& instruction) {
            for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
                const Id id = instruction.operands[i];
                if (!instruction.IsIdOperand(i) || module.Definition(id).operation != spv::OpVariable)
                    continue;
                const spv::StorageClass storage = module.StorageOf(id);
                const bool isBlock =
                    module.Decoration(module.ElementOf(module.TypeOf(id)), spv::DecorationBlock).has_value();
                if (storage == spv::StorageClassPrivate || (storage == spv::StorageClassOutput && !isBlock))
                    globals.insert(id);
            }
        });
    }
    return globals;
}

// Those of the function's variables and of `globals` that some path uses before it has set the whole of them.
Variables FindUsedUnset(const sFunction& function, const Variables& globals) {
    std::unordered_map<Id, Variables> unsetAtStart;
    Variables& atEntry = unsetAtStart[function.blocks.front().label] = globals;
    for (const sInstruction& variable : function.variables)
        atEntry.insert(variable.result);

    Variables found;
    // One sweep is enough: going round a loop again sets only more.
    for (const sBasicBlock& block : function.blocks) {
        Variables unset = std::move(unsetAtStart[block.label]);
        const auto use = [&](Id id) {
            if (unset.erase(id) > 0)
                found.insert(id);
        };
        for (const sInstruction& instruction : block.instructions) {
            if (instruction.operation == spv::OpStore)
                unset.erase(instruction.operands[0]);
            for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
                if (instruction.IsIdOperand(i))
                    use(instruction.operands[i]);
            }
            if (instruction.IsAnyOf({spv::OpFunctionCall, spv::OpReturn}))
                std::for_each(globals.begin(), globals.end(), use);
        }
        for (const Id successor : block.Successors())
            unsetAtStart[successor].insert(unset.begin(), unset.end());
    }
    return found;
}

// Zeroes the part of `variable` that `indices` lead to, which has the type `type`.
void SetToZero(cEmitter& emitter, cValue variable, const std::vector<Id>& indices, Id type) {
    cModule& module = emitter.Module();
    const auto zeroPart = [&](cValue index, Id partType) {
        std::vector<Id> longer = indices;
        longer.push_back(index.Result());
        SetToZero(emitter, variable, longer, partType);
    };
    const bool isLarge = RegistersOf(module, module.ElementOf(variable.Type())) > mostRegistersZeroedAtOnce;
    if (isLarge && module.KindOf(type) == spv::OpTypeStruct) {
        for (std::uint32_t member = 0; member < module.LengthOf(type); ++member)
            zeroPart(emitter.Uint(member), module.ElementOf(type, member));
    } else if (isLarge && module.KindOf(type) == spv::OpTypeArray) {
        const cValue counter = emitter.Variable(module.Uint());
        emitter.Store(counter, emitter.Uint(0));
        emitter.DoWhile([&] {
            zeroPart(emitter.Load(counter), module.ElementOf(type));
            emitter.Store(counter, emitter.Load(counter) + 1);
            return emitter.Load(counter) < module.LengthOf(type);
        });
    } else {
        emitter.Store(emitter.Chain(variable, indices), emitter.Value(module.Zero(type)));
    }
}

} // namespace

void ZeroUnsetVariables(cModule& module) {
    const Variables globals = FindUsedGlobals(module);
    for (sFunction& function : module.Functions()) {
        Variables pending =
            FindUsedUnset(function, function.definition.result == module.EntryPoint() ? globals : Variables());
        std::erase_if(pending,
                      [&](Id variable) { return module.Definition(variable).operands.size() > 1; }); // initialised
        Rewrite(module, function, [&](cEmitter& emitter, sInstruction&) {
            for (const Id variable : std::exchange(pending, {}))
                SetToZero(emitter, emitter.Value(variable), {}, module.ElementOf(module.TypeOf(variable)));
            return std::nullopt;
        });
    }
}

} // namespace dihedral::shaders
