#include "CameraUse.h"

#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include <algorithm>
#include <unordered_set>

namespace dihedral::shaders {
namespace {

// The values, variables and functions that hold or return something made from the camera's matrices. A variable counts
// as a whole, and whenever it is assigned.
class cCameraValues {
public:
    explicit cCameraValues(const cModule& module) : m_module(module) {
        for (std::size_t known = SIZE_MAX; known != m_ids.size();) {
            known = m_ids.size();
            for (const sFunction& function : module.Functions())
                function.ForEachInstruction([&](const sInstruction& instruction) { Follow(function, instruction); });
        }
    }

    bool Contains(Id id) const { return m_ids.contains(id); }

private:
    bool PointsAtMatrix(const sInstruction& instruction) const {
        constexpr std::uint32_t matrices = 3; // the block's first members
        if (instruction.operation != spv::OpAccessChain ||
            m_module.NameOf(m_module.ElementOf(m_module.TypeOf(instruction.operands[0]))) != viewBlockName)
            return false;
        return m_module.ConstantBits(instruction.operands[1]).at(0) < matrices;
    }

    void Follow(const sFunction& function, const sInstruction& instruction) {
        if (instruction.operation == spv::OpFunctionCall)
            return FollowCall(instruction);
        bool isReached = PointsAtMatrix(instruction);
        for (std::size_t i = 0; i < instruction.operands.size(); ++i)
            isReached = isReached || (instruction.IsIdOperand(i) && Contains(instruction.operands[i]));
        if (!isReached)
            return;
        if (instruction.operation == spv::OpStore)
            m_ids.insert(m_module.RootOf(instruction.operands[0]));
        else if (instruction.operation == spv::OpReturnValue)
            m_ids.insert(function.definition.result);
        else if (instruction.result != 0)
            m_ids.insert(instruction.result);
    }

    void FollowCall(const sInstruction& call) {
        const std::vector<sFunction>& functions = m_module.Functions();
        const sFunction& callee = *std::find_if(functions.begin(), functions.end(), [&](const sFunction& function) {
            return function.definition.result == call.operands[0];
        });
        if (Contains(callee.definition.result))
            m_ids.insert(call.result);
        for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
            const Id argument = call.operands[i + 1];
            const sInstruction& parameter = callee.parameters[i];
            if (Contains(argument))
                m_ids.insert(parameter.result);
            if (Contains(parameter.result) && m_module.KindOf(parameter.type) == spv::OpTypePointer)
                m_ids.insert(m_module.RootOf(argument));
        }
    }

    const cModule& m_module;
    std::unordered_set<Id> m_ids;
};

} // namespace

bool IsPlacedByCamera(const cModule& module) {
    const cCameraValues values(module);
    return std::any_of(module.Declarations().begin(), module.Declarations().end(), [&](const sInstruction& declared) {
        // gl_Position is in the one block of built-in outputs.
        return declared.operation == spv::OpVariable && values.Contains(declared.result) &&
               module.Decoration(module.ElementOf(declared.type), 0, spv::DecorationBuiltIn).has_value();
    });
}

} // namespace dihedral::shaders
