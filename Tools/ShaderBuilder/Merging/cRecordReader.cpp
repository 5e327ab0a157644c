#include "cRecordReader.h"

#include <algorithm>

namespace dihedral::shaders {

cValue cRecordReader::BlockRow(cEmitter& emitter, std::uint32_t rows, std::optional<cValue> furtherRows) {
    const cValue row = HeaderWord(emitter, 0) + (ShaderLimits::headerRows + rows);
    return Fetch(furtherRows ? row + *furtherRows : row);
}

cValue cRecordReader::Layer(cEmitter& emitter, std::uint32_t half) {
    if (half == 0)
        return emitter.Uint(0);
    const cValue word = HeaderWord(emitter, half / 2);
    return half % 2 == 0 ? word & 0xFFFF : word >> 16;
}

void cRecordReader::Forward(Words words) {
    sFunction& entry = *std::ranges::find(m_module.Functions(), m_module.EntryPoint(),
                                          [](const sFunction& function) { return function.definition.result; });
    Rewrite(m_module, entry, [&](cEmitter& emitter, sInstruction&) {
        for (std::uint32_t row = 0; words.any(); ++row, words >>= 4) {
            std::vector<Id> lanes(4);
            for (std::uint32_t lane = 0; lane < 4; ++lane)
                lanes[lane] = (words[lane] ? HeaderWord(emitter, 4 * row + lane) : emitter.Uint(0)).Result();
            emitter.Store(emitter.Value(Varying(row)),
                          emitter.Compute(spv::OpCompositeConstruct, m_module.Vector(m_module.Uint(), 4), lanes));
        }
        return std::nullopt;
    });
}

cValue cRecordReader::HeaderWord(cEmitter& emitter, std::uint32_t word) {
    m_usedWords.set(word);
    const std::uint32_t row = word / 4;
    if (m_stage == eShaderStage::Fragment)
        return emitter.Load(emitter.Value(Varying(row))).Part(word % 4);
    if (m_attribute == 0) {
        m_attribute = m_module.AddGlobal(spv::StorageClassInput, m_module.Float(), "dihedralRecord");
        m_module.Decorate(m_attribute, spv::DecorationLocation, m_locations.attribute);
    }
    const cValue record =
        emitter.Compute(spv::OpConvertFToU, m_module.Uint(), {emitter.Load(emitter.Value(m_attribute)).Result()});
    return word == 0 ? record : Fetch(record + row).Part(word % 4);
}

cValue cRecordReader::Fetch(cValue row) {
    const Id image =
        m_module.Declare(spv::OpTypeImage, 0, {m_module.Uint(), spv::DimBuffer, 0, 0, 0, 1, spv::ImageFormatUnknown});
    if (m_records == 0) {
        m_records = m_module.AddGlobal(spv::StorageClassUniformConstant,
                                       m_module.Declare(spv::OpTypeSampledImage, 0, {image}), "dihedralRecords");
        m_module.Decorate(m_records, spv::DecorationBinding, ShaderLimits::recordSlot);
    }
    cEmitter& emitter = row.Emitter();
    const cValue records = emitter.Compute(spv::OpImage, image, {emitter.Load(emitter.Value(m_records)).Result()});
    return emitter.Compute(spv::OpImageFetch, m_module.Vector(m_module.Uint(), 4),
                           {records.Result(), row.As(m_module.Int()).Result()});
}

Id cRecordReader::Varying(std::uint32_t row) {
    Id& varying = m_varyings.at(row);
    if (varying == 0) {
        varying = m_module.AddGlobal(m_stage == eShaderStage::Vertex ? spv::StorageClassOutput : spv::StorageClassInput,
                                     m_module.Vector(m_module.Uint(), 4), Concat("dihedralHeader", row));
        m_module.Decorate(varying, spv::DecorationLocation, m_locations.firstVarying + row);
        m_module.Decorate(varying, spv::DecorationFlat);
    }
    return varying;
}

} // namespace dihedral::shaders
