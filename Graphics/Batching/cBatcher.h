#pragma once

#include "../Resources/cMaterialTable.h"
#include "../Resources/cMeshPool.h"
#include "cKeyNumbers.h"
#include "sBatch.h"

namespace dihedral::Internal {

// Groups draws into batches, in linear time. Batches stay in the order in which they first appear, except that those of
// one effect are brought together, and nothing crosses a draw whose result depends on order.
//
// The draws of one mesh in one batch form a group, which has a counter. A batch finds its counters in a table indexed
// by mesh, which also makes the GPU walk the shared buffers in order. Where that would be mostly empty, it hashes
// instead.
class cBatcher {
public:
    cBatcher(const cMeshPool& meshes, cMaterialTable& materials) : m_meshes(meshes), m_materials(materials) {}

    void Group(const cDrawQueue& queue, std::size_t first, std::size_t count, bool mayReorder);

    sBatches Batches() const { return {m_orderedBatches, {m_commands.data(), m_commandCount}}; }
    std::size_t ObjectBytes() const { return std::size_t{m_rowCount} * sizeof(sRow); }
    // Puts each object's data where the commands' base instances point. Call it once for each Group.
    void WriteObjects(const cDrawQueue& queue, std::size_t first, std::byte* output);

private:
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

    void StartRun(std::uint32_t orderClass);
    std::uint32_t AddBatch(cBatchKey key, const cDrawQueue& queue, std::size_t draw, bool mayReorder);
    std::uint32_t HashedCounter(cDrawKey key, std::uint32_t batch);
    void LayOut();
    void PlaceGroup(sCursor& cursor, std::uint32_t range, std::uint32_t& counter);

    const cMeshPool& m_meshes;
    cMaterialTable& m_materials;

    // A run is a stretch of draws that may be reordered among themselves.
    std::uint64_t m_run = 0;
    std::uint32_t m_runClass = 0;
    cKeyNumbers m_batchNumbers;
    std::vector<sBatch> m_batches;
    std::vector<std::uint32_t> m_tables;     // each batch's first counter, if it has a table
    std::vector<std::uint64_t> m_batchOrder; // the effect's first batch, then the batch
    cKeyNumbers m_groupNumbers;
    std::vector<sHashedGroup> m_hashedGroups;

    std::size_t m_drawCount = 0;
    std::size_t m_roomForTables = 0;
    cScratchArray<std::uint32_t> m_counterOfDraw;
    cScratchArray<std::uint32_t> m_counters; // first the number of a group's objects, then the row for its next one
    std::uint32_t m_counterCount = 0;

    std::vector<sBatch> m_orderedBatches;
    std::vector<sCursor> m_cursors; // of the batches that hash
    cScratchArray<sDrawCommand> m_commands;
    std::uint32_t m_commandCount = 0;
    std::uint32_t m_rowCount = 0;
};

} // namespace dihedral::Internal
