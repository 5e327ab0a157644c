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
    static_assert(ShaderLimits::headerRows == 2);
    const auto load = [](const void* row) { return _mm_loadu_si128(static_cast<const __m128i*>(row)); };
    auto* rows = reinterpret_cast<__m128i*>(output);
    for (const std::uint32_t material : m_recorded) {
        const sMaterialSummary& summary = m_materials.Summary(material);
        const std::byte* block = summary.block;
        const std::uint32_t count = summary.recordRows;
        _mm_stream_si128(
            rows, _mm_or_si128(load(summary.header.data()), _mm_cvtsi32_si128(static_cast<int>(Attribute(firstRow)))));
        _mm_stream_si128(rows + 1, load(&summary.header[8]));
        for (std::uint32_t row = 2; row < count; ++row, block += sizeof(sRow))
            _mm_stream_si128(rows + row, load(block));
        rows += count;
        firstRow += count;
    }
    _mm_sfence();
}

} // namespace dihedral::Internal
