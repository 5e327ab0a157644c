#include "cRenderer.h"

#include "../Backend/Scopes.h"
#include "Pipelines.h"

#include <Dihedral/Platform/cClock.h>

namespace dihedral::Internal {
namespace {

// gl_VertexID counts the base vertex and SV_VertexID does not, so move the buffer instead.
void MoveBaseVertexIntoBinding(sDrawCommand& command, sGeometryBinding& geometry) {
    geometry.vertices.offset = std::exchange(command.baseVertex, 0) * geometry.vertices.stride;
}

} // namespace

cRenderer::cRenderer(iBackend& backend, const sDrawSources& sources, cFirstError& errors, sFrameStatistics& statistics,
                     bool marksBatches)
    : m_backend(backend), m_meshes(sources.meshes), m_materials(sources.materials), m_errors(errors),
      m_statistics(statistics), m_marksBatches(marksBatches), m_sorter(m_meshes), m_batcher(m_meshes, m_materials),
      m_checker(backend, sources.defaultTextures), m_binder(backend, sources.defaultTextures),
      m_objects(backend, eBufferUse::Vertices, "Objects", sizeof(sObjectRecord)), m_arguments(backend) {}

cResult cRenderer::Draw(const sPassView& view, const cDrawQueue& recorded,
                        std::span<const sIndirectArguments> arguments) {
    cClock clock;
    const cDrawQueue& queue = view.order == eDrawOrder::BackToFront ? m_sorter.Sort(recorded, view.away) : recorded;
    const bool mayReorder = view.order == eDrawOrder::Batched && view.target->formats.depth != eFormat::None;
    for (std::size_t first = 0; first < queue.Size(); first += drawsPerSlice, clock = {}) {
        m_batcher.Group(queue, first, std::min(drawsPerSlice, queue.Size() - first), mayReorder);
        m_statistics.batchingSeconds += clock.Seconds();
        // Mapping may wait for the GPU, which is not time spent on batching.
        std::byte* memory = nullptr;
        DIHEDRAL_TRY(m_objects.Map(m_batcher.ObjectBytes(), memory));
        clock = {};
        m_batcher.WriteObjects(queue, first, memory);
        m_statistics.batchingSeconds += clock.Seconds();
        m_statistics.uploadedBytes += m_batcher.ObjectBytes();
        m_objects.Unmap();
        if (!arguments.empty())
            DIHEDRAL_TRY(m_arguments.FillForDraws(m_batcher.Batches(), arguments));
        DIHEDRAL_TRY(Draw(view, m_batcher.Batches(), {&m_objects.Buffer(), m_objects.Offset()}));
    }
    return {};
}

cResult cRenderer::Draw(const sPassView& view, const sBatches& work, sVertexSource objects) {
    m_meshes.Upload();
    m_binder.Begin(view.constants);
    for (const sBatch& batch : work.batches)
        m_errors.Report(Prepare(m_materials[batch.key.Material()], *view.target));
    DIHEDRAL_TRY(m_binder.Upload(m_statistics.uploadedBytes));

    const cPassScope pass(m_backend, *view.target->native);
    m_backend.SetViewport(view.viewport, view.scissor);
    const sBatch* previous = nullptr;
    for (const sBatch& batch : work.batches) {
        const sMaterialVersion& material = m_materials[batch.key.Material()];
        if (!material.isUsable)
            continue;
        if (m_marksBatches) {
            m_marker = material.name != nullptr ? *material.name : material.effect->name;
            m_marker += " x";
            Append(m_marker, batch.objects);
        }
        const cMarker marker(m_backend, m_marker);
        objects.stride = batch.Rows() * sizeof(sRow);
        m_errors.Report(DrawBatch(view, batch, work.commands.subspan(batch.firstCommand, batch.commandCount), objects));
        CountBreak(std::exchange(previous, &batch), batch);
    }
    return {};
}

// A failure comes only once in a flush, and leaves the material not usable.
cResult cRenderer::Prepare(sMaterialVersion& material, const sTargetState& target) {
    if (std::exchange(material.preparedInFlush, m_binder.Flush()) == m_binder.Flush())
        return {};
    material.isUsable = false;
    cResult result = m_checker.CheckDraw(material, target, m_binder.Flush());
    if (result)
        result = m_binder.Stage(material);
    material.isUsable = static_cast<bool>(result);
    return result ? cResult{} : result.Within(material.Label());
}

cResult cRenderer::DrawBatch(const sPassView& view, const sBatch& batch, std::span<const sDrawCommand> commands,
                             sVertexSource objects) {
    const sMaterialVersion& material = m_materials[batch.key.Material()];
    DIHEDRAL_TRY(BindPipelineFor(view, batch, commands[0]));
    m_binder.BindMaterial(material);
    m_statistics.objects += batch.objects;

    const sGeometryKey& shared = m_meshes.GeometryKey(batch.key.GeometryKey());
    const sGeometryBinding geometry{{shared.vertices->Buffer(), 0, m_meshes.Layout(shared.layout).stride},
                                    objects,
                                    shared.indices->Buffer(),
                                    shared.indexSize};
    const sShaderPackage& package = material.effect->Package();
    if (batch.key.IsCounted())
        return DrawCounted(batch.counts, commands[0], geometry);
    if (package.readsVertexIndex || package.readsInstanceIndex || !view.isBatching)
        return DrawApart(package, view.isBatching, commands, geometry);
    m_binder.BindGeometry(geometry);
    return m_backend.Draw(commands, m_statistics.drawCalls);
}

cResult cRenderer::BindPipelineFor(const sPassView& view, const sBatch& batch, const sDrawCommand& first) {
    const sMaterialVersion& material = m_materials[batch.key.Material()];
    sEffect& effect = *material.effect;
    const sGeometryKey& geometry = m_meshes.GeometryKey(batch.key.GeometryKey());
    eFacing facing = batch.key.Facing();
    if (view.isMirrored && effect.Package().isPlacedByCamera && facing != eFacing::Lost)
        facing = facing == eFacing::Kept ? eFacing::Mirrored : eFacing::Kept;
    const sEffect::sUse use{geometry.layout, geometry.primitive, facing, view.target->formats};
    const iPipeline* pipeline = FindPipeline(effect, use);
    if (pipeline == nullptr) [[unlikely]] {
        if (const cResult result = CreatePipelineFor(m_backend, effect, use, m_meshes.Layout(use.layout)); !result)
            // Finding the name takes a search, and only a frame's first error is kept.
            return !m_errors.Peek()
                       ? result
                       : result.Within(material.Label(), " cannot draw ",
                                       LabelOf("mesh", m_meshes.NameAt(batch.key.GeometryKey(), first.baseVertex)));
        pipeline = FindPipeline(effect, use);
    }
    m_binder.BindPipeline(*pipeline, effect.renderState.stencil);
    return {};
}

cResult cRenderer::DrawCounted(const sCounts& counts, sDrawCommand command, sGeometryBinding geometry) {
    // With a stride of 0, every instance reads the one object's data.
    geometry.objects.offset += std::exchange(command.baseInstance, 0) * std::exchange(geometry.objects.stride, 0);
    MoveBaseVertexIntoBinding(command, geometry);
    m_binder.BindGeometry(geometry);
    command.instanceCount = counts.instances;
    if (counts.indirect == sCounts::direct)
        return m_backend.Draw({&command, 1}, m_statistics.drawCalls);
    m_backend.DrawIndirect(m_arguments.Buffer(), counts.indirect * cArgumentBuffer::stride);
    ++m_statistics.drawCalls;
    return {};
}

// Keeps batching out of sight of a shader that reads the vertex or instance index, or of someone reading a capture.
cResult cRenderer::DrawApart(const sShaderPackage& package, bool isBatching, std::span<const sDrawCommand> commands,
                             sGeometryBinding geometry) {
    m_singleCommands.clear();
    const auto issue = [&] {
        m_binder.BindGeometry(geometry);
        cResult result = m_backend.Draw(m_singleCommands, m_statistics.drawCalls);
        m_singleCommands.clear();
        return result;
    };
    const bool splitsInstances = package.readsInstanceIndex || !isBatching;
    for (sDrawCommand command : commands) {
        if (package.readsVertexIndex)
            MoveBaseVertexIntoBinding(command, geometry);
        const std::uint32_t parts = splitsInstances ? std::exchange(command.instanceCount, 1) : 1;
        for (std::uint32_t part = 0; part < parts; ++part, ++command.baseInstance) {
            m_singleCommands.push_back(command);
            if (!isBatching)
                DIHEDRAL_TRY(issue());
        }
        if (package.readsVertexIndex && !m_singleCommands.empty())
            DIHEDRAL_TRY(issue());
    }
    return m_singleCommands.empty() ? cResult{} : issue();
}

cResult cRenderer::Dispatch(const sPassView& view, const sMaterialVersion& material, glm::uvec3 groups,
                            const sIndirectArguments& arguments) {
    m_binder.Begin(view.constants);
    cResult result = m_checker.CheckDispatch(material, view.target);
    if (result)
        result = m_binder.Stage(material);
    if (!result)
        return result.Within(material.Label());
    DIHEDRAL_TRY(m_binder.Upload(m_statistics.uploadedBytes));
    if (arguments.buffer)
        DIHEDRAL_TRY(m_arguments.FillForDispatch(arguments));
    m_backend.BeginCompute(*material.effect->program->native);
    m_binder.BindMaterial(material);
    m_backend.Dispatch(groups, arguments.buffer ? &m_arguments.Buffer() : nullptr);
    m_backend.EndCompute();
    ++m_statistics.dispatches;
    return {};
}

void cRenderer::EndFrame() {
    m_binder.EndFrame();
    m_objects.EndFrame();
}

void cRenderer::CountBreak(const sBatch* previous, const sBatch& batch) {
    const auto effectOf = [&](const sBatch& of) { return m_materials[of.key.Material()].effect.get(); };
    sBatchBreaks& breaks = m_statistics.breaks;
    ++m_statistics.batches;
    ++(previous == nullptr                                ? breaks.flush
       : previous->keptItsPlace || batch.keptItsPlace     ? breaks.order
       : effectOf(*previous) != effectOf(batch)           ? breaks.effect
       : previous->key.Material() != batch.key.Material() ? breaks.material
                                                          : breaks.geometry);
}

} // namespace dihedral::Internal
