#pragma once

#include "../Resources/cMaterialTable.h"
#include "../Resources/cMeshPool.h"
#include "cFlatLayers.h"
#include "cKeyNumbers.h"
#include "cRadixSorter.h"
#include "sBatch.h"

namespace dihedral::Internal {

// Groups draws into batches, in linear time. Nothing crosses a draw whose result depends on order.
//
// The order of two solid draws settles their ties in depth, so it must follow from those two alone. It goes by when
// their effects were made, then their materials, then their meshes. Flat meshes come after the rest, in cFlatLayers.
//
// The draws of one mesh in one batch form a group, which has a counter. A batch finds its counters in a table indexed
// by mesh. Where that would be mostly empty, it hashes instead.
class cBatcher {
public:
    cBatcher(cMeshPool& meshes, const cMaterialTable& materials) : m_meshes(meshes), m_materials(materials) {}

    void Group(const cDrawQueue& queue, std::size_t first, std::size_t count, bool mayReorder);

    sBatches Batches() const { return {m_batches, {m_commands.data(), m_commandCount}}; }
    std::size_t ObjectBytes() const { return std::size_t{m_rowCount} * sizeof(sRow); }
    // Puts each object's data where the commands' base instances point. Call it once for each Group.
    void WriteObjects(const cDrawQueue& queue, std::size_t first, std::byte* output);

private:
    // A batch before it has its place. Its key has an sMeshSpan::kind for a geometry key.
    struct sOpenBatch {
        sBatch batch;
        std::array<std::uint64_t, 3> order; // the run and layer, the material, and then all that is left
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

    void Count(const cDrawQueue& queue, std::size_t first, std::size_t begin, std::size_t end, bool mayReorder);
    void StartRun(std::uint16_t orderClass, std::size_t draw);
    std::uint32_t OpenBatchAt(cBatchKey key, std::size_t draw, sCounts counts, bool mayReorder);
    std::uint32_t OpenBatch(cBatchKey key, std::uint32_t run, std::uint32_t layer, bool keepsItsPlace);
    std::uint32_t CounterOf(cDrawKey key, std::uint32_t batch);
    std::uint32_t HashedCounter(cDrawKey key, std::uint32_t batch);
    void RaiseOverlapping(const sFlatRun& run, const cDrawKey* keys, const sObjectRecord* records);
    void Sort();
    void LayOut();
    void PlaceGroup(sCursor& cursor, std::uint32_t range, std::uint32_t& counter);
    void Close(const sBatch& batch);
    void Append(const sBatch& batch);

    cMeshPool& m_meshes;
    const cMaterialTable& m_materials;

    // A run is a stretch of draws that may be reordered among themselves.
    std::uint32_t m_run = 0;
    std::uint16_t m_runClass = sEffect::ordered;
    cKeyNumbers m_batchNumbers;
    std::vector<sOpenBatch> m_open;
    cKeyNumbers m_groupNumbers;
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
};

} // namespace dihedral::Internal
