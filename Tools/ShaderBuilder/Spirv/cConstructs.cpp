#include "cConstructs.h"

#include <algorithm>

namespace dihedral::shaders {

cConstructs::cConstructs(const sFunction& function) {
    for (const sBasicBlock& block : function.blocks)
        m_indices.emplace(block.label, m_indices.size());
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < function.blocks.size(); ++index) {
        while (!open.empty() && m_constructs[open.back()].merge <= index)
            open.pop_back();
        m_innermost.push_back(open.empty() ? std::nullopt : std::optional(open.back()));
        const sBasicBlock& block = function.blocks[index];
        const sInstruction* merge = block.Merge();
        if (merge == nullptr)
            continue;
        sConstruct construct{sConstruct::eKind::If, index, IndexOf(merge->operands[0]), merge->operands[0]};
        if (merge->operation == spv::OpLoopMerge) {
            construct.kind = sConstruct::eKind::Loop;
            construct.continueLabel = merge->operands[1];
        } else if (block.instructions.back().operation == spv::OpSwitch) {
            construct.kind = sConstruct::eKind::Switch;
        }
        open.push_back(m_constructs.size());
        m_constructs.push_back(construct);
    }
}

std::vector<sConstruct> cConstructs::Around(std::size_t block) const {
    std::vector<sConstruct> around;
    for (auto index = m_innermost[block]; index; index = m_innermost[around.back().header])
        around.push_back(m_constructs[*index]);
    return around;
}

std::optional<sConstruct> cConstructs::LoopAround(std::size_t block) const {
    for (const sConstruct& construct : Around(block)) {
        if (construct.kind == sConstruct::eKind::Loop)
            return construct;
    }
    return std::nullopt;
}

cReach::cReach(const cModule& module, std::function<bool(const sInstruction&)> test) : m_test(std::move(test)) {
    for (bool hasGrown = true; hasGrown;) {
        hasGrown = false;
        for (const sFunction& function : module.Functions())
            hasGrown |= (*this)(function.blocks) && m_functions.insert(function.definition.result).second;
    }
}

bool cReach::operator()(const sInstruction& instruction) const {
    return m_test(instruction) ||
           (instruction.operation == spv::OpFunctionCall && m_functions.contains(instruction.operands[0]));
}

bool cReach::operator()(const sBasicBlock& block) const {
    return std::any_of(block.instructions.begin(), block.instructions.end(), std::cref(*this));
}

bool cReach::operator()(std::span<const sBasicBlock> blocks) const {
    return std::any_of(blocks.begin(), blocks.end(), std::cref(*this));
}

} // namespace dihedral::shaders
