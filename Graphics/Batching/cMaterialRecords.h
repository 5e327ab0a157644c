#pragma once

#include "../Resources/cMaterialTable.h"
#include "cTransform.h"

#include <bit>

namespace dihedral::Internal {

// The versions of materials that some draws use, and the records from which the merging stages read them. The first to
// appear of each family is its leader, which stands for the others in a batch's key and when things are bound.
class cMaterialRecords {
public:
    // With this many, and those that come before them in their ring, a float still holds every row's number.
    static constexpr std::size_t mostBytes = 128 << 20;

    explicit cMaterialRecords(const cMaterialTable& materials) : m_materials(materials) {}

    void Clear();
    // Adds the material, if it is new.
    std::uint32_t LeaderOf(std::uint32_t material) {
        if (m_uses[material].stamp != m_stamp)
            Add(material);
        return m_uses[material].leader;
    }
    // Whether it leads others, and so their objects have to name their records.
    bool IsMixed(std::uint32_t leader) const { return m_uses[leader].isMixed; }

    // The materials that have records.
    std::span<const std::uint32_t> Materials() const { return m_recorded; }
    std::uint32_t RowOf(std::uint32_t material) const { return m_uses[material].row; }
    std::size_t Bytes() const { return std::size_t{m_rowCount} * sizeof(sRow); }
    // What an object gives the shader to find a record by.
    static std::uint32_t Attribute(std::uint32_t row) {
        return std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<std::int32_t>(row)));
    }
    // `output` is `firstRow` rows into the buffer that shaders read.
    void Write(std::byte* output, std::uint32_t firstRow) const;

private:
    // Each counts only if it has the present stamp, so Clear need not visit them.
    struct sUse {
        std::uint32_t stamp = 0;
        std::uint32_t leader = 0;
        std::uint32_t row = 0;
        bool isMixed = false;
    };
    struct sLeader {
        std::uint32_t stamp = 0;
        std::uint32_t material = 0;
    };

    void Add(std::uint32_t material);

    const cMaterialTable& m_materials;
    std::uint32_t m_stamp = 0;
    std::vector<sUse> m_uses;       // by material
    std::vector<sLeader> m_leaders; // by family
    std::vector<std::uint32_t> m_recorded;
    std::uint32_t m_rowCount = 0;
};

} // namespace dihedral::Internal
