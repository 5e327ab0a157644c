#include "cEmitter.h"

#include <utility>

namespace dihedral::shaders {

namespace {

constexpr std::string_view builtInFunctionSet = "GLSL.std.450";

} // namespace

Id cValue::Type() const {
    return m_emitter->Module().TypeOf(m_id);
}

cValue cValue::Like(double number) const {
    return m_emitter->Value(m_emitter->Module().Constant(Type(), number));
}

cValue cValue::Part(std::uint32_t index) const {
    return m_emitter->Compute(spv::OpCompositeExtract, m_emitter->Module().ElementOf(Type(), index), {m_id, index});
}

cValue cValue::Splat(std::uint32_t components) const {
    if (components == 1)
        return *this;
    return m_emitter->Compute(spv::OpCompositeConstruct, m_emitter->Module().Vector(Type(), components),
                              std::vector(components, m_id));
}

cValue cValue::As(Id scalar) const {
    cModule& module = m_emitter->Module();
    const Id type = module.Vector(scalar, module.LengthOf(Type()));
    return type == Type() ? *this : m_emitter->Compute(spv::OpBitcast, type, {m_id});
}

cValue cValue::AsUint() const {
    return As(m_emitter->Module().Uint());
}

cValue cValue::AsFloat() const {
    return As(m_emitter->Module().Float());
}

cValue cValue::Combine(const sOperations& operations, cOperand other, bool givesCondition) const {
    cModule& module = m_emitter->Module();
    const spv::Op scalar = module.KindOf(module.ElementOf(Type()));
    const spv::Op operation = scalar == spv::OpTypeFloat  ? operations.ofFloats
                              : scalar == spv::OpTypeBool ? operations.ofBools
                              : module.IsSigned(Type())   ? operations.ofInts
                                                          : operations.ofUints;
    const Id type = givesCondition ? module.Vector(module.Bool(), module.LengthOf(Type())) : Type();
    return m_emitter->Compute(operation, type, {m_id, other.Beside(*this)});
}

cValue cValue::operator+(cOperand other) const {
    return Combine({spv::OpFAdd, spv::OpIAdd, spv::OpIAdd}, other);
}

cValue cValue::operator-(cOperand other) const {
    return Combine({spv::OpFSub, spv::OpISub, spv::OpISub}, other);
}

cValue cValue::operator*(cOperand other) const {
    return Combine({spv::OpFMul, spv::OpIMul, spv::OpIMul}, other);
}

cValue cValue::operator/(cOperand other) const {
    return Combine({spv::OpFDiv, spv::OpSDiv, spv::OpUDiv}, other);
}

cValue cValue::operator&(cOperand other) const {
    return Combine({spv::OpNop, spv::OpBitwiseAnd, spv::OpBitwiseAnd, spv::OpLogicalAnd}, other);
}

cValue cValue::operator|(cOperand other) const {
    return Combine({spv::OpNop, spv::OpBitwiseOr, spv::OpBitwiseOr, spv::OpLogicalOr}, other);
}

cValue cValue::operator<<(cOperand other) const {
    return Combine({spv::OpNop, spv::OpShiftLeftLogical, spv::OpShiftLeftLogical}, other);
}

cValue cValue::operator>>(cOperand other) const {
    return Combine({spv::OpNop, spv::OpShiftRightArithmetic, spv::OpShiftRightLogical}, other);
}

cValue cValue::operator<(cOperand other) const {
    return Combine({spv::OpFOrdLessThan, spv::OpSLessThan, spv::OpULessThan}, other, true);
}

cValue cValue::operator>(cOperand other) const {
    return Combine({spv::OpFOrdGreaterThan, spv::OpSGreaterThan, spv::OpUGreaterThan}, other, true);
}

cValue cValue::operator>=(cOperand other) const {
    return Combine({spv::OpFOrdGreaterThanEqual, spv::OpSGreaterThanEqual, spv::OpUGreaterThanEqual}, other, true);
}

cValue cValue::Equals(cOperand other) const {
    return Combine({spv::OpFOrdEqual, spv::OpIEqual, spv::OpIEqual, spv::OpLogicalEqual}, other, true);
}

cValue cValue::operator!() const {
    return m_emitter->Compute(spv::OpLogicalNot, Type(), {m_id});
}

cValue Select(cValue condition, cValue ifTrue, cOperand ifFalse) {
    const cModule& module = condition.Emitter().Module();
    if (module.LengthOf(condition.Type()) == 1)
        condition = condition.Splat(module.LengthOf(ifTrue.Type()));
    return condition.Emitter().Compute(spv::OpSelect, ifTrue.Type(),
                                       {condition.Result(), ifTrue.Result(), ifFalse.Beside(ifTrue)});
}

cValue Call(GLSLstd450 function, cValue first, std::initializer_list<cOperand> others) {
    std::vector<Id> operands{first.Emitter().Module().Import(builtInFunctionSet), Id(function), first.Result()};
    for (const cOperand& other : others)
        operands.push_back(other.Beside(first));
    return first.Emitter().Compute(spv::OpExtInst, first.Type(), std::move(operands));
}

cValue MakePair(const sInstruction& instruction, cValue first, cValue second) {
    return first.Emitter().Compute(spv::OpCompositeConstruct, instruction.type, {first.Result(), second.Result()});
}

void cEmitter::StartBlock(Id label) {
    m_module.Define({spv::OpLabel, 0, label});
    m_function.blocks.push_back({label});
}

void cEmitter::Append(sInstruction instruction) {
    m_module.Define(instruction);
    m_function.blocks.back().instructions.push_back(std::move(instruction));
}

void cEmitter::Do(spv::Op operation, std::vector<Id> operands) {
    Append({operation, 0, 0, std::move(operands), m_place});
}

cValue cEmitter::Compute(spv::Op operation, Id type, std::vector<Id> operands) {
    const Id result = m_module.NewId();
    Append({operation, type, result, std::move(operands), m_place});
    return Value(result);
}

cValue cEmitter::Variable(Id type) {
    const Id pointer = m_module.Pointer(spv::StorageClassFunction, type);
    const sInstruction variable{spv::OpVariable, pointer, m_module.NewId(), {spv::StorageClassFunction}, m_place};
    m_module.Define(m_function.variables.emplace_back(variable));
    return Value(variable.result);
}

cValue cEmitter::Chain(cValue pointer, std::span<const Id> indices) {
    if (indices.empty())
        return pointer;
    Id type = m_module.ElementOf(pointer.Type());
    for (const Id index : indices)
        type =
            m_module.ElementOf(type, m_module.KindOf(type) == spv::OpTypeStruct ? m_module.ConstantBits(index)[0] : 0);
    // As in glslang's own code, every chain starts at a variable or a parameter.
    const sInstruction& base = m_module.Definition(pointer.Result());
    std::vector<Id> operands = base.operation == spv::OpAccessChain ? base.operands : std::vector{base.result};
    operands.insert(operands.end(), indices.begin(), indices.end());
    return Compute(spv::OpAccessChain, m_module.Pointer(m_module.StorageOf(pointer.Result()), type),
                   std::move(operands));
}

cValue cEmitter::Chain(cValue pointer, cValue index) {
    return Chain(pointer, std::array{index.Result()});
}

cValue cEmitter::Load(cValue pointer) {
    return Compute(spv::OpLoad, m_module.ElementOf(pointer.Type()), {pointer.Result()});
}

void cEmitter::Store(cValue pointer, cValue value) {
    Do(spv::OpStore, {pointer.Result(), value.Result()});
}

void cEmitter::If(cValue condition, const std::function<void()>& body) {
    const Id taken = m_module.NewId();
    const Id merge = m_module.NewId();
    Do(spv::OpSelectionMerge, {merge, spv::SelectionControlMaskNone});
    Do(spv::OpBranchConditional, {condition.Result(), taken, merge});
    StartBlock(taken);
    body();
    const std::vector<sInstruction>& written = m_function.blocks.back().instructions;
    if (written.empty() || !written.back().IsAnyOf({spv::OpReturn, spv::OpReturnValue, spv::OpBranch}))
        Do(spv::OpBranch, {merge});
    StartBlock(merge);
}

void cEmitter::DoWhile(const std::function<cValue()>& body) {
    const Id header = m_module.NewId();
    const Id first = m_module.NewId();
    const Id repeat = m_module.NewId();
    const Id merge = m_module.NewId();
    Do(spv::OpBranch, {header});
    StartBlock(header);
    Do(spv::OpLoopMerge, {merge, repeat, spv::LoopControlDontUnrollMask});
    Do(spv::OpBranch, {first});
    StartBlock(first);
    const cValue goesOn = body();
    Do(spv::OpBranchConditional, {goesOn.Result(), repeat, merge});
    StartBlock(repeat);
    Do(spv::OpBranch, {header});
    StartBlock(merge);
}

void Rewrite(cModule& module, sFunction& function, const Rule& rule) {
    cEmitter emitter(module, function);
    std::unordered_map<Id, Id> replacements;
    // A rule may split a block. A phi must then name the last piece as the place that its value comes from.
    std::unordered_map<Id, Id> lastPieces;
    for (sBasicBlock& block : std::exchange(function.blocks, {})) {
        emitter.StartBlock(block.label);
        std::optional<sInstruction> merge;
        for (sInstruction& instruction : block.instructions) {
            for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
                const auto& changes = instruction.operation == spv::OpPhi && i % 2 == 1 ? lastPieces : replacements;
                const auto change = changes.find(instruction.operands[i]);
                if (change != changes.end() && instruction.IsIdOperand(i))
                    instruction.operands[i] = change->second;
            }
            emitter.SetPlace(instruction.place);
            if (const std::optional<cValue> value = rule(emitter, instruction))
                replacements[instruction.result] = value->Result();
            else if (instruction.IsAnyOf({spv::OpSelectionMerge, spv::OpLoopMerge}))
                merge = std::move(instruction);
            else if (instruction.operation != spv::OpNop)
                emitter.Append(std::move(instruction));
        }
        // It must stand just before the jump, whatever the rule has written for that.
        if (std::vector<sInstruction>& written = function.blocks.back().instructions; merge)
            written.insert(written.end() - 1, std::move(*merge));
        lastPieces[block.label] = function.blocks.back().label;
    }
}

void Rewrite(cModule& module, const Rule& rule) {
    for (sFunction& function : module.Functions())
        Rewrite(module, function, rule);
}

GLSLstd450 BuiltInFunctionOf(cModule& module, const sInstruction& instruction) {
    const bool isBuiltIn =
        instruction.operation == spv::OpExtInst && instruction.operands[0] == module.Import(builtInFunctionSet);
    return isBuiltIn ? static_cast<GLSLstd450>(instruction.operands[1]) : GLSLstd450Bad;
}

std::vector<cValue> ArgumentsOf(cEmitter& emitter, const sInstruction& instruction) {
    std::vector<cValue> arguments;
    for (std::size_t i = instruction.operation == spv::OpExtInst ? 2 : 0; i < instruction.operands.size(); ++i)
        arguments.push_back(emitter.Value(instruction.operands[i]));
    return arguments;
}

} // namespace dihedral::shaders
