#pragma once

#include "../Resources/cDrawKey.h"
#include "../Resources/cScratchArray.h"
#include "cRecordBlock.h"

#include <cstdint>
#include <span>
#include <vector>

namespace dihedral::Internal {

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
    const sObjectRecord& Record(std::size_t draw) const {
        return m_loans.empty() ? m_records[draw] : *StretchAt(draw).data();
    }
    // The records from this one on that lie together.
    std::span<const sObjectRecord> StretchAt(std::size_t draw) const;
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
            AppendExtras(m_size, key, other.Constants(draw), other.Counts(draw));
        m_keys[m_size] = key;
        m_records[m_size++] = other.Record(draw);
    }
    // Borrows the records, if there are many, in place of copying them. `other` may be cleared or destroyed meanwhile.
    void AppendFrom(const cDrawQueue& other, std::size_t first, std::size_t end);
    // No draw may change places with one on the other side of a break. Each is the number of the draw after it.
    void AppendBreak() {
        if (m_size != 0 && (m_breaks.empty() || m_breaks.back() != m_size))
            m_breaks.push_back(m_size);
    }
    std::span<const std::size_t> Breaks() const { return m_breaks; }
    void Clear();

private:
    struct sLoan {
        std::size_t firstDraw;
        std::span<const sObjectRecord> records;
        cRecordBlock::Loan keeper;
    };

    void Grow(std::size_t leastRoom = 1);
    void Use(std::shared_ptr<cRecordBlock> block);
    void AppendExtras(std::size_t draw, cDrawKey key, const void* constants, sCounts counts);

    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
    cScratchArray<cDrawKey> m_keys;
    sObjectRecord* m_records = nullptr;         // the block's, with gaps where the loans are
    cScratchArray<std::uint32_t> m_firstExtras; // written only for draws that have some
    cScratchArray<sRow> m_extras;               // a draw's constants, then its counts
    std::vector<std::size_t> m_breaks;
    std::shared_ptr<cRecordBlock> m_block;
    std::shared_ptr<cRecordBlock> m_spareBlock; // the two take turns while another queue borrows
    std::vector<sLoan> m_loans;
};

} // namespace dihedral::Internal
