#include "cBatcher.h"

namespace dihedral::Internal {
namespace {

// No draw has this key, since no draw has 15 rows of constants.
constexpr std::uint64_t unmatchableKey = ~std::uint64_t{0};

// Streaming stores fill whole lines without reading them first, which is what write-combined memory needs, and what
// keeps scattered writes from waiting on the cache.
void StreamRows(sRow* output, const sRow* rows, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i)
        _mm_stream_ps(output[i].lanes, _mm_load_ps(rows[i].lanes));
}

} // namespace

void cBatcher::Group(const cDrawQueue& queue, std::size_t first, std::size_t count, bool mayReorder) {
    m_groupNumbers.Clear();
    m_batchNumbers.Clear();
    m_groups.clear();
    m_groupCursors.clear();
    m_batches.clear();
    m_batchOrder.clear();
    m_groupOfDraw.Clear();
    StartRun(sEffect::ordered);

    std::uint32_t* groupOfDraw = m_groupOfDraw.Extend(count);
    const cDrawKey* keys = queue.Keys() + first;
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t group = m_groupNumbers.Find(keys[i].Bits());
        if (group == cKeyNumbers::absent)
            group = AddGroup(queue, first + i, mayReorder);
        groupOfDraw[i] = group;
        ++m_groupCursors[group];
    }
    LayOut();
}

void cBatcher::StartRun(std::uint32_t orderClass) {
    ++m_run;
    m_runClass = orderClass;
    m_groupNumbers.Forget();
    m_batchNumbers.Forget();
}

std::uint32_t cBatcher::AddGroup(const cDrawQueue& queue, std::size_t draw, bool mayReorder) {
    const cDrawKey key = queue.Keys()[draw];
    sEffect& effect = *m_materials[key.Material()].effect;
    const std::uint32_t orderClass = mayReorder && !key.IsCounted() ? effect.orderClass : sEffect::ordered;
    if (orderClass != m_runClass)
        StartRun(orderClass);

    // A draw that keeps its place can join only the latest group and the latest batch, so it forgets the others.
    const bool keepsItsPlace = orderClass == sEffect::ordered;
    const cDrawKey batchKey = key.ReplacingRange(m_meshes.Range(key.Range()).geometry);
    std::uint32_t batch = m_batchNumbers.Find(batchKey.Bits());
    if (batch == cKeyNumbers::absent) {
        if (keepsItsPlace)
            StartRun(orderClass);
        batch = m_batchNumbers.Add(key.IsCounted() ? unmatchableKey : batchKey.Bits());
        if (std::exchange(effect.lastRun, m_run) != m_run)
            effect.firstBatchOfRun = batch;
        m_batches.push_back({.key = batchKey, .counts = queue.Counts(draw), .keptItsPlace = keepsItsPlace});
        m_batchOrder.push_back(std::uint64_t{effect.firstBatchOfRun} << 32 | batch);
    }
    if (keepsItsPlace)
        m_groupNumbers.Forget();
    m_groups.push_back({key.Range(), batch});
    m_groupCursors.push_back(0);
    return m_groupNumbers.Add(key.IsCounted() ? unmatchableKey : key.Bits());
}

void cBatcher::LayOut() {
    for (std::size_t group = 0; group < m_groups.size(); ++group) {
        sBatch& batch = m_batches[m_groups[group].batch];
        ++batch.commandCount;
        batch.objects += m_groupCursors[group];
    }
    if (!std::is_sorted(m_batchOrder.begin(), m_batchOrder.end()))
        std::sort(m_batchOrder.begin(), m_batchOrder.end());

    m_orderedBatches.clear();
    m_commands.Clear();
    m_rowCount = 0;
    for (const std::uint64_t order : m_batchOrder) {
        sBatch& batch = m_batches[static_cast<std::uint32_t>(order)];
        batch.firstCommand = static_cast<std::uint32_t>(m_commands.size());
        m_commands.Extend(batch.commandCount);
        m_orderedBatches.push_back(batch);
        // A batch starts at a multiple of its own stride, so that a base instance can address it. From here on, this
        // copy's firstCommand and objects are the cursors for its groups.
        const std::uint32_t firstObject = (m_rowCount + batch.Rows() - 1) / batch.Rows();
        m_rowCount = (firstObject + std::exchange(batch.objects, firstObject)) * batch.Rows();
    }

    for (std::size_t group = 0; group < m_groups.size(); ++group) {
        sBatch& batch = m_batches[m_groups[group].batch];
        const std::uint32_t objects = std::exchange(m_groupCursors[group], batch.objects * batch.Rows());
        m_commands[batch.firstCommand++] = m_meshes.Range(m_groups[group].range).Command(batch.objects, objects);
        batch.objects += objects;
    }
}

void cBatcher::WriteObjects(const cDrawQueue& queue, std::size_t first, std::byte* output) {
    constexpr std::uint32_t recordRows = ShaderLimits::objectRows;
    auto* rows = reinterpret_cast<sRow*>(output);
    const sObjectRecord* records = queue.Records() + first;
    const std::uint32_t* groupOfDraw = m_groupOfDraw.data();
    std::uint32_t* cursors = m_groupCursors.data();
    const bool hasExtras = queue.HasExtras();
    for (std::size_t i = 0, count = m_groupOfDraw.size(); i < count; ++i) {
        const std::uint32_t constantRows = hasExtras ? queue.Keys()[first + i].ConstantRows() : 0;
        const std::uint32_t row =
            std::exchange(cursors[groupOfDraw[i]], cursors[groupOfDraw[i]] + recordRows + constantRows);
        StreamRows(rows + row, records[i].columns, recordRows);
        if (constantRows != 0)
            StreamRows(rows + row + recordRows, queue.Constants(first + i), constantRows);
    }
    _mm_sfence();
}

} // namespace dihedral::Internal
