#include "../Lowering/Lowering.h"
#include "Merging.h"

namespace dihedral::shaders {

namespace {

// A part of the Material block. By the rules of std140, every element of an array and every column of a matrix
// starts a row of 16 bytes, and no vector crosses one.
class cBlockPart {
public:
    cBlockPart(cEmitter& emitter, cRecordReader& record, Id type)
        : m_emitter(&emitter), m_module(&emitter.Module()), m_record(&record), m_type(type) {}

    // As opposed to a scalar or a vector, which is loaded whole.
    bool IsAddressable() const {
        const spv::Op kind = m_module->KindOf(m_type);
        return kind == spv::OpTypeStruct || kind == spv::OpTypeArray || kind == spv::OpTypeMatrix;
    }

    cBlockPart At(std::uint32_t index) const {
        cBlockPart part = *this;
        part.m_type = m_module->ElementOf(m_type, index);
        if (m_module->KindOf(m_type) == spv::OpTypeStruct)
            part.m_bytes += m_module->Decoration(m_type, index, spv::DecorationOffset).value_or(0);
        else
            part.m_bytes += index * Stride();
        return part;
    }

    cBlockPart At(cValue index) const {
        if (const std::vector<std::uint32_t> constant = m_module->ConstantBits(index.Result()); !constant.empty())
            return At(constant[0]);
        const std::uint32_t rowsEach = Stride() / 16;
        const cValue rows = m_emitter->Value(ClampIndex(*m_emitter, index.Result(), m_type)).AsUint() * rowsEach;
        cBlockPart part = At(0u);
        part.m_rows = m_rows ? *m_rows + rows : rows;
        return part;
    }

    cValue Load() const {
        if (IsAddressable()) {
            std::vector<Id> parts(m_module->LengthOf(m_type));
            for (std::uint32_t index = 0; index < parts.size(); ++index)
                parts[index] = At(index).Load().Result();
            return m_emitter->Compute(spv::OpCompositeConstruct, m_type, std::move(parts));
        }
        return LoadVector();
    }

private:
    std::uint32_t Stride() const { return m_module->Decoration(m_type, spv::DecorationArrayStride).value_or(16); }

    cValue LoadVector() const {
        const cValue row = m_record->BlockRow(*m_emitter, m_bytes / 16, m_rows);
        const std::uint32_t first = m_bytes % 16 / 4;
        const std::uint32_t count = m_module->LengthOf(m_type);
        if (count == 1)
            return row.Part(first).As(m_type);
        std::vector<Id> operands(2, row.Result());
        for (std::uint32_t lane = first; lane < first + count; ++lane)
            operands.push_back(lane);
        return m_emitter->Compute(spv::OpVectorShuffle, m_module->Vector(m_module->Uint(), count), std::move(operands))
            .As(m_module->ElementOf(m_type));
    }

    cEmitter* m_emitter;
    cModule* m_module;
    cRecordReader* m_record;
    Id m_type;
    std::uint32_t m_bytes = 0;
    std::optional<cValue> m_rows; // what run-time indices add
};

cValue LoadFromBlock(cEmitter& emitter, cBlockPart part, std::span<const Id> indices) {
    for (; !indices.empty() && part.IsAddressable(); indices = indices.subspan(1))
        part = part.At(emitter.Value(indices[0]));
    const cValue value = part.Load();
    if (indices.empty())
        return value;
    const std::vector<std::uint32_t> component = emitter.Module().ConstantBits(indices[0]);
    return !component.empty() ? value.Part(component[0])
                              : emitter.Compute(spv::OpVectorExtractDynamic, emitter.Module().ElementOf(value.Type()),
                                                {value.Result(), indices[0]});
}

} // namespace

void ReadBlockFromRecord(cModule& module, Id block, cRecordReader& record) {
    std::unordered_map<Id, std::vector<Id>> indicesOf{{block, {}}};
    Rewrite(module, [&](cEmitter& emitter, sInstruction& instruction) -> std::optional<cValue> {
        const std::vector<Id>& operands = instruction.operands;
        if (!instruction.IsAnyOf({spv::OpAccessChain, spv::OpLoad}) || !indicesOf.contains(operands[0]))
            return std::nullopt;
        std::vector<Id> indices = indicesOf[operands[0]];
        if (instruction.operation == spv::OpLoad)
            return LoadFromBlock(emitter, {emitter, record, module.ElementOf(module.TypeOf(block))}, indices);
        indices.insert(indices.end(), operands.begin() + 1, operands.end());
        indicesOf[instruction.result] = std::move(indices);
        instruction.operation = spv::OpNop;
        return std::nullopt;
    });
}

} // namespace dihedral::shaders
