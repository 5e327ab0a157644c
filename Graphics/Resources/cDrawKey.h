#pragma once

#include <cstdint>

namespace dihedral::Internal {

// Names the versions of the mesh range and of the material that a draw uses. Draws with equal keys can be one instanced
// command.
class cDrawKey {
public:
    static constexpr std::uint32_t rangeLimit = 1u << 26;

    cDrawKey() = default;
    cDrawKey(std::uint32_t material, std::uint32_t constantRows)
        : m_bits(std::uint64_t{material} << 32 | constantRows << 2) {}

    cDrawKey With(std::uint32_t range, bool isMirrored, bool isCounted = false) const {
        return cDrawKey(m_bits | range << 6 | (isCounted ? 2u : 0u) | (isMirrored ? 1u : 0u));
    }

    std::uint64_t Bits() const { return m_bits; }
    std::uint32_t Material() const { return static_cast<std::uint32_t>(m_bits >> 32); }
    std::uint32_t Range() const { return static_cast<std::uint32_t>(m_bits) >> 6; }
    // The size of the shader's Object block.
    std::uint32_t ConstantRows() const { return static_cast<std::uint32_t>(m_bits) >> 2 & 15; }
    // The draw has sCounts, so it stands alone.
    bool IsCounted() const { return (m_bits & 2) != 0; }
    bool IsMirrored() const { return (m_bits & 1) != 0; }

private:
    friend class cBatchKey;

    explicit cDrawKey(std::uint64_t bits) : m_bits(bits) {}

    std::uint64_t m_bits = 0;
};

// Draws with equal keys of this kind need no change of state between them. It is a cDrawKey with the number of an
// sGeometryKey in place of the range.
class cBatchKey {
public:
    cBatchKey() = default;
    cBatchKey(cDrawKey draw, std::uint32_t geometryKey)
        : m_key((draw.m_bits & ~std::uint64_t{0xFFFFFFC0}) | geometryKey << 6) {}

    std::uint64_t Bits() const { return m_key.Bits(); }
    std::uint32_t Material() const { return m_key.Material(); }
    std::uint32_t GeometryKey() const { return m_key.Range(); }
    std::uint32_t ConstantRows() const { return m_key.ConstantRows(); }
    bool IsCounted() const { return m_key.IsCounted(); }
    bool IsMirrored() const { return m_key.IsMirrored(); }

private:
    cDrawKey m_key;
};

} // namespace dihedral::Internal
