#include "cDrawQueue.h"

namespace dihedral::Internal {

sCounts cDrawQueue::Counts(std::size_t draw) const {
    sCounts counts;
    if (m_keys[draw].IsCounted())
        std::memcpy(static_cast<void*>(&counts), Constants(draw) + m_keys[draw].ConstantRows(), sizeof counts);
    return counts;
}

void cDrawQueue::Append(cDrawKey key, const cTransform& transform, const glm::vec4& color, const void* constants,
                        sCounts counts) {
    if (!HasRoom())
        Grow();
    if (key.IsCounted() || key.ConstantRows() != 0)
        AppendExtras(m_size, key, constants, counts);
    AppendPlain(key, transform, color);
}

std::span<const sObjectRecord> cDrawQueue::StretchAt(std::size_t draw) const {
    const auto loan = std::partition_point(m_loans.begin(), m_loans.end(), [&](const sLoan& earlier) {
        return earlier.firstDraw + earlier.records.size() <= draw;
    });
    if (loan != m_loans.end() && loan->firstDraw <= draw)
        return loan->records.subspan(draw - loan->firstDraw);
    return {m_records + draw, (loan != m_loans.end() ? loan->firstDraw : m_size) - draw};
}

void cDrawQueue::AppendFrom(const cDrawQueue& other, std::size_t first, std::size_t end) {
    constexpr std::size_t fewestToBorrow = 256;
    const std::size_t count = end - first;
    if (count < fewestToBorrow) {
        for (std::size_t draw = first; draw < end; ++draw)
            AppendFrom(other, draw);
        return;
    }
    if (m_size + count > m_capacity)
        Grow(count);
    for (std::size_t draw = first; other.HasExtras() && draw < end; ++draw) {
        if (const cDrawKey key = other.m_keys[draw]; key.IsCounted() || key.ConstantRows() != 0)
            AppendExtras(m_size + (draw - first), key, other.Constants(draw), other.Counts(draw));
    }
    m_loans.push_back({m_size, {other.m_records + first, count}, cRecordBlock::Lend(other.m_block)});
    std::copy_n(other.Keys() + first, count, &m_keys[m_size]);
    m_size += count;
}

void cDrawQueue::Clear() {
    m_size = 0;
    m_extras.Clear();
    m_breaks.clear();
    m_loans.clear();
    if (m_block && m_block->IsLent()) {
        m_block.swap(m_spareBlock);
        Use(m_block && !m_block->IsLent() ? m_block : nullptr);
    }
}

void cDrawQueue::Grow(std::size_t leastRoom) {
    const std::size_t capacity = std::max(m_capacity + m_capacity / 2 + 256, m_size + leastRoom);
    m_keys.Reserve(capacity, m_size);
    m_firstExtras.Reserve(capacity, HasExtras() ? m_size : 0);
    auto larger = std::make_shared<cRecordBlock>(capacity);
    std::copy_n(m_records, m_size, larger->Records());
    Use(std::move(larger));
}

void cDrawQueue::Use(std::shared_ptr<cRecordBlock> block) {
    m_records = block ? block->Records() : nullptr;
    m_capacity = block ? block->Capacity() : 0;
    m_block = std::move(block);
}

void cDrawQueue::AppendExtras(std::size_t draw, cDrawKey key, const void* constants, sCounts counts) {
    m_firstExtras[draw] = static_cast<std::uint32_t>(m_extras.size());
    sRow* rows = m_extras.Extend(key.ConstantRows() + (key.IsCounted() ? 1 : 0));
    if (key.ConstantRows() != 0)
        std::memcpy(rows, constants, key.ConstantRows() * sizeof(sRow));
    if (key.IsCounted())
        std::memcpy(rows + key.ConstantRows(), &counts, sizeof counts);
}

} // namespace dihedral::Internal
