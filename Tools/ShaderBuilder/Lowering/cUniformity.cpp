#include "cUniformity.h"

namespace dihedral::shaders {

cUniformity::cUniformity(const cModule& module) : m_module(module) {
    for (const sInstruction& declaration : module.Declarations()) {
        if (declaration.operation == spv::OpVariable && HoldsVaryingData(declaration))
            m_contents.insert(declaration.result);
    }
    for (const sFunction& function : module.Functions())
        m_functions[function.definition.result] = &function;

    for (std::size_t known = 0; known < m_varying.size() + m_contents.size();) {
        known = m_varying.size() + m_contents.size();
        for (const sFunction& function : module.Functions()) {
            const cConstructs constructs(function);
            for (std::size_t block = 0; block < function.blocks.size(); ++block)
                Follow(function, constructs, block);
        }
    }
}

bool cUniformity::HoldsVaryingData(const sInstruction& global) const {
    const Id type = m_module.ElementOf(global.type);
    if (m_module.StorageOf(global.result) == spv::StorageClassInput)
        return m_module.Decoration(global.result, spv::DecorationBuiltIn) != Id{spv::BuiltInWorkgroupId};
    if (m_module.IsInBuffer(global.result)) {
        for (std::uint32_t member = 0; member < m_module.LengthOf(type); ++member) {
            if (!m_module.Decoration(type, member, spv::DecorationNonWritable))
                return true;
        }
    }
    return m_module.KindOf(type) == spv::OpTypeImage;
}

void cUniformity::Follow(const sFunction& function, const cConstructs& constructs, std::size_t block) {
    const sBasicBlock& code = function.blocks[block];
    const bool isDivergent = Varies(code.label);
    for (const sInstruction& instruction : code.instructions)
        FollowData(instruction, isDivergent);

    const sInstruction& jump = code.instructions.back();
    const bool hasVaryingOperand =
        !jump.operands.empty() && jump.operation != spv::OpBranch && Varies(jump.operands[0]);
    if (jump.operation == spv::OpReturnValue && (isDivergent || hasVaryingOperand))
        m_varying.insert(function.definition.result);
    const bool isReturn = jump.IsAnyOf({spv::OpReturn, spv::OpReturnValue});
    if (!isDivergent && (isReturn || !hasVaryingOperand))
        return;

    if (const sInstruction* merge = code.Merge())
        MarkBlocks(function, block + 1, constructs.IndexOf(merge->operands[0]));
    if (isReturn)
        MarkBlocks(function, block, function.blocks.size());
    // Once some invocations have left a loop or a switch, the others are alone in it.
    for (const sConstruct& construct : constructs.Around(block)) {
        bool isLeft = isReturn;
        for (const Id target : code.Successors())
            isLeft |= target == construct.mergeLabel || target == construct.continueLabel;
        if (isLeft && construct.kind != sConstruct::eKind::If)
            MarkBlocks(function, construct.header + 1, construct.merge);
    }
}

void cUniformity::FollowData(const sInstruction& instruction, bool isDivergent) {
    bool varies = instruction.operation >= spv::OpAtomicLoad && instruction.operation <= spv::OpAtomicXor;
    for (std::size_t i = 0; i < instruction.operands.size(); ++i)
        varies |= instruction.IsIdOperand(i) && Varies(instruction.operands[i]);

    if (instruction.operation == spv::OpFunctionCall) {
        FollowCall(instruction, isDivergent);
    } else if (instruction.operation == spv::OpLoad) {
        varies |= m_contents.contains(m_module.RootOf(instruction.operands[0]));
    } else if (instruction.operation == spv::OpStore && (varies || isDivergent) &&
               m_module.StorageOf(instruction.operands[0]) != spv::StorageClassWorkgroup) {
        m_contents.insert(m_module.RootOf(instruction.operands[0]));
    }
    if (varies && instruction.result != 0)
        m_varying.insert(instruction.result);
}

void cUniformity::FollowCall(const sInstruction& call, bool isDivergent) {
    const sFunction& callee = *m_functions.at(call.operands[0]);
    if (isDivergent)
        MarkBlocks(callee, 0, callee.blocks.size());
    for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
        const Id parameter = callee.parameters[i].result;
        const Id argument = call.operands[i + 1];
        if (Varies(argument))
            m_varying.insert(parameter);
        if (m_contents.contains(parameter) || m_contents.contains(m_module.RootOf(argument)))
            m_contents.insert({parameter, m_module.RootOf(argument)});
    }
}

void cUniformity::MarkBlocks(const sFunction& function, std::size_t first, std::size_t end) {
    for (std::size_t block = first; block < end; ++block)
        m_varying.insert(function.blocks[block].label);
}

} // namespace dihedral::shaders
