#pragma once

#include "cModule.h"

#include <GLSL.std.450.h>

namespace dihedral::shaders {

class cEmitter;
class cOperand;

/// A value in the function being written. Its operators write instructions, with the meaning that GLSL gives them,
/// except that vectors compare component by component.
class cValue {
public:
    cValue(cEmitter& emitter, Id id) : m_emitter(&emitter), m_id(id) {}

    Id Result() const { return m_id; }
    Id Type() const;
    cEmitter& Emitter() const { return *m_emitter; }

    /// A constant of this value's type.
    cValue Like(double number) const;
    cValue Part(std::uint32_t index) const;
    /// A scalar repeated to fill a vector.
    cValue Splat(std::uint32_t components) const;
    /// The same bits as another scalar type, with as many components.
    cValue As(Id scalar) const;
    cValue AsUint() const;
    cValue AsFloat() const;

    cValue operator+(cOperand other) const;
    cValue operator-(cOperand other) const;
    cValue operator*(cOperand other) const;
    cValue operator/(cOperand other) const;
    cValue operator&(cOperand other) const; ///< Also of conditions.
    cValue operator|(cOperand other) const; ///< Also of conditions.
    cValue operator<<(cOperand other) const;
    cValue operator>>(cOperand other) const;
    cValue operator<(cOperand other) const;
    cValue operator>(cOperand other) const;
    cValue operator>=(cOperand other) const;
    cValue operator!() const;
    cValue Equals(cOperand other) const;

private:
    struct sOperations {
        spv::Op ofFloats, ofInts, ofUints, ofBools = spv::OpNop;
    };
    cValue Combine(const sOperations& operations, cOperand other, bool givesCondition = false) const;

    cEmitter* m_emitter;
    Id m_id;
};

/// A value, or a number that takes the type of the value beside it.
class cOperand {
public:
    cOperand(cValue value) : m_id(value.Result()) {}
    cOperand(double number) : m_number(number) {}

    Id Beside(cValue value) const { return m_id != 0 ? m_id : value.Like(m_number).Result(); }

private:
    Id m_id = 0;
    double m_number = 0;
};

/// Scalars and vectors only. Both values are computed.
cValue Select(cValue condition, cValue ifTrue, cOperand ifFalse);
/// A built-in function whose result has the type of its first argument.
cValue Call(GLSLstd450 function, cValue first, std::initializer_list<cOperand> others = {});

/// The result of an instruction that gives a struct of two members.
cValue MakePair(const sInstruction& instruction, cValue first, cValue second);

/// Appends code to a function.
class cEmitter {
public:
    cEmitter(cModule& module, sFunction& function) : m_module(module), m_function(function) {}

    cModule& Module() const { return m_module; }
    /// Of the instructions that follow.
    void SetPlace(sPlace place) { m_place = place; }

    cValue Value(Id id) { return {*this, id}; }
    cValue Uint(double number) { return Value(m_module.Constant(m_module.Uint(), number)); }
    cValue Bool(bool value) { return Value(m_module.Constant(m_module.Bool(), value)); }

    void StartBlock(Id label);
    void Append(sInstruction instruction);
    /// Adds an instruction that has no result.
    void Do(spv::Op operation, std::vector<Id> operands = {});
    cValue Compute(spv::Op operation, Id type, std::vector<Id> operands);

    cValue Variable(Id type);
    /// A pointer to a part of what `pointer` points to.
    cValue Chain(cValue pointer, std::span<const Id> indices);
    cValue Chain(cValue pointer, cValue index);
    cValue Load(cValue pointer);
    void Store(cValue pointer, cValue value);

    /// `body` may end with a return or a jump.
    void If(cValue condition, const std::function<void()>& body);
    /// `body` returns whether to go round again.
    void DoWhile(const std::function<cValue()>& body);

private:
    cModule& m_module;
    sFunction& m_function;
    sPlace m_place;
};

/// Sees one instruction, and may write code that goes before it. The value that it returns replaces the instruction.
/// If it returns none, the instruction stays, with whatever changes the rule made; OpNop removes it.
using Rule = std::function<std::optional<cValue>(cEmitter&, sInstruction&)>;

void Rewrite(cModule& module, sFunction& function, const Rule& rule);
void Rewrite(cModule& module, const Rule& rule);

/// The built-in function that an instruction calls, or GLSLstd450Bad.
GLSLstd450 BuiltInFunctionOf(cModule& module, const sInstruction& instruction);
/// The operands of an instruction whose operands are all values, or the arguments of a built-in function.
std::vector<cValue> ArgumentsOf(cEmitter& emitter, const sInstruction& instruction);

} // namespace dihedral::shaders
