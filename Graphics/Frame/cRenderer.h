#pragma once

#include "../Batching/cBatcher.h"
#include "../Batching/cDepthSorter.h"
#include "../Batching/cFirstError.h"
#include "../Resources/sBufferState.h"
#include "View.h"
#include "cArgumentBuffer.h"
#include "cBinder.h"

namespace dihedral::Internal {

// What draws refer to.
struct sDrawSources {
    cMeshPool& meshes;
    cMaterialTable& materials;
    cDefaultTextures& defaultTextures;
};

// Turns queues, batches and dispatches into back-end calls. A batch that is not valid is reported and left out.
class cRenderer {
public:
    // A longer queue is drawn in slices, so that no buffer needs to hold all of it and the GPU can start early.
    static constexpr std::size_t drawsPerSlice = std::size_t{1} << 18;

    // With `marksBatches`, each batch gets a marker.
    cRenderer(iBackend& backend, const sDrawSources& sources, cFirstError& errors, sFrameStatistics& statistics,
              bool marksBatches);

    cResult Draw(const sPassView& view, const cDrawQueue& recorded, std::span<const sIndirectArguments> arguments);
    // The commands' base instances count from `objects`, whose stride is each batch's own.
    cResult Draw(const sPassView& view, const sBatches& work, sVertexSource objects);
    cResult Dispatch(const sPassView& view, const sMaterialVersion& material, glm::uvec3 groups,
                     const sIndirectArguments& arguments);

    std::uint64_t StreamBytes() const { return m_objects.Bytes() + m_recordStream.Bytes() + m_binder.StreamBytes(); }
    void EndFrame();
    // Frees what has grown to fit the largest frame. No draw may be waiting.
    void ReleaseMemory();

private:
    // Its memory grows with the number of draws.
    struct sGrouping {
        sGrouping(cMeshPool& meshes, const cMaterialTable& materials)
            : sorter(meshes), records(materials), batcher(meshes, materials, records) {}

        cDepthSorter sorter;
        cMaterialRecords records;
        cBatcher batcher;
        std::vector<sDrawCommand> singleCommands;
    };

    cResult DrawSlice(const sPassView& view, std::span<const sIndirectArguments> arguments);
    bool MayMerge(const sPassView& view) const;
    cResult SeparateUnlessMerging(const sPassView& view);
    // Does all that must come before the back end's pass.
    cResult Stage(const sPassView& view, std::span<const sBatch> batches);
    cResult Prepare(const sPassView& view, const sBatch& batch);
    cResult UploadRecords();
    void Issue(const sPassView& view, const sBatches& work, sVertexSource objects);
    void MarkRecords();
    sVertexSource RecordRowsOf(const sBatch& batch, const sVertexSource& objects) const;
    cResult DrawBatch(const sPassView& view, const sBatch& batch, std::span<const sDrawCommand> commands,
                      sVertexSource objects);
    cResult BindPipelineFor(const sPassView& view, const sBatch& batch, const sDrawCommand& first);
    cResult DrawCounted(const sCounts& counts, sDrawCommand command, sGeometryBinding geometry);
    cResult DrawApart(const sShaderPackage& package, bool isBatching, std::span<const sDrawCommand> commands,
                      sGeometryBinding geometry);
    void CountBreak(const sBatch* previous, const sBatch& batch);

    iBackend& m_backend;
    cMeshPool& m_meshes;
    cMaterialTable& m_materials;
    cFirstError& m_errors;
    sFrameStatistics& m_statistics;
    bool m_marksBatches;

    std::unique_ptr<sGrouping> m_grouping;
    cMaterialChecker m_checker;
    cBinder m_binder;
    cStream m_objects;
    cStream m_recordStream;
    bool m_usesRecords = false; // in this flush
    cArgumentBuffer m_arguments;
    std::string m_marker;
};

} // namespace dihedral::Internal
