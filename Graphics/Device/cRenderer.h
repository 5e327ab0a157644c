#pragma once

#include "../Batching/cBatcher.h"
#include "cBinder.h"

namespace dihedral::Internal {

struct sIndirectArguments {
    std::shared_ptr<sBufferState> buffer;
    std::size_t offset = 0;
};

// Turns batches and dispatches into back-end calls. A batch that is not valid is reported to the device and left out.
class cRenderer {
public:
    explicit cRenderer(sDevice& device);

    cResult Draw(const sPassView& view, const cDrawQueue& recorded);
    // The commands' base instances count from `objects`, whose stride is each batch's own.
    cResult Draw(const sPassView& view, std::span<const sBatch> batches, std::span<const sDrawCommand> commands,
                 sVertexSource objects);
    cResult Dispatch(const sPassView& view, sMaterialVersion& material, glm::uvec3 groups,
                     const sIndirectArguments& arguments);

    cStream& Stream() { return m_objects; }

private:
    const cDrawQueue& SortBackToFront(const cDrawQueue& queue, const glm::mat4& view);
    cResult DrawBatch(const sBatch& batch, std::span<const sDrawCommand> commands, sVertexSource objects,
                      bool isMirrored);
    cResult DrawCounted(const sBatch& batch, sDrawCommand command, sGeometryBinding geometry, iVertexInput& input);
    cResult DrawApart(const sShaderPackage& package, std::span<const sDrawCommand> commands, sGeometryBinding geometry,
                      iVertexInput& input);
    cResult FindInput(const sMaterialVersion& material, const sBatch& batch, const sDrawCommand& command,
                      iVertexInput*& input);
    void BindGeometry(iVertexInput& input, const sGeometryBinding& geometry);
    cResult CopyArguments(const sIndirectArguments& arguments, std::size_t size, const sDrawCommand& rest);
    void CountBreak(const sBatch* previous, const sBatch& batch);

    sDevice& m_device;
    iBackend& m_backend;
    cBatcher m_batcher;
    cStream m_objects;
    std::unique_ptr<iBuffer> m_arguments;
    std::vector<std::pair<float, std::size_t>> m_depths;
    cDrawQueue m_sorted;
    std::vector<sDrawCommand> m_singleCommands;
    std::string m_marker;
    const iVertexInput* m_boundInput = nullptr;
    sGeometryBinding m_boundGeometry;
};

} // namespace dihedral::Internal
