#pragma once

#include "../Spirv/cEmitter.h"

#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include <bitset>

namespace dihedral::shaders {

/// Writes the code with which one stage reads its object's material, laid out as ShaderLimits says. The vertex stage
/// finds the record through an attribute, and passes on what the fragment stage needs of its header.
class cRecordReader {
public:
    using Words = std::bitset<ShaderLimits::headerHalves / 2>;

    struct sLocations {
        std::uint32_t attribute = 0;
        std::uint32_t firstVarying = 0; ///< Each row of the header takes one.
    };

    cRecordReader(cModule& module, eShaderStage stage, sLocations locations)
        : m_module(module), m_stage(stage), m_locations(locations) {}

    /// A uvec4 of the Material block, which lies a constant and perhaps a variable number of rows into it.
    cValue BlockRow(cEmitter& emitter, std::uint32_t rows, std::optional<cValue> furtherRows);
    /// A uint. `half` is an sShaderResource::layerHalf.
    cValue Layer(cEmitter& emitter, std::uint32_t half);

    /// The words of the header that have been read.
    Words UsedWords() const { return m_usedWords; }
    /// Makes a vertex stage pass these on.
    void Forward(Words words);

private:
    cValue HeaderWord(cEmitter& emitter, std::uint32_t word);
    cValue Fetch(cValue row);
    Id Varying(std::uint32_t row);

    cModule& m_module;
    eShaderStage m_stage;
    sLocations m_locations;
    Words m_usedWords;
    // Each variable is declared when it is first needed.
    Id m_records = 0;
    Id m_attribute = 0;
    std::array<Id, ShaderLimits::headerRows> m_varyings{};
};

} // namespace dihedral::shaders
