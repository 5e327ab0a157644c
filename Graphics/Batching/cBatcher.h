#pragma once

#include "../Resources/cMaterialTable.h"
#include "../Resources/cMeshPool.h"
#include "cFlatLayers.h"
#include "cKeyNumbers.h"
#include "cMaterialRecords.h"
#include "cRadixSorter.h"
#include "sBatch.h"

#include <Dihedral/Graphics/eDrawOrder.h>

namespace dihedral::Internal {

// Groups draws into batches, in linear time. Nothing crosses a draw whose result depends on order.
//
// The order of two solid draws settles their ties in depth, so it must follow from those two alone. It goes by when
// their effects were made, then their materials' families, then their meshes, and then by which was drawn first. Flat
// meshes come after the rest, in cFlatLayers.
//
// The draws of one mesh in one batch form a group, which has a counter. A batch finds its counters in a table indexed
// by mesh. Where that would be mostly empty, it hashes instead.
class cBatcher {
public:
    cBatcher(cMeshPool& meshes, const cMaterialTable& materials, cMaterialRecords& records)
        : m_meshes(meshes), m_materials(materials), m_records(records) {}

    // Fills the records too. BackToFront counts as Submission.
    void Group(const cDrawQueue& queue, std::size_t first, std::size_t count, eDrawOrder order);
    // Splits the mixed batches wherever the material changes. The objects keep their order.
    void Separate();
    bool HasMixed() const { return m_hasMixed; }

    sBatches Batches() const { return {m_batches, {m_commands.data(), m_commandCount}}; }
    // The objects' data comes first. If any batch is mixed, the row of each object's record follows.
    std::size_t ObjectBytes() const { return std::size_t{m_rowCount} * sizeof(sRow); }
    std::size_t RecordRowBytes() const { return m_hasMixed ? (m_rowCount >> m_rowShift) * sizeof(std::uint32_t) : 0; }
    std::uint32_t RecordRowStride(const sBatch& batch) const {
        return (batch.Rows() >> m_rowShift) * std::uint32_t{sizeof(std::uint32_t)};
    }
    // Puts both where the commands' base instances point. Call it once for each Group.
    void Write(std::byte* output, std::uint32_t firstRecordRow);

private:
    // A batch before it has its place. Its key has an sMeshSpan::kind for a geometry key.
    struct sOpenBatch {
        sBatch batch;
        std::array<std::uint64_t, 4> order; // the run and layer, the effect, the family, and all that is left
        std::uint32_t table;                // its first counter, if it has a table
    };

    struct sHashedGroup {
        std::uint32_t range;
        std::uint32_t batch;
        std::uint32_t counter;
    };

    // Where a batch's next group goes.
    struct sCursor {
        std::uint32_t command;
        std::uint32_t object;
        std::uint32_t rowsPerObject;
    };

    // The part of a run from its first flat draw on.
    struct sFlatRun {
        std::uint32_t run;
        std::size_t first;
        std::size_t end;
    };

    // With its family's leader for its material, unless it stands alone.
    cDrawKey GroupKeyOf(cDrawKey key) {
        const std::uint32_t leader = m_records.LeaderOf(key.Material());
        return key.IsCounted() ? key : key.WithMaterial(leader);
    }
    void Count(std::size_t begin, std::size_t end);
    void StartRun(cOrderClass orderClass, std::size_t draw);
    std::uint32_t OpenBatchAt(cBatchKey key, std::size_t draw);
    std::uint32_t OpenBatch(cBatchKey key, std::uint32_t run, std::uint32_t layer, bool keepsItsPlace);
    std::uint32_t CounterOf(cDrawKey key, std::uint32_t batch);
    std::uint32_t HashedCounter(cDrawKey key, std::uint32_t batch);
    std::uint32_t AddGroup(cDrawKey key, std::uint32_t batch);
    void RaiseOverlapping(const sFlatRun& run);
    void Sort();
    void LayOut();
    void PlaceGroup(sCursor& cursor, std::uint32_t range, std::uint32_t& counter);
    void Close(const sBatch& batch);
    void Append(const sBatch& batch);
    // Calls `visit` with each draw, its record and the first row of its object. It uses up the counters.
    template <typename Visit>
    void ForEachPlace(std::uint32_t* counters, Visit visit) const;

    cMeshPool& m_meshes;
    const cMaterialTable& m_materials;
    cMaterialRecords& m_records;

    const cDrawQueue* m_queue = nullptr;
    std::size_t m_first = 0;
    eDrawOrder m_order = eDrawOrder::Batched;

    // A run is a stretch of draws that may be reordered among themselves.
    std::uint32_t m_run = 0;
    cOrderClass m_runClass; // of no effect while draws keep their places
    cKeyNumbers m_batchNumbers;
    std::vector<sOpenBatch> m_open;
    cKeyNumbers m_groupNumbers;
    std::vector<std::uint32_t> m_counterOfGroupNumber;
    std::vector<sHashedGroup> m_hashedGroups;

    std::size_t m_drawCount = 0;
    std::size_t m_roomForTables = 0;
    cScratchArray<std::uint32_t> m_counterOfDraw;
    cScratchArray<std::uint32_t> m_counters; // first the number of a group's objects, then the row for its next one
    std::uint32_t m_counterCount = 0;

    std::vector<sFlatRun> m_flatRuns;
    std::vector<std::uint32_t> m_flatDraws;
    std::vector<std::uint32_t> m_raised; // among m_flatDraws
    cFlatLayers m_layers;

    cRadixSorter m_sorter;
    std::vector<std::uint32_t> m_batchOrder;
    std::vector<std::uint32_t> m_groupOrder;
    std::vector<sCursor> m_cursors; // of the batches that hash
    std::vector<sBatch> m_batches;
    cScratchArray<sDrawCommand> m_commands;
    cScratchArray<std::uint32_t> m_rangeOfCommand;
    std::uint32_t m_commandCount = 0;
    std::uint32_t m_rowCount = 0;

    bool m_hasMixed = false;
    // A value for each object, at its first row. While all objects have four rows, those between are left out.
    cScratchArray<std::uint32_t> m_valueOfRow;
    std::uint32_t m_rowShift = 0;
    std::vector<std::uint32_t> m_spareCounters;
    std::vector<sBatch> m_mixedBatches;
    std::vector<sDrawCommand> m_mixedCommands;
};

} // namespace dihedral::Internal
