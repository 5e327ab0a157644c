#include "cMaterialRecords.h"

namespace dihedral::Internal {

void cMaterialRecords::Clear() {
    if (++m_stamp == 0) {
        m_uses.clear();
        m_leaders.clear();
        m_stamp = 1;
    }
    m_uses.resize(m_materials.Versions().Size());
    m_leaders.resize(m_materials.FamilyLimit());
    m_recorded.clear();
    m_rowCount = 0;
}

void cMaterialRecords::Add(std::uint32_t material) {
    const sMaterialSummary& summary = m_materials.Summary(material);
    sUse& use = m_uses[material] = {m_stamp, material, m_rowCount};
    if (summary.family == sMaterialSummary::noFamily)
        return;
    sLeader& leader = m_leaders[summary.family];
    if (leader.stamp != m_stamp)
        leader = {m_stamp, material};
    use.leader = leader.material;
    if (summary.recordRows == 0)
        return;
    m_uses[use.leader].isMixed = use.leader != material;
    m_recorded.push_back(material);
    m_rowCount += summary.recordRows;
}

void cMaterialRecords::Write(std::byte* output, std::uint32_t firstRow) const {
    constexpr std::size_t headerBytes = ShaderLimits::headerRows * sizeof(sRow);
    for (const std::uint32_t material : m_recorded) {
        const sMaterialSummary& summary = m_materials.Summary(material);
        const std::size_t bytes = summary.recordRows * sizeof(sRow);
        // Mapped memory is best written once, from front to back.
        std::memcpy(output, &firstRow, sizeof firstRow);
        std::memcpy(output + sizeof firstRow, &summary.header[ShaderLimits::firstLayerHalf], headerBytes - sizeof firstRow);
        if (bytes > headerBytes)
            std::memcpy(output + headerBytes, summary.block, bytes - headerBytes);
        output += bytes;
        firstRow += summary.recordRows;
    }
}

} // namespace dihedral::Internal
