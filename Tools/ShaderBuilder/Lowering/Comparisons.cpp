#include "Lowering.h"

#include <unordered_set>

// Microsoft's optimiser turns -a < -b into a < b. And it reasons from one comparison of a value to another without
// regard to their signedness, so that a < 0 && uint(a) > 5u is never true. It leaves min(a, b) != b alone.
namespace dihedral::shaders {

namespace {

// Which values and variables each one feeds, anywhere in the module.
class cDataFlow {
public:
    explicit cDataFlow(const cModule& module) : m_module(module) {
        std::unordered_map<Id, const sFunction*> functions;
        for (const sFunction& function : module.Functions())
            functions[function.definition.result] = &function;
        for (const sFunction& function : module.Functions()) {
            function.ForEachInstruction([&](const sInstruction& instruction) {
                const std::vector<Id>& operands = instruction.operands;
                if (instruction.operation == spv::OpStore)
                    m_consumers.emplace(operands[1], module.RootOf(operands[0]));
                else if (instruction.operation == spv::OpReturnValue)
                    m_consumers.emplace(operands[0], function.definition.result);
                else if (instruction.operation == spv::OpFunctionCall)
                    AddCall(instruction, *functions.at(operands[0]));
                else if (instruction.result != 0)
                    AddOperands(instruction);
            });
        }
    }

    // The integers that these operations give, and all that is computed from them.
    std::unordered_set<Id> DerivedFrom(std::initializer_list<spv::Op> operations) const {
        std::vector<Id> pending;
        for (const sFunction& function : m_module.Functions()) {
            function.ForEachInstruction([&](const sInstruction& instruction) {
                if (instruction.IsAnyOf(operations) &&
                    m_module.KindOf(m_module.ElementOf(instruction.type)) == spv::OpTypeInt)
                    pending.push_back(instruction.result);
            });
        }
        std::unordered_set<Id> derived(pending.begin(), pending.end());
        while (!pending.empty()) {
            auto [edge, end] = m_consumers.equal_range(pending.back());
            for (pending.pop_back(); edge != end; ++edge) {
                if (derived.insert(edge->second).second)
                    pending.push_back(edge->second);
            }
        }
        return derived;
    }

private:
    void AddOperands(const sInstruction& instruction) {
        for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
            if (instruction.IsIdOperand(i))
                m_consumers.emplace(instruction.operands[i], instruction.result);
        }
    }

    void AddCall(const sInstruction& call, const sFunction& callee) {
        m_consumers.emplace(callee.definition.result, call.result);
        for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
            const sInstruction& parameter = callee.parameters[i];
            m_consumers.emplace(call.operands[i + 1], parameter.result);
            if (m_module.KindOf(parameter.type) == spv::OpTypePointer)
                m_consumers.emplace(parameter.result, m_module.RootOf(call.operands[i + 1]));
        }
    }

    const cModule& m_module;
    std::unordered_multimap<Id, Id> m_consumers;
};

cValue CompareThroughMinimum(const sInstruction& comparison, cValue a, cValue b, bool isSigned) {
    using namespace spv;
    const cValue lesser = Call(isSigned ? GLSLstd450SMin : GLSLstd450UMin, a, {b});
    const bool asksForB = comparison.IsAnyOf({OpSLessThan, OpULessThan, OpSGreaterThanEqual, OpUGreaterThanEqual});
    const bool isStrict = comparison.IsAnyOf({OpSLessThan, OpULessThan, OpSGreaterThan, OpUGreaterThan});
    return a.Emitter().Compute(isStrict ? OpINotEqual : OpIEqual, comparison.type,
                               {lesser.Result(), (asksForB ? b : a).Result()});
}

} // namespace

// The others stay, because a driver can count the rounds of a loop only if it knows the test.
void ReplaceRiskyComparisons(cModule& module) {
    const cDataFlow flow(module);
    const std::unordered_set<Id> recast = flow.DerivedFrom({spv::OpBitcast});
    const std::unordered_set<Id> negated = flow.DerivedFrom({spv::OpSNegate, spv::OpISub, spv::OpIMul, spv::OpSDiv});
    Rewrite(module, [&](cEmitter& emitter, sInstruction& instruction) -> std::optional<cValue> {
        if (instruction.operation < spv::OpUGreaterThan || instruction.operation > spv::OpSLessThanEqual)
            return std::nullopt;
        const Id a = instruction.operands[0];
        const Id b = instruction.operands[1];
        const bool isSigned = module.IsSigned(module.TypeOf(a));
        if (recast.contains(a) || recast.contains(b) || (isSigned && negated.contains(a) && negated.contains(b)))
            return CompareThroughMinimum(instruction, emitter.Value(a), emitter.Value(b), isSigned);
        return std::nullopt;
    });
}

} // namespace dihedral::shaders
