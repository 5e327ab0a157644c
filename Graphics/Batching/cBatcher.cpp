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

void cBatcher::Group(const cDrawQueue& queue, std::size_t first, std::size_t count, eDrawOrder order) {
    m_queue = &queue;
    m_first = first;
    m_order = order;
    m_records.Clear();
    m_groupNumbers.Clear();
    m_counterOfGroupNumber.clear();
    m_batchNumbers.Clear();
    m_open.clear();
    m_hashedGroups.clear();
    m_flatRuns.clear();
    m_run = 0;
    m_runClass = {};
    m_drawCount = count;
    m_counterCount = 0;
    // Tables must be cleared and scanned, so they pay off only with many draws, and in proportion to them.
    m_roomForTables = count >= 1024 ? 2 * count : 0;
    // A flat draw may move on to a second group.
    m_counters.Reserve(m_roomForTables + 2 * count, 0);
    m_counterOfDraw.Reserve(count, 0);

    std::size_t begin = 0;
    for (const std::size_t next : queue.Breaks()) {
        if (next <= first || next >= first + count)
            continue;
        Count(begin, next - first);
        begin = next - first;
        if (m_runClass != cOrderClass())
            StartRun({}, begin);
    }
    Count(begin, count);
    for (const sFlatRun& run : m_flatRuns)
        RaiseOverlapping(run);
    Sort();
    LayOut();
}

inline std::uint32_t cBatcher::CounterOf(cDrawKey key, std::uint32_t batch) {
    const std::uint32_t table = m_open[batch].table;
    return table != noTable ? table + key.Range() : HashedCounter(key, batch);
}

void cBatcher::Count(std::size_t begin, std::size_t end) {
    const cDrawKey* keys = m_queue->Keys() + m_first;
    const sMeshSpan* spans = &m_meshes.Span(0);
    std::uint32_t* counterOfDraw = m_counterOfDraw.data();
    std::uint32_t* counters = m_counters.data();
    cKeyNumbers::sFinder batches = m_batchNumbers.Finder();
    for (std::size_t i = begin; i < end;) {
        const cDrawKey drawn = keys[i];
        const cDrawKey key = GroupKeyOf(drawn);
        const cBatchKey batchKey(key, spans[key.Range()].kind);
        std::uint32_t batch = batches.Find(batchKey.Bits());
        if (batch == cKeyNumbers::absent) [[unlikely]] {
            batch = OpenBatchAt(batchKey, i);
            batches = m_batchNumbers.Finder();
        }
        const std::uint32_t counter = CounterOf(key, batch);
        // Games often draw one thing many times in a row.
        const std::size_t start = i;
        do {
            counterOfDraw[i++] = counter;
        } while (i < end && keys[i].Bits() == drawn.Bits() && !key.IsCounted());
        counters[counter] += static_cast<std::uint32_t>(i - start);
    }
}

void cBatcher::StartRun(cOrderClass orderClass, std::size_t draw) {
    if (!m_flatRuns.empty() && m_flatRuns.back().run == m_run)
        m_flatRuns.back().end = draw;
    ++m_run;
    m_runClass = orderClass;
    m_groupNumbers.Forget();
    m_batchNumbers.Forget();
}

// A draw that keeps its place can join only the latest batch, so it starts a run, which forgets the others.
std::uint32_t cBatcher::OpenBatchAt(cBatchKey key, std::size_t draw) {
    const cOrderClass ownClass = m_materials[key.Material()].effect->orderClass;
    const bool mayMove = m_order == eDrawOrder::Free || (m_order == eDrawOrder::Batched && ownClass.Commutes());
    const bool keepsItsPlace = !mayMove || key.IsCounted();
    if (keepsItsPlace || ownClass != m_runClass)
        StartRun(keepsItsPlace ? cOrderClass() : ownClass, draw);
    const bool isLayered = !keepsItsPlace && ownClass.Commutes() && sMeshSpan::IsFlat(key.GeometryKey());
    if (isLayered && (m_flatRuns.empty() || m_flatRuns.back().run != m_run))
        m_flatRuns.push_back({m_run, draw, m_drawCount});
    const std::uint32_t batch = OpenBatch(key, m_run, isLayered ? 1 : 0, keepsItsPlace);
    m_open[batch].batch.counts = m_queue->Counts(m_first + draw);
    return batch;
}

std::uint32_t cBatcher::OpenBatch(cBatchKey key, std::uint32_t run, std::uint32_t layer, bool keepsItsPlace) {
    const sMaterialVersion& material = m_materials[key.Material()];
    const std::uint32_t ranges = m_meshes.RangeCount();
    const bool getsTable = !keepsItsPlace && ranges <= m_roomForTables;
    m_open.push_back(
        {{.key = key, .keptItsPlace = keepsItsPlace},
         {std::uint64_t{run} << 32 | layer, material.effect->serial,
          material.family ? material.family->serial : std::uint64_t{material.serial} << 32 | material.revision,
          static_cast<std::uint32_t>(key.Bits())},
         getsTable ? m_counterCount : noTable});
    if (getsTable) {
        std::fill_n(&m_counters[m_counterCount], ranges, 0);
        m_counterCount += ranges;
        m_roomForTables -= ranges;
    }
    return m_batchNumbers.Add(key.IsCounted() ? unmatchableKey : key.Bits());
}

std::uint32_t cBatcher::HashedCounter(cDrawKey key, std::uint32_t batch) {
    // A draw that keeps its place can join only the latest group.
    if (m_open[batch].batch.keptItsPlace) {
        const sHashedGroup* latest = m_hashedGroups.empty() ? nullptr : &m_hashedGroups.back();
        return latest != nullptr && latest->batch == batch && latest->range == key.Range() ? latest->counter
                                                                                           : AddGroup(key, batch);
    }
    if (const std::uint32_t group = m_groupNumbers.Finder().Find(key.Bits()); group != cKeyNumbers::absent)
        return m_counterOfGroupNumber[group];
    m_groupNumbers.Add(key.Bits());
    return m_counterOfGroupNumber.emplace_back(AddGroup(key, batch));
}

inline std::uint32_t cBatcher::AddGroup(cDrawKey key, std::uint32_t batch) {
    m_hashedGroups.push_back({key.Range(), batch, m_counterCount});
    m_counters[m_counterCount] = 0;
    return m_counterCount++;
}

// Every flat draw was counted in the lowest layer. This moves those that belong in a higher one.
void cBatcher::RaiseOverlapping(const sFlatRun& run) {
    const cDrawKey* keys = m_queue->Keys() + m_first;
    const std::uint64_t firstGroup = GroupKeyOf(keys[run.first]).Bits();
    m_flatDraws.clear();
    bool isOneGroup = true;
    for (std::size_t draw = run.first; draw < run.end; ++draw) {
        if (sMeshSpan::IsFlat(m_meshes.Span(keys[draw].Range()).kind)) {
            m_flatDraws.push_back(static_cast<std::uint32_t>(draw));
            isOneGroup = isOneGroup && GroupKeyOf(keys[draw]).Bits() == firstGroup;
        }
    }
    if (isOneGroup)
        return;
    m_layers.Clear();
    for (const std::uint32_t draw : m_flatDraws)
        m_layers.Add(m_meshes.Range(keys[draw].Range()).outline, m_queue->Record(m_first + draw).columns,
                     GroupKeyOf(keys[draw]).Bits());
    const std::span<const std::uint32_t> layers = m_layers.Assign();
    m_raised.clear();
    for (std::uint32_t flat = 0; flat < layers.size(); ++flat) {
        if (layers[flat] != 0)
            m_raised.push_back(flat);
    }
    m_sorter.Sort(m_raised, [&](std::uint32_t flat) { return layers[flat]; });

    std::uint32_t layer = 0;
    for (const std::uint32_t flat : m_raised) {
        if (std::exchange(layer, layers[flat]) != layers[flat]) {
            m_groupNumbers.Forget();
            m_batchNumbers.Forget();
        }
        const std::uint32_t draw = m_flatDraws[flat];
        const cDrawKey key = GroupKeyOf(keys[draw]);
        const cBatchKey batchKey(key, m_meshes.Span(key.Range()).kind);
        std::uint32_t batch = m_batchNumbers.Finder().Find(batchKey.Bits());
        if (batch == cKeyNumbers::absent)
            batch = OpenBatch(batchKey, run.run, 1 + layer, false);
        --m_counters[m_counterOfDraw[draw]];
        m_counterOfDraw[draw] = CounterOf(key, batch);
        ++m_counters[m_counterOfDraw[draw]];
    }
}

void cBatcher::Sort() {
    m_batchOrder.resize(m_open.size());
    std::iota(m_batchOrder.begin(), m_batchOrder.end(), 0u);
    if (!std::is_sorted(m_open.begin(), m_open.end(), [](const auto& a, const auto& b) { return a.order < b.order; })) {
        for (const std::size_t part : {3u, 2u, 1u, 0u})
            m_sorter.Sort(m_batchOrder, [&](std::uint32_t batch) { return m_open[batch].order[part]; });
    }

    m_groupOrder.clear();
    bool hasChoice = false;
    for (std::uint32_t index = 0; index < m_hashedGroups.size(); ++index) {
        const sHashedGroup& group = m_hashedGroups[index];
        sBatch& batch = m_open[group.batch].batch;
        if (m_counters[group.counter] == 0)
            continue;
        m_groupOrder.push_back(index);
        batch.objects += m_counters[group.counter];
        hasChoice = (++batch.commandCount > 1 && !batch.keptItsPlace) || hasChoice;
    }
    if (!hasChoice)
        return;
    m_sorter.Sort(m_groupOrder, [&](std::uint32_t index) {
        const sHashedGroup& group = m_hashedGroups[index];
        return m_open[group.batch].batch.keptItsPlace ? 0 : m_meshes.Order().Rank(group.range);
    });
}

inline void cBatcher::PlaceGroup(sCursor& cursor, std::uint32_t range, std::uint32_t& counter) {
    const std::uint32_t objects = std::exchange(counter, cursor.object * cursor.rowsPerObject);
    m_rangeOfCommand[cursor.command] = range;
    m_commands[cursor.command++] = m_meshes.Span(range).Command(cursor.object, objects);
    cursor.object += objects;
}

void cBatcher::LayOut() {
    m_cursors.resize(m_open.size());
    m_commands.Reserve(m_drawCount, 0);
    m_rangeOfCommand.Reserve(m_drawCount, 0);
    m_commandCount = 0;
    m_rowCount = 0;
    for (const std::uint32_t index : m_batchOrder) {
        sBatch& batch = m_open[index].batch;
        batch.firstCommand = m_commandCount;
        // A batch starts at a multiple of its own stride, so that a base instance can address it.
        const std::uint32_t firstObject = (m_rowCount + batch.Rows() - 1) / batch.Rows();
        sCursor cursor{m_commandCount, firstObject, batch.Rows()};
        if (m_open[index].table != noTable) {
            std::uint32_t* table = &m_counters[m_open[index].table];
            for (const std::uint32_t range : m_meshes.Order().Sorted()) {
                if (table[range] != 0)
                    PlaceGroup(cursor, range, table[range]);
            }
            batch.commandCount = cursor.command - m_commandCount;
            batch.objects = cursor.object - firstObject;
        } else {
            m_cursors[index] = cursor;
        }
        m_commandCount += batch.commandCount;
        m_rowCount = (firstObject + batch.objects) * batch.Rows();
    }
    for (const std::uint32_t index : m_groupOrder) {
        const sHashedGroup& group = m_hashedGroups[index];
        PlaceGroup(m_cursors[group.batch], group.range, m_counters[group.counter]);
    }
    m_batches.clear();
    m_hasMixed = false;
    m_rowShift = m_queue->HasExtras() ? 0 : 2;
    for (const std::uint32_t index : m_batchOrder)
        Close(m_open[index].batch);
}

// Gives the batch its real geometry key, and splits it where its meshes lie in different buffers.
void cBatcher::Close(const sBatch& batch) {
    const std::uint32_t kind = batch.key.GeometryKey();
    const eFacing facing = FacingToDraw(batch.key.Facing(), sMeshSpan::IsFlat(kind));
    sBatch part = batch;
    part.isMixed = !batch.key.IsCounted() && m_records.IsMixed(batch.key.Material());
    m_hasMixed = m_hasMixed || part.isMixed;
    if (!m_meshes.HasOverflowed()) {
        part.key = batch.key.With(sMeshSpan::FirstGeometryKey(kind), facing);
        return Append(part);
    }
    for (part.commandCount = 1; part.firstCommand < batch.firstCommand + batch.commandCount; ++part.firstCommand) {
        part.key = batch.key.With(m_meshes.Range(m_rangeOfCommand[part.firstCommand]).geometryKey, facing);
        part.objects = m_commands[part.firstCommand].instanceCount;
        Append(part);
    }
}

void cBatcher::Append(const sBatch& batch) {
    if (!m_batches.empty() && m_batches.back().key.Bits() == batch.key.Bits() && !batch.key.IsCounted()) {
        m_batches.back().commandCount += batch.commandCount;
        m_batches.back().objects += batch.objects;
    } else if (batch.commandCount != 0) {
        m_batches.push_back(batch);
    }
}

template <typename Visit>
void cBatcher::ForEachPlace(std::uint32_t* counters, Visit visit) const {
    const cDrawKey* keys = m_queue->Keys();
    const std::uint32_t* counterOfDraw = m_counterOfDraw.data();
    const bool hasExtras = m_queue->HasExtras();
    for (std::size_t draw = m_first, end = m_first + m_drawCount; draw < end;) {
        const std::span<const sObjectRecord> stretch = m_queue->StretchAt(draw);
        for (const sObjectRecord& object : stretch.first(std::min(stretch.size(), end - draw))) {
            const std::uint32_t constantRows = hasExtras ? keys[draw].ConstantRows() : 0;
            std::uint32_t& counter = counters[*counterOfDraw++];
            visit(draw++, object, std::exchange(counter, counter + ShaderLimits::objectRows + constantRows),
                  constantRows);
        }
    }
}

void cBatcher::Separate() {
    m_valueOfRow.Reserve(m_rowCount, 0);
    m_spareCounters.assign(m_counters.data(), m_counters.data() + m_counterCount);
    ForEachPlace(m_spareCounters.data(), [&](std::size_t draw, const sObjectRecord&, std::uint32_t row, std::uint32_t) {
        m_valueOfRow[row] = m_queue->Keys()[draw].Material();
    });
    m_mixedCommands.assign(m_commands.data(), m_commands.data() + m_commandCount);
    m_mixedBatches.swap(m_batches);
    m_batches.clear();
    m_commandCount = 0;
    m_hasMixed = false;
    for (const sBatch& whole : m_mixedBatches) {
        const auto materialOf = [&](std::size_t object) { return m_valueOfRow[object * whole.Rows()]; };
        for (sDrawCommand command : std::span(m_mixedCommands).subspan(whole.firstCommand, whole.commandCount)) {
            const std::uint32_t end = command.baseInstance + command.instanceCount;
            for (; command.baseInstance < end; command.baseInstance += command.instanceCount) {
                const std::uint32_t material = materialOf(command.baseInstance);
                command.instanceCount = 1;
                while (command.baseInstance + command.instanceCount < end &&
                       materialOf(command.baseInstance + command.instanceCount) == material)
                    ++command.instanceCount;
                Append({whole.key.WithMaterial(material), m_commandCount, 1, command.instanceCount, whole.counts,
                        whole.keptItsPlace});
                m_commands[m_commandCount++] = command;
            }
        }
    }
}

void cBatcher::Write(std::byte* output, std::uint32_t firstRecordRow) {
    auto* rows = reinterpret_cast<sRow*>(output);
    const auto writeObject = [&](std::size_t draw, const sObjectRecord& object, std::uint32_t row,
                                 std::uint32_t constantRows) {
        StreamRows(rows + row, object.columns, ShaderLimits::objectRows);
        if (constantRows != 0)
            StreamRows(rows + row + ShaderLimits::objectRows, m_queue->Constants(draw), constantRows);
    };
    if (m_hasMixed) {
        // Single words are too small to scatter over mapped memory.
        const std::uint32_t shift = m_rowShift;
        m_valueOfRow.Reserve(m_rowCount >> shift, 0);
        std::uint32_t* recordRows = m_valueOfRow.data();
        const cDrawKey* keys = m_queue->Keys();
        ForEachPlace(m_counters.data(),
                     [&](std::size_t draw, const sObjectRecord& object, std::uint32_t row, std::uint32_t constantRows) {
                         writeObject(draw, object, row, constantRows);
                         recordRows[row >> shift] =
                             cMaterialRecords::Attribute(firstRecordRow + m_records.RowOf(keys[draw].Material()));
                     });
        std::memcpy(output + ObjectBytes(), recordRows, RecordRowBytes());
    } else {
        ForEachPlace(m_counters.data(), writeObject);
    }
    _mm_sfence();
}

} // namespace dihedral::Internal
