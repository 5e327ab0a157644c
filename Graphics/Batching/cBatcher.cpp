#include "cBatcher.h"

namespace dihedral::Internal {
namespace {

// No draw has this key, since no draw has 15 rows of constants.
constexpr std::uint64_t unmatchableKey = ~std::uint64_t{0};
constexpr std::uint32_t noTable = 0xFFFFFFFF;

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
    m_tables.clear();
    m_hashedGroups.clear();
    StartRun(sEffect::ordered);
    m_drawCount = count;
    m_counterCount = 0;
    // Tables must be cleared and scanned, so they pay off only with many draws, and in proportion to them.
    m_roomForTables = count >= 1024 ? 2 * count : 0;
    m_counters.Reserve(m_roomForTables + count, 0);
    m_counterOfDraw.Reserve(count, 0);

    const cDrawKey* keys = queue.Keys() + first;
    const sMeshSpan* spans = &m_meshes.Span(0);
    std::uint32_t* counterOfDraw = m_counterOfDraw.data();
    std::uint32_t* counters = m_counters.data();
    cKeyNumbers::sFinder batches = m_batchNumbers.Finder();
    const std::uint32_t* tables = m_tables.data();
    for (std::size_t i = 0; i < count;) {
        const cDrawKey key = keys[i];
        const cBatchKey batchKey(key, spans[key.Range()].geometryKey);
        std::uint32_t batch = batches.Find(batchKey.Bits());
        if (batch == cKeyNumbers::absent) [[unlikely]] {
            batch = AddBatch(batchKey, queue, first + i, mayReorder);
            batches = m_batchNumbers.Finder();
            tables = m_tables.data();
        }
        const std::uint32_t counter =
            tables[batch] != noTable ? tables[batch] + key.Range() : HashedCounter(key, batch);
        // Games often draw one thing many times in a row.
        const std::size_t start = i;
        do {
            counterOfDraw[i++] = counter;
        } while (i < count && keys[i].Bits() == key.Bits() && !key.IsCounted());
        counters[counter] += static_cast<std::uint32_t>(i - start);
    }
    LayOut();
}

void cBatcher::StartRun(std::uint32_t orderClass) {
    ++m_run;
    m_runClass = orderClass;
    m_groupNumbers.Forget();
    m_batchNumbers.Forget();
}

// A draw that keeps its place can join only the latest batch, so it starts a run, which forgets the others.
std::uint32_t cBatcher::AddBatch(cBatchKey key, const cDrawQueue& queue, std::size_t draw, bool mayReorder) {
    sEffect& effect = *m_materials[key.Material()].effect;
    const std::uint32_t orderClass = mayReorder && !key.IsCounted() ? effect.orderClass : sEffect::ordered;
    const bool keepsItsPlace = orderClass == sEffect::ordered;
    if (orderClass != m_runClass || keepsItsPlace)
        StartRun(orderClass);
    const std::uint32_t batch = m_batchNumbers.Add(key.IsCounted() ? unmatchableKey : key.Bits());
    if (std::exchange(effect.lastRun, m_run) != m_run)
        effect.firstBatchOfRun = batch;
    m_batches.push_back(
        {.key = key, .counts = key.IsCounted() ? queue.Counts(draw) : sCounts{}, .keptItsPlace = keepsItsPlace});
    m_batchOrder.push_back(std::uint64_t{effect.firstBatchOfRun} << 32 | batch);

    const std::uint32_t ranges = m_meshes.RangeCount();
    const bool getsTable = !keepsItsPlace && ranges <= m_roomForTables;
    m_tables.push_back(getsTable ? m_counterCount : noTable);
    if (getsTable) {
        std::fill_n(&m_counters[m_counterCount], ranges, 0);
        m_counterCount += ranges;
        m_roomForTables -= ranges;
    }
    return batch;
}

std::uint32_t cBatcher::HashedCounter(cDrawKey key, std::uint32_t batch) {
    if (const std::uint32_t group = m_groupNumbers.Finder().Find(key.Bits()); group != cKeyNumbers::absent)
        return m_hashedGroups[group].counter;
    // Likewise, such a draw can join only the latest group.
    if (m_runClass == sEffect::ordered)
        m_groupNumbers.Forget();
    m_groupNumbers.Add(key.Bits());
    m_hashedGroups.push_back({key.Range(), batch, m_counterCount});
    m_counters[m_counterCount] = 0;
    return m_counterCount++;
}

void cBatcher::LayOut() {
    for (const sHashedGroup& group : m_hashedGroups) {
        ++m_batches[group.batch].commandCount;
        m_batches[group.batch].objects += m_counters[group.counter];
    }
    if (!std::is_sorted(m_batchOrder.begin(), m_batchOrder.end()))
        std::sort(m_batchOrder.begin(), m_batchOrder.end());

    m_orderedBatches.clear();
    m_cursors.resize(m_batches.size());
    m_commands.Reserve(m_drawCount, 0);
    m_commandCount = 0;
    m_rowCount = 0;
    for (const std::uint64_t order : m_batchOrder) {
        const auto index = static_cast<std::uint32_t>(order);
        sBatch& placed = m_orderedBatches.emplace_back(m_batches[index]);
        placed.firstCommand = m_commandCount;
        // A batch starts at a multiple of its own stride, so that a base instance can address it.
        const std::uint32_t firstObject = (m_rowCount + placed.Rows() - 1) / placed.Rows();
        sCursor cursor{m_commandCount, firstObject, placed.Rows()};
        if (m_tables[index] != noTable) {
            std::uint32_t* table = &m_counters[m_tables[index]];
            for (std::uint32_t range = 0, ranges = m_meshes.RangeCount(); range < ranges; ++range) {
                if (table[range] != 0)
                    PlaceGroup(cursor, range, table[range]);
            }
            placed.commandCount = cursor.command - m_commandCount;
            placed.objects = cursor.object - firstObject;
        } else {
            m_cursors[index] = cursor;
        }
        m_commandCount += placed.commandCount;
        m_rowCount = (firstObject + placed.objects) * placed.Rows();
    }
    for (const sHashedGroup& group : m_hashedGroups)
        PlaceGroup(m_cursors[group.batch], group.range, m_counters[group.counter]);
}

inline void cBatcher::PlaceGroup(sCursor& cursor, std::uint32_t range, std::uint32_t& counter) {
    const std::uint32_t objects = std::exchange(counter, cursor.object * cursor.rowsPerObject);
    m_commands[cursor.command++] = m_meshes.Span(range).Command(cursor.object, objects);
    cursor.object += objects;
}

void cBatcher::WriteObjects(const cDrawQueue& queue, std::size_t first, std::byte* output) {
    constexpr std::uint32_t recordRows = ShaderLimits::objectRows;
    auto* rows = reinterpret_cast<sRow*>(output);
    const sObjectRecord* records = queue.Records() + first;
    const std::uint32_t* counterOfDraw = m_counterOfDraw.data();
    std::uint32_t* cursors = m_counters.data();
    const bool hasExtras = queue.HasExtras();
    for (std::size_t i = 0, count = m_drawCount; i < count; ++i) {
        const std::uint32_t constantRows = hasExtras ? queue.Keys()[first + i].ConstantRows() : 0;
        const std::uint32_t row =
            std::exchange(cursors[counterOfDraw[i]], cursors[counterOfDraw[i]] + recordRows + constantRows);
        StreamRows(rows + row, records[i].columns, recordRows);
        if (constantRows != 0)
            StreamRows(rows + row + recordRows, queue.Constants(first + i), constantRows);
    }
    _mm_sfence();
}

} // namespace dihedral::Internal
