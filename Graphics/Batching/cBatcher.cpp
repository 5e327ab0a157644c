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
    m_batches.clear();
    m_batchOrder.clear();
    StartRun(sEffect::ordered);
    // There can be a group for each draw, but only what is used is ever touched.
    m_groupOfDraw.Reserve(count, 0);
    m_groups.Reserve(count, 0);
    m_groupCursors.Reserve(count, 0);
    m_drawCount = count;
    m_groupCount = 0;

    const cDrawKey* keys = queue.Keys() + first;
    std::uint32_t* groupOfDraw = m_groupOfDraw.data();
    std::uint32_t* objectCounts = m_groupCursors.data();
    cKeyNumbers::sFinder groups = m_groupNumbers.Finder();
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t group = groups.Find(keys[i].Bits());
        if (group == cKeyNumbers::absent) {
            group = AddGroup(queue, first + i, mayReorder);
            groups = m_groupNumbers.Finder();
        }
        groupOfDraw[i] = group;
        ++objectCounts[group];
    }
    LayOut();
}

void cBatcher::StartRun(std::uint32_t orderClass) {
    ++m_run;
    m_runClass = orderClass;
    m_latestBatchKey = unmatchableKey;
    m_groupNumbers.Forget();
    m_batchNumbers.Forget();
}

// A draw that keeps its place can join only the latest group and the latest batch, so it forgets the others.
std::uint32_t cBatcher::AddGroup(const cDrawQueue& queue, std::size_t draw, bool mayReorder) {
    const cDrawKey key = queue.Keys()[draw];
    const cDrawKey batchKey = key.ReplacingRange(m_meshes.Span(key.Range()).geometry);
    if (batchKey.Bits() != m_latestBatchKey)
        ChooseBatch(batchKey, queue, draw, mayReorder);
    if (m_runClass == sEffect::ordered)
        m_groupNumbers.Forget();
    m_groups[m_groupCount] = {key.Range(), m_latestBatch};
    m_groupCursors[m_groupCount++] = 0;
    return m_groupNumbers.Add(key.IsCounted() ? unmatchableKey : key.Bits());
}

void cBatcher::ChooseBatch(cDrawKey key, const cDrawQueue& queue, std::size_t draw, bool mayReorder) {
    m_latestBatch = m_batchNumbers.Finder().Find(key.Bits());
    if (m_latestBatch == cKeyNumbers::absent) {
        sEffect& effect = *m_materials[key.Material()].effect;
        const std::uint32_t orderClass = mayReorder && !key.IsCounted() ? effect.orderClass : sEffect::ordered;
        if (orderClass != m_runClass || orderClass == sEffect::ordered)
            StartRun(orderClass);
        m_latestBatch = m_batchNumbers.Add(key.IsCounted() ? unmatchableKey : key.Bits());
        if (std::exchange(effect.lastRun, m_run) != m_run)
            effect.firstBatchOfRun = m_latestBatch;
        m_batches.push_back({.key = key,
                             .counts = key.IsCounted() ? queue.Counts(draw) : sCounts{},
                             .keptItsPlace = orderClass == sEffect::ordered});
        m_batchOrder.push_back(std::uint64_t{effect.firstBatchOfRun} << 32 | m_latestBatch);
    }
    m_latestBatchKey = key.IsCounted() ? unmatchableKey : key.Bits();
}

void cBatcher::LayOut() {
    for (std::size_t group = 0; group < m_groupCount; ++group) {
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

    for (std::size_t group = 0; group < m_groupCount; ++group) {
        sBatch& batch = m_batches[m_groups[group].batch];
        const std::uint32_t objects = std::exchange(m_groupCursors[group], batch.objects * batch.Rows());
        m_commands[batch.firstCommand++] = m_meshes.Span(m_groups[group].range).Command(batch.objects, objects);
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
    for (std::size_t i = 0, count = m_drawCount; i < count; ++i) {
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
