#pragma once

#include "cScratchArray.h"
#include "cTransform.h"

#include <cstdint>
#include <span>

namespace dihedral::Internal {

// Draws with equal keys can be one instanced command.
class cDrawKey {
public:
    static constexpr std::uint32_t rangeLimit = 1u << 26;

    cDrawKey() = default;
    cDrawKey(std::uint32_t material, std::uint32_t constantRows)
        : m_bits(std::uint64_t{material} << 32 | constantRows << 2) {}

    cDrawKey With(std::uint32_t range, bool isMirrored, bool isCounted = false) const {
        return cDrawKey(m_bits | range << 6 | (isCounted ? 2u : 0u) | (isMirrored ? 1u : 0u));
    }
    cDrawKey ReplacingRange(std::uint32_t range) const {
        return cDrawKey((m_bits & ~std::uint64_t{0xFFFFFFC0}) | range << 6);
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
    explicit cDrawKey(std::uint64_t bits) : m_bits(bits) {}

    std::uint64_t m_bits = 0;
};

// How many instances a draw has, if not one: a number, or else the place of its indirect arguments.
struct sCounts {
    static constexpr std::uint32_t direct = 0xFFFFFFFF;

    std::uint32_t instances = 1;
    std::uint32_t indirect = direct;
};

// Recorded draws, in order. Keys and records are separate arrays, because grouping reads only the keys.
class cDrawQueue {
public:
    std::size_t Size() const { return m_size; }
    bool IsEmpty() const { return m_size == 0; }
    bool HasRoom() const { return m_size != m_capacity; }
    bool HasExtras() const { return m_extras.size() != 0; }

    const cDrawKey* Keys() const { return m_keys.data(); }
    const sObjectRecord* Records() const { return m_records.data(); }
    const sRow* Constants(std::size_t draw) const { return &m_extras[m_firstExtras[draw]]; }
    sCounts Counts(std::size_t draw) const;

    // Needs room, and a key with neither constants nor counts.
    void AppendPlain(cDrawKey key, const cTransform& transform, const glm::vec4& color) {
        const std::size_t draw = m_size++;
        sObjectRecord& record = m_records[draw];
        m_keys[draw] = key;
        transform.Store(color, record);
    }
    void Append(cDrawKey key, const cTransform& transform, const glm::vec4& color, const void* constants,
                sCounts counts);
    void AppendFrom(const cDrawQueue& other, std::size_t draw) {
        const cDrawKey key = other.m_keys[draw];
        if (!HasRoom())
            Grow();
        if (key.IsCounted() || key.ConstantRows() != 0)
            AppendExtras(key, other.Constants(draw), other.Counts(draw));
        m_keys[m_size] = key;
        m_records[m_size++] = other.m_records[draw];
    }
    void Clear();

private:
    void Grow();
    void AppendExtras(cDrawKey key, const void* constants, sCounts counts);

    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
    cScratchArray<cDrawKey> m_keys;
    cScratchArray<sObjectRecord> m_records;
    cScratchArray<std::uint32_t> m_firstExtras; // written only for draws that have some
    cScratchArray<sRow> m_extras;               // a draw's constants, then its counts
};

} // namespace dihedral::Internal
