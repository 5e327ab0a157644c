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

    std::uint64_t StreamBytes() const { return m_objects.Bytes() + m_binder.StreamBytes(); }
    void EndFrame();

private:
    cResult Prepare(sMaterialVersion& material, const sTargetState& target);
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

    cDepthSorter m_sorter;
    cBatcher m_batcher;
    cMaterialChecker m_checker;
    cBinder m_binder;
    cStream m_objects;
    cArgumentBuffer m_arguments;
    std::vector<sDrawCommand> m_singleCommands;
    std::string m_marker;
};

} // namespace dihedral::Internal
