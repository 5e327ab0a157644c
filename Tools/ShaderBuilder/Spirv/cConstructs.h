#pragma once

#include "cModule.h"

#include <unordered_set>

namespace dihedral::shaders {

/// An if, a switch or a loop. The numbers count a function's blocks.
struct sConstruct {
    enum class eKind { If, Switch, Loop };

    eKind kind = eKind::If;
    std::size_t header = 0;
    std::size_t merge = 0; ///< The first block after it.
    Id mergeLabel = 0;
    Id continueLabel = 0; ///< Of a loop.

    std::span<const sBasicBlock> BlocksIn(const sFunction& function) const {
        return std::span(function.blocks).first(merge).subspan(header);
    }
};

/// How the blocks of a function nest, until its blocks next change.
class cConstructs {
public:
    explicit cConstructs(const sFunction& function);

    /// In the order of their headers, so each comes before those inside it.
    const std::vector<sConstruct>& All() const { return m_constructs; }
    /// Those that hold a block, from the innermost outwards. A header lies outside its own construct.
    std::vector<sConstruct> Around(std::size_t block) const;
    std::optional<sConstruct> LoopAround(std::size_t block) const;
    std::size_t IndexOf(Id label) const { return m_indices.at(label); }

private:
    std::vector<sConstruct> m_constructs;
    std::unordered_map<Id, std::size_t> m_indices;
    std::vector<std::optional<std::size_t>> m_innermost; ///< For each block, an index into m_constructs.
};

/// Tells which instructions pass a test, or call a function that holds one that does, however indirectly.
class cReach {
public:
    cReach(const cModule& module, std::function<bool(const sInstruction&)> test);

    bool operator()(const sInstruction& instruction) const;
    bool operator()(const sBasicBlock& block) const;
    bool operator()(std::span<const sBasicBlock> blocks) const;

private:
    std::function<bool(const sInstruction&)> m_test;
    std::unordered_set<Id> m_functions;
};

} // namespace dihedral::shaders
