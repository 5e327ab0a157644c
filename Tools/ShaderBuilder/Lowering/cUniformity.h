#pragma once

#include "../Spirv/cConstructs.h"

namespace dihedral::shaders {

/// Finds what Microsoft's compiler may take to vary between the invocations of a work group: whatever depends on an
/// invocation's number, or on memory that invocations can write, other than shared variables. It errs towards varying,
/// since it has one answer for a variable's whole life and for all the calls of a function.
class cUniformity {
public:
    explicit cUniformity(const cModule& module);

    /// For a block's label: whether only some invocations may run it. For a pointer: whether its address varies.
    bool Varies(Id id) const { return m_varying.contains(id); }

private:
    bool HoldsVaryingData(const sInstruction& global) const;
    void Follow(const sFunction& function, const cConstructs& constructs, std::size_t block);
    void FollowData(const sInstruction& instruction, bool isDivergent);
    void FollowCall(const sInstruction& call, bool isDivergent);
    void MarkBlocks(const sFunction& function, std::size_t first, std::size_t end);

    const cModule& m_module;
    std::unordered_map<Id, const sFunction*> m_functions;
    std::unordered_set<Id> m_varying;  ///< Values, labels, and functions whose result varies.
    std::unordered_set<Id> m_contents; ///< Variables and parameters whose contents vary.
};

} // namespace dihedral::shaders
