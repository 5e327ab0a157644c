#pragma once

#include "../Tokens.h"

#include <spirv_common.hpp>

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <unordered_map>

namespace dihedral::shaders {

using Id = std::uint32_t;

struct sInstruction {
    spv::Op operation = spv::OpNop;
    Id type = 0;
    Id result = 0;
    std::vector<Id> operands; ///< IDs and literals, after the type and the result.
    sPlace place;

    bool IsAnyOf(std::initializer_list<spv::Op> operations) const;
    /// For an instruction in a function. Labels count as IDs.
    bool IsIdOperand(std::size_t index) const;
    /// Where the mask of an image instruction's optional operands stands, or would. 0 for other instructions.
    std::size_t ImageMaskIndex() const;
};

struct sBasicBlock {
    Id label = 0;
    std::vector<sInstruction> instructions; ///< The last one leaves the block.

    /// The OpSelectionMerge or OpLoopMerge, if the block starts an if, a switch or a loop.
    const sInstruction* Merge() const;
    std::vector<Id> Successors() const;
    /// Without a condition.
    bool JumpsTo(Id target) const;
};

/// Its blocks are in the order of the source: those of an if, a switch or a loop lie between its first block and the
/// block where its paths merge.
struct sFunction {
    sInstruction definition;
    std::vector<sInstruction> parameters;
    std::vector<sInstruction> variables;
    std::vector<sBasicBlock> blocks;

    void ForEachInstruction(const std::function<void(const sInstruction&)>& visit) const;
};

/// The SPIR-V that glslang made of one stage, in a form that can be edited. Its IDs keep their meaning.
class cModule {
public:
    explicit cModule(std::span<const std::uint32_t> words);
    /// With `keepsPlaces`, each instruction names its line, and its file by number.
    std::vector<std::uint32_t> Words(bool keepsPlaces = false) const;

    std::vector<sFunction>& Functions() { return m_functions; }
    const std::vector<sFunction>& Functions() const { return m_functions; }
    Id EntryPoint() const { return m_entryPoint; }
    /// Types, constants and global variables.
    const std::deque<sInstruction>& Declarations() const { return m_declarations; }

    Id NewId() { return m_bound++; }
    /// Makes the instruction the definition of its result.
    void Define(const sInstruction& instruction);
    const sInstruction& Definition(Id id) const { return m_definitions.at(id); }
    Id TypeOf(Id value) const { return Definition(value).type; }
    /// The variable or parameter that a pointer points into.
    Id RootOf(Id pointer) const;
    spv::StorageClass StorageOf(Id pointer) const;
    /// As opposed to a uniform block, which has the same storage class.
    bool IsInBuffer(Id pointer) const;
    /// The bits of a scalar constant, or of each component of a vector constant. Empty for any other value.
    std::vector<std::uint32_t> ConstantBits(Id value) const;
    /// As the source spells it.
    std::string NameOf(Id id) const;
    /// The first literal of a decoration, or 0 if it has none.
    std::optional<std::uint32_t> Decoration(Id id, spv::Decoration decoration) const;
    std::optional<std::uint32_t> Decoration(Id structure, std::uint32_t member, spv::Decoration decoration) const;
    void Decorate(Id id, spv::Decoration decoration, std::optional<Id> literal = std::nullopt);

    spv::Op KindOf(Id type) const { return Definition(type).operation; }
    /// Components, columns, elements or members. 1 for a scalar.
    std::uint32_t LengthOf(Id type) const;
    /// The type of one of those, or the type pointed to. A scalar gives itself.
    Id ElementOf(Id type, std::uint32_t index = 0) const;
    bool IsSigned(Id scalarOrVectorType) const;

    /// Finds or adds a type or a constant.
    Id Declare(spv::Op operation, Id type, std::vector<Id> operands);
    Id Bool() { return Declare(spv::OpTypeBool, 0, {}); }
    Id Int() { return Declare(spv::OpTypeInt, 0, {32, 1}); }
    Id Uint() { return Declare(spv::OpTypeInt, 0, {32, 0}); }
    Id Float() { return Declare(spv::OpTypeFloat, 0, {32}); }
    /// One component gives the scalar itself.
    Id Vector(Id scalar, std::uint32_t components);
    Id Pointer(spv::StorageClass storage, Id type) { return Declare(spv::OpTypePointer, 0, {Id(storage), type}); }
    /// A scalar, or a vector with `number` in each component.
    Id Constant(Id type, double number);
    Id Zero(Id type) { return Declare(spv::OpConstantNull, type, {}); }

    Id AddGlobal(spv::StorageClass storage, Id type, std::string_view name = {});
    /// Changes a type in place, and so everything that has it.
    void Redeclare(const sInstruction& type);
    /// Gives a local or global variable another type.
    void Retype(Id variable, Id type);
    /// Finds or adds the variable of an input such as gl_LocalInvocationIndex.
    Id BuiltInInput(spv::BuiltIn builtIn, Id type);
    /// Finds or adds a set of extended instructions.
    Id Import(std::string_view name);
    void RemoveExecutionMode(spv::ExecutionMode mode);

private:
    void Add(sInstruction instruction);
    void AddToPreamble(sInstruction instruction);

    std::uint32_t m_version = 0;
    Id m_bound = 0;
    Id m_entryPoint = 0;
    std::vector<sInstruction> m_preamble;
    std::deque<sInstruction> m_declarations;
    std::vector<sFunction> m_functions;
    std::unordered_map<Id, sInstruction> m_definitions;
    std::map<std::vector<Id>, Id> m_declared;
    std::map<std::vector<Id>, std::uint32_t> m_decorations; ///< By target, perhaps member, and decoration.
};

} // namespace dihedral::shaders
