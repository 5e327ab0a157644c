#pragma once

#include "../Device/cMaterialTable.h"
#include "../Device/cMeshPool.h"
#include "cDrawQueue.h"
#include "cKeyNumbers.h"

namespace dihedral::Internal {

// Commands that share all their state.
struct sBatch {
    cDrawKey key; // with the sGeometry in place of the range
    std::uint32_t firstCommand = 0;
    std::uint32_t commandCount = 0;
    std::uint32_t objects = 0;
    sCounts counts;
    bool keptItsPlace = false;

    std::uint32_t Rows() const { return ShaderLimits::objectRows + key.ConstantRows(); }
};

// Groups draws into batches, in linear time. Materials, and meshes within a material, stay in the order in which they
// first appear, except that the materials of one effect are brought together. Nothing crosses a draw whose result
// depends on order.
class cBatcher {
public:
    cBatcher(const cMeshPool& meshes, cMaterialTable& materials) : m_meshes(meshes), m_materials(materials) {}

    void Group(const cDrawQueue& queue, std::size_t first, std::size_t count, bool mayReorder);

    std::span<const sBatch> Batches() const { return m_orderedBatches; }
    std::span<const sDrawCommand> Commands() const { return {m_commands.data(), m_commands.size()}; }
    std::size_t ObjectBytes() const { return std::size_t{m_rowCount} * sizeof(sRow); }
    // Puts each object's data where the commands' base instances point. Call it once for each Group.
    void WriteObjects(const cDrawQueue& queue, std::size_t first, std::byte* output);

private:
    struct sGroup {
        std::uint32_t range;
        std::uint32_t batch;
    };

    std::uint32_t AddGroup(const cDrawQueue& queue, std::size_t draw, bool mayReorder);
    void ChooseBatch(cDrawKey key, const cDrawQueue& queue, std::size_t draw, bool mayReorder);
    void StartRun(std::uint32_t orderClass);
    void LayOut();

    const cMeshPool& m_meshes;
    cMaterialTable& m_materials;

    // A run is a stretch of draws that may be reordered among themselves.
    std::uint64_t m_run = 0;
    std::uint32_t m_runClass = 0;
    cKeyNumbers m_groupNumbers;
    cKeyNumbers m_batchNumbers;
    std::uint64_t m_latestBatchKey = 0;
    std::uint32_t m_latestBatch = 0;

    std::size_t m_drawCount = 0;
    std::size_t m_groupCount = 0;
    cScratchArray<std::uint32_t> m_groupOfDraw;
    cScratchArray<sGroup> m_groups;
    cScratchArray<std::uint32_t> m_groupCursors; // first the number of objects, then the row for the next one
    std::vector<sBatch> m_batches;
    std::vector<std::uint64_t> m_batchOrder; // the effect's first batch, then the batch
    std::vector<sBatch> m_orderedBatches;
    cScratchArray<sDrawCommand> m_commands;
    std::uint32_t m_rowCount = 0;
};

} // namespace dihedral::Internal
