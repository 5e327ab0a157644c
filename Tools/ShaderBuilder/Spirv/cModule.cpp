#include "cModule.h"

#include "../Glslang.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

namespace dihedral::shaders {

namespace {

std::string_view TextOf(std::span<const Id> words) {
    return reinterpret_cast<const char*>(words.data());
}

std::vector<Id> WordsOfText(std::string_view text) {
    std::vector<Id> words(text.size() / sizeof(Id) + 1);
    std::memcpy(words.data(), text.data(), text.size());
    return words;
}

sInstruction ParseInstruction(std::span<const std::uint32_t> words) {
    sInstruction instruction{static_cast<spv::Op>(words[0] & spv::OpCodeMask)};
    bool hasResult = false;
    bool hasType = false;
    spv::HasResultAndType(instruction.operation, &hasResult, &hasType);
    auto word = words.begin() + 1;
    instruction.type = hasType ? *word++ : 0;
    instruction.result = hasResult ? *word++ : 0;
    instruction.operands.assign(word, words.end());
    return instruction;
}

void WriteInstruction(const sInstruction& instruction, std::vector<std::uint32_t>& words) {
    const std::size_t start = words.size();
    words.push_back(instruction.operation);
    for (const Id id : {instruction.type, instruction.result}) {
        if (id != 0)
            words.push_back(id);
    }
    words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
    words[start] |= static_cast<std::uint32_t>(words.size() - start) << spv::WordCountShift;
}

std::vector<Id> DeclarationKey(spv::Op operation, Id type, std::vector<Id> operands) {
    operands.insert(operands.begin(), {Id(operation), type});
    return operands;
}

} // namespace

bool sInstruction::IsAnyOf(std::initializer_list<spv::Op> operations) const {
    return std::find(operations.begin(), operations.end(), operation) != operations.end();
}

std::size_t sInstruction::ImageMaskIndex() const {
    using namespace spv;
    if (IsAnyOf({OpImageSampleImplicitLod, OpImageSampleExplicitLod, OpImageSampleProjImplicitLod,
                 OpImageSampleProjExplicitLod, OpImageFetch, OpImageRead}))
        return 2;
    return operation >= OpImageSampleImplicitLod && operation <= OpImageWrite ? 3 : 0;
}

bool sInstruction::IsIdOperand(std::size_t index) const {
    switch (operation) {
    case spv::OpLoad:
    case spv::OpCompositeExtract:
    case spv::OpArrayLength:
    case spv::OpSelectionMerge: return index < 1;
    case spv::OpStore:
    case spv::OpCompositeInsert:
    case spv::OpVectorShuffle:
    case spv::OpLoopMerge: return index < 2;
    case spv::OpExtInst: return index != 1;
    case spv::OpSwitch: return index == 0 || index % 2 == 1;
    default: return index == 0 || index != ImageMaskIndex();
    }
}

const sInstruction* sBasicBlock::Merge() const {
    if (instructions.size() < 2)
        return nullptr;
    const sInstruction& merge = instructions[instructions.size() - 2];
    return merge.IsAnyOf({spv::OpSelectionMerge, spv::OpLoopMerge}) ? &merge : nullptr;
}

std::vector<Id> sBasicBlock::Successors() const {
    const sInstruction& last = instructions.back();
    if (last.operation == spv::OpBranch)
        return last.operands;
    std::vector<Id> labels;
    for (std::size_t i = 1; i < last.operands.size(); ++i) {
        if (last.IsIdOperand(i))
            labels.push_back(last.operands[i]);
    }
    return labels;
}

bool sBasicBlock::JumpsTo(Id target) const {
    return instructions.back().operation == spv::OpBranch && instructions.back().operands[0] == target;
}

void sFunction::ForEachInstruction(const std::function<void(const sInstruction&)>& visit) const {
    for (const sBasicBlock& block : blocks)
        std::for_each(block.instructions.begin(), block.instructions.end(), std::cref(visit));
}

cModule::cModule(std::span<const std::uint32_t> words) : m_version(words[1]), m_bound(words[3]) {
    std::map<Id, std::uint32_t> files;
    sPlace place;
    ForEachInstruction(words, [&](std::uint32_t, std::size_t at) {
        sInstruction instruction = ParseInstruction(words.subspan(at, words[at] >> spv::WordCountShift));
        instruction.place = place;
        if (instruction.operation == spv::OpString) {
            const std::string_view name = TextOf(instruction.operands);
            std::from_chars(name.data(), name.data() + name.size(), files[instruction.result]);
        } else if (instruction.operation == spv::OpLine) {
            place = {files[instruction.operands[0]], instruction.operands[1]};
        } else if (!instruction.IsAnyOf({spv::OpSource, spv::OpSourceContinued, spv::OpSourceExtension, spv::OpNoLine,
                                         spv::OpModuleProcessed, spv::OpFunctionEnd})) {
            Add(std::move(instruction));
        }
    });
}

void cModule::Add(sInstruction instruction) {
    Define(instruction);
    if (instruction.operation == spv::OpFunction) {
        m_functions.push_back({std::move(instruction)});
    } else if (!m_functions.empty()) {
        sFunction& function = m_functions.back();
        if (instruction.operation == spv::OpLabel)
            function.blocks.push_back({instruction.result});
        else if (instruction.operation == spv::OpFunctionParameter)
            function.parameters.push_back(std::move(instruction));
        else if (instruction.operation == spv::OpVariable)
            function.variables.push_back(std::move(instruction));
        else
            function.blocks.back().instructions.push_back(std::move(instruction));
    } else if (instruction.result != 0 && instruction.operation != spv::OpExtInstImport) {
        m_declared.emplace(DeclarationKey(instruction.operation, instruction.type, instruction.operands),
                           instruction.result);
        m_declarations.push_back(std::move(instruction));
    } else {
        AddToPreamble(std::move(instruction));
    }
}

void cModule::AddToPreamble(sInstruction instruction) {
    const std::vector<Id>& operands = instruction.operands;
    if (instruction.operation == spv::OpEntryPoint)
        m_entryPoint = operands[1];
    else if (instruction.operation == spv::OpDecorate)
        m_decorations[{operands[0], operands[1]}] = operands.size() > 2 ? operands[2] : 0;
    else if (instruction.operation == spv::OpMemberDecorate)
        m_decorations[{operands[0], operands[1], operands[2]}] = operands.size() > 3 ? operands[3] : 0;
    m_preamble.push_back(std::move(instruction));
}

std::vector<std::uint32_t> cModule::Words(bool keepsPlaces) const {
    std::vector<std::uint32_t> code;
    std::map<std::uint32_t, Id> files;
    const auto writeAll = [](const auto& instructions, std::vector<std::uint32_t>& words) {
        for (const sInstruction& instruction : instructions)
            WriteInstruction(instruction, words);
    };
    for (const sFunction& function : m_functions) {
        WriteInstruction(function.definition, code);
        writeAll(function.parameters, code);
        for (const sBasicBlock& block : function.blocks) {
            WriteInstruction({spv::OpLabel, 0, block.label}, code);
            if (&block == &function.blocks.front())
                writeAll(function.variables, code);
            for (const sInstruction& instruction : block.instructions) {
                if (keepsPlaces && instruction.operation != spv::OpPhi) {
                    const auto file = files.emplace(instruction.place.file, m_bound + Id(files.size())).first;
                    WriteInstruction({spv::OpLine, 0, 0, {file->second, instruction.place.line, 0}}, code);
                }
                WriteInstruction(instruction, code);
            }
        }
        WriteInstruction({spv::OpFunctionEnd}, code);
    }
    std::vector<std::uint32_t> words{spv::MagicNumber, m_version, 0, m_bound + Id(files.size()), 0};
    writeAll(m_preamble, words);
    for (const auto& [file, id] : files)
        WriteInstruction({spv::OpString, 0, id, WordsOfText(Concat(file))}, words);
    writeAll(m_declarations, words);
    words.insert(words.end(), code.begin(), code.end());
    return words;
}

void cModule::Define(const sInstruction& instruction) {
    if (instruction.result != 0)
        m_definitions[instruction.result] = instruction;
}

Id cModule::RootOf(Id pointer) const {
    const sInstruction& definition = Definition(pointer);
    return definition.IsAnyOf({spv::OpAccessChain, spv::OpImageTexelPointer}) ? RootOf(definition.operands[0])
                                                                              : pointer;
}

spv::StorageClass cModule::StorageOf(Id pointer) const {
    return static_cast<spv::StorageClass>(Definition(TypeOf(pointer)).operands[0]);
}

bool cModule::IsInBuffer(Id pointer) const {
    return Decoration(ElementOf(TypeOf(RootOf(pointer))), spv::DecorationBufferBlock).has_value();
}

std::vector<std::uint32_t> cModule::ConstantBits(Id value) const {
    const sInstruction& definition = Definition(value);
    if (definition.operation == spv::OpConstant)
        return definition.operands;
    std::vector<std::uint32_t> bits;
    if (definition.operation == spv::OpConstantComposite && KindOf(definition.type) == spv::OpTypeVector) {
        for (const Id component : definition.operands) {
            const std::vector<Id>& literal = Definition(component).operands;
            bits.insert(bits.end(), literal.begin(), literal.end());
        }
    }
    return bits;
}

std::string cModule::NameOf(Id id) const {
    for (const sInstruction& instruction : m_preamble) {
        if (instruction.operation == spv::OpName && instruction.operands[0] == id)
            return std::string(TextOf(std::span(instruction.operands).subspan(1)));
    }
    return {};
}

std::optional<std::uint32_t> cModule::Decoration(Id id, spv::Decoration decoration) const {
    const auto found = m_decorations.find({id, Id(decoration)});
    return found == m_decorations.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::uint32_t> cModule::Decoration(Id structure, std::uint32_t member, spv::Decoration decoration) const {
    const auto found = m_decorations.find({structure, member, Id(decoration)});
    return found == m_decorations.end() ? std::nullopt : std::optional(found->second);
}

void cModule::Decorate(Id id, spv::Decoration decoration, std::optional<Id> literal) {
    sInstruction instruction{spv::OpDecorate, 0, 0, {id, Id(decoration)}};
    if (literal)
        instruction.operands.push_back(*literal);
    AddToPreamble(std::move(instruction));
}

std::uint32_t cModule::LengthOf(Id type) const {
    const sInstruction& definition = Definition(type);
    switch (definition.operation) {
    case spv::OpTypeVector:
    case spv::OpTypeMatrix: return definition.operands[1];
    case spv::OpTypeArray: return Definition(definition.operands[1]).operands[0];
    case spv::OpTypeStruct: return static_cast<std::uint32_t>(definition.operands.size());
    default: return 1;
    }
}

Id cModule::ElementOf(Id type, std::uint32_t index) const {
    const sInstruction& definition = Definition(type);
    switch (definition.operation) {
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
    case spv::OpTypeArray:
    case spv::OpTypeRuntimeArray:
    case spv::OpTypeSampledImage: return definition.operands[0];
    case spv::OpTypePointer: return definition.operands[1];
    case spv::OpTypeStruct: return definition.operands[index];
    default: return type;
    }
}

bool cModule::IsSigned(Id scalarOrVectorType) const {
    const sInstruction& scalar = Definition(ElementOf(scalarOrVectorType));
    return scalar.operation == spv::OpTypeInt && scalar.operands[1] == 1;
}

Id cModule::Declare(spv::Op operation, Id type, std::vector<Id> operands) {
    Id& id = m_declared[DeclarationKey(operation, type, operands)];
    if (id == 0) {
        id = NewId();
        Define(m_declarations.emplace_back(sInstruction{operation, type, id, std::move(operands)}));
    }
    return id;
}

Id cModule::Vector(Id scalar, std::uint32_t components) {
    return components == 1 ? scalar : Declare(spv::OpTypeVector, 0, {scalar, components});
}

Id cModule::Constant(Id type, double number) {
    switch (KindOf(type)) {
    case spv::OpTypeBool: return Declare(number != 0 ? spv::OpConstantTrue : spv::OpConstantFalse, type, {});
    case spv::OpTypeInt: return Declare(spv::OpConstant, type, {static_cast<Id>(static_cast<std::int64_t>(number))});
    case spv::OpTypeFloat: return Declare(spv::OpConstant, type, {std::bit_cast<Id>(static_cast<float>(number))});
    default:
        return Declare(spv::OpConstantComposite, type, std::vector(LengthOf(type), Constant(ElementOf(type), number)));
    }
}

Id cModule::AddGlobal(spv::StorageClass storage, Id type, std::string_view name) {
    const sInstruction variable{spv::OpVariable, Pointer(storage, type), NewId(), {Id(storage)}};
    Define(m_declarations.emplace_back(variable));
    if (!name.empty()) {
        std::vector<Id> operands = WordsOfText(name);
        operands.insert(operands.begin(), variable.result);
        AddToPreamble({spv::OpName, 0, 0, std::move(operands)});
    }
    if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput)
        std::ranges::find(m_preamble, spv::OpEntryPoint, &sInstruction::operation)->operands.push_back(variable.result);
    return variable.result;
}

void cModule::Redeclare(const sInstruction& type) {
    sInstruction& declaration = *std::ranges::find(m_declarations, type.result, &sInstruction::result);
    m_declared.erase(DeclarationKey(declaration.operation, declaration.type, declaration.operands));
    Define(declaration = type);
}

void cModule::Retype(Id variable, Id type) {
    sInstruction definition = Definition(variable);
    definition.type = Pointer(StorageOf(variable), type);
    Define(definition);
    const auto isVariable = [&](const sInstruction& instruction) { return instruction.result == variable; };
    for (sFunction& function : m_functions)
        std::replace_if(function.variables.begin(), function.variables.end(), isVariable, definition);
    // A global must come after its type.
    if (std::erase_if(m_declarations, isVariable) > 0)
        m_declarations.push_back(definition);
}

Id cModule::BuiltInInput(spv::BuiltIn builtIn, Id type) {
    for (const sInstruction& declaration : m_declarations) {
        if (Decoration(declaration.result, spv::DecorationBuiltIn) == Id(builtIn))
            return declaration.result;
    }
    const Id variable = AddGlobal(spv::StorageClassInput, type);
    Decorate(variable, spv::DecorationBuiltIn, Id(builtIn));
    return variable;
}

Id cModule::Import(std::string_view name) {
    for (const sInstruction& instruction : m_preamble) {
        if (instruction.operation == spv::OpExtInstImport && TextOf(instruction.operands) == name)
            return instruction.result;
    }
    const sInstruction set{spv::OpExtInstImport, 0, NewId(), WordsOfText(name)};
    Define(set);
    AddToPreamble(set);
    return set.result;
}

void cModule::RemoveExecutionMode(spv::ExecutionMode mode) {
    std::erase_if(m_preamble, [&](const sInstruction& instruction) {
        return instruction.operation == spv::OpExecutionMode && instruction.operands[1] == Id(mode);
    });
}

} // namespace dihedral::shaders
