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
        AppendExtras(key, constants, counts);
    AppendPlain(key, transform, color);
}

void cDrawQueue::Clear() {
    m_size = 0;
    m_extras.Clear();
    m_breaks.clear();
}

void cDrawQueue::Grow() {
    const std::size_t capacity = m_capacity + m_capacity / 2 + 256;
    m_keys.Reserve(capacity, m_size);
    m_records.Reserve(capacity, m_size);
    m_firstExtras.Reserve(capacity, HasExtras() ? m_size : 0);
    m_capacity = capacity;
}

void cDrawQueue::AppendExtras(cDrawKey key, const void* constants, sCounts counts) {
    m_firstExtras[m_size] = static_cast<std::uint32_t>(m_extras.size());
    sRow* rows = m_extras.Extend(key.ConstantRows() + (key.IsCounted() ? 1 : 0));
    if (key.ConstantRows() != 0)
        std::memcpy(rows, constants, key.ConstantRows() * sizeof(sRow));
    if (key.IsCounted())
        std::memcpy(rows + key.ConstantRows(), &counts, sizeof counts);
}

} // namespace dihedral::Internal
