#pragma once

#include <cstdint>

namespace dihedral::Internal {

// What a transform does to the side from which a triangle's corners run counter-clockwise.
enum class eFacing : std::uint8_t {
    Kept,
    Mirrored,
    Lost, // an axis is scaled by 0, after which a mirror image is the same as half a turn
};

// A flat mesh that has lost its facing shows both sides. Any other mesh has faces for both already.
constexpr eFacing FacingToDraw(eFacing facing, bool isFlat) {
    return facing == eFacing::Lost && !isFlat ? eFacing::Kept : facing;
}

// Names the versions of the mesh range and of the material that a draw uses. Draws with equal keys can be one instanced
// command.
class cDrawKey {
public:
    static constexpr std::uint32_t rangeLimit = 1u << 25;

    cDrawKey() = default;
    cDrawKey(std::uint32_t material, std::uint32_t constantRows)
        : m_bits(std::uint64_t{material} << 32 | constantRows << 3) {}

    cDrawKey With(std::uint32_t range, eFacing facing, bool isCounted = false) const {
        return cDrawKey(m_bits | range << 7 | (isCounted ? 4u : 0u) | static_cast<std::uint32_t>(facing));
    }

    cDrawKey WithMaterial(std::uint32_t material) const {
        return cDrawKey(std::uint64_t{material} << 32 | static_cast<std::uint32_t>(m_bits));
    }

    std::uint64_t Bits() const { return m_bits; }
    std::uint32_t Material() const { return static_cast<std::uint32_t>(m_bits >> 32); }
    std::uint32_t Range() const { return static_cast<std::uint32_t>(m_bits) >> 7; }
    // The size of the shader's Object block.
    std::uint32_t ConstantRows() const { return static_cast<std::uint32_t>(m_bits) >> 3 & 15; }
    // The draw has sCounts, so it stands alone.
    bool IsCounted() const { return (m_bits & 4) != 0; }
    eFacing Facing() const { return static_cast<eFacing>(m_bits & 3); }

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
        : m_key((draw.m_bits & ~std::uint64_t{0xFFFFFF80}) | geometryKey << 7) {}

    cBatchKey With(std::uint32_t geometryKey, eFacing facing) const {
        return {cDrawKey(Material(), ConstantRows()).With(0, facing, IsCounted()), geometryKey};
    }

    cBatchKey WithMaterial(std::uint32_t material) const { return {m_key.WithMaterial(material), GeometryKey()}; }

    std::uint64_t Bits() const { return m_key.Bits(); }
    std::uint32_t Material() const { return m_key.Material(); }
    std::uint32_t GeometryKey() const { return m_key.Range(); }
    std::uint32_t ConstantRows() const { return m_key.ConstantRows(); }
    bool IsCounted() const { return m_key.IsCounted(); }
    eFacing Facing() const { return m_key.Facing(); }

private:
    cDrawKey m_key;
};

} // namespace dihedral::Internal
