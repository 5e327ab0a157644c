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

// Whether the plain stages would need a texture's own copy beside the one in its page.
bool SavesACopyByMerging(const sMaterialVersion& material) {
    for (std::size_t i = 0; material.effect->program->merging && i < material.resources.size(); ++i) {
        if (const sTextureState* texture = material.PagedTexture(i);
            texture != nullptr && texture->page->Holds(*texture))
            return true;
    }
    return false;
}

const std::string& NameOf(const sMaterialVersion& material) {
    return material.name != nullptr ? *material.name : material.effect->name;
}

} // namespace

cRenderer::cRenderer(iBackend& backend, const sDrawSources& sources, cFirstError& errors, sFrameStatistics& statistics,
                     bool marksBatches)
    : m_backend(backend), m_meshes(sources.meshes), m_materials(sources.materials), m_errors(errors),
      m_statistics(statistics), m_marksBatches(marksBatches),
      m_grouping(std::make_unique<sGrouping>(m_meshes, m_materials)), m_checker(backend, sources.defaultTextures),
      m_binder(backend, sources.defaultTextures),
      m_objects(backend, eBufferUse::Vertices, "Objects", sizeof(sObjectRecord)),
      m_recordStream(backend, eBufferUse::Records, "Materials", sizeof(sObjectRecord)), m_arguments(backend) {}

cResult cRenderer::Draw(const sPassView& view, const cDrawQueue& recorded,
                        std::span<const sIndirectArguments> arguments) {
    cClock clock;
    const cDrawQueue& queue =
        view.order == eDrawOrder::BackToFront ? m_grouping->sorter.Sort(recorded, view.away) : recorded;
    const bool lacksDepth = view.order == eDrawOrder::Batched && view.target->formats.depth == eFormat::None;
    for (std::size_t first = 0; first < queue.Size(); first += drawsPerSlice, clock = {}) {
        m_materials.Refresh();
        m_grouping->batcher.Group(queue, first, std::min(drawsPerSlice, queue.Size() - first),
                                  lacksDepth ? eDrawOrder::Submission : view.order);
        m_statistics.batchingSeconds += clock.Seconds();
        DIHEDRAL_TRY(DrawSlice(view, arguments));
    }
    return {};
}

cResult cRenderer::DrawSlice(const sPassView& view, std::span<const sIndirectArguments> arguments) {
    cBatcher& batcher = m_grouping->batcher;
    DIHEDRAL_TRY(SeparateUnlessMerging(view));
    DIHEDRAL_TRY(Stage(view, batcher.Batches().batches));
    // Mapping may wait for the GPU, which is not time spent on batching.
    const std::size_t bytes = batcher.ObjectBytes() + batcher.RecordRowBytes();
    std::byte* memory = nullptr;
    DIHEDRAL_TRY(m_objects.Map(bytes, memory));
    const cClock clock;
    batcher.Write(memory, m_recordStream.Offset() / std::uint32_t{sizeof(sRow)});
    m_statistics.batchingSeconds += clock.Seconds();
    m_statistics.uploadedBytes += bytes;
    m_objects.Unmap();
    if (!arguments.empty())
        DIHEDRAL_TRY(m_arguments.FillForDraws(batcher.Batches(), arguments));
    Issue(view, batcher.Batches(), {&m_objects.Buffer(), m_objects.Offset()});
    return {};
}

cResult cRenderer::Draw(const sPassView& view, const sBatches& work, sVertexSource objects) {
    m_materials.Refresh();
    m_grouping->records.Clear();
    DIHEDRAL_TRY(Stage(view, work.batches));
    Issue(view, work, objects);
    return {};
}

bool cRenderer::MayMerge(const sPassView& view) const {
    return view.isBatching && m_grouping->records.Bytes() <= cMaterialRecords::mostBytes;
}

cResult cRenderer::SeparateUnlessMerging(const sPassView& view) {
    cBatcher& batcher = m_grouping->batcher;
    if (!batcher.HasMixed())
        return {};
    bool merges = MayMerge(view);
    for (const sBatch& batch : batcher.Batches().batches) {
        if (!merges || !batch.isMixed)
            continue;
        sProgram& program = *m_materials[batch.key.Material()].effect->program;
        DIHEDRAL_TRY(program.CompileMerging(m_backend));
        merges = program.CanMerge();
        if (!merges)
            m_materials.Invalidate();
    }
    if (!merges)
        batcher.Separate();
    return {};
}

cResult cRenderer::Stage(const sPassView& view, std::span<const sBatch> batches) {
    m_meshes.Upload();
    m_binder.Begin(view.constants, view.colorSpace);
    m_usesRecords = false;
    for (const sBatch& batch : batches)
        m_errors.Report(Prepare(view, batch));
    DIHEDRAL_TRY(m_binder.Upload(m_statistics.uploadedBytes));
    return m_usesRecords ? UploadRecords() : cResult{};
}

// A failure comes only once in a flush, and leaves the material not usable.
cResult cRenderer::Prepare(const sPassView& view, const sBatch& batch) {
    const std::uint32_t slot = batch.key.Material();
    sMaterialVersion& material = m_materials[slot];
    // A leader may have been prepared for a batch of its own before it turns out to need the merging stages.
    const bool wasPrepared = std::exchange(material.preparedInFlush, m_binder.Flush()) == m_binder.Flush();
    if (wasPrepared && (!material.isUsable || material.isMerging || !batch.isMixed))
        return {};
    material.isUsable = false;
    material.isMerging =
        batch.isMixed || (MayMerge(view) && m_materials.Summary(slot).recordRows != 0 && SavesACopyByMerging(material));
    if (material.isMerging) {
        m_grouping->records.LeaderOf(slot);
        m_usesRecords = true;
    }
    cResult result = m_checker.CheckDraw(material, *view.target, m_binder.Flush());
    if (result)
        result = m_binder.Stage(material);
    material.isUsable = static_cast<bool>(result);
    return result ? cResult{} : result.Within(material.Label());
}

cResult cRenderer::UploadRecords() {
    const cMaterialRecords& records = m_grouping->records;
    std::byte* memory = nullptr;
    DIHEDRAL_TRY(m_recordStream.Map(records.Bytes(), memory));
    records.Write(memory, m_recordStream.Offset() / std::uint32_t{sizeof(sRow)});
    m_recordStream.Unmap();
    m_statistics.uploadedBytes += records.Bytes();
    return {};
}

void cRenderer::Issue(const sPassView& view, const sBatches& work, sVertexSource objects) {
    const cPassScope pass(m_backend, view.target->Native(view.colorSpace));
    m_backend.SetViewport(view.viewport, view.scissor);
    if (m_usesRecords && m_marksBatches)
        MarkRecords();
    const sBatch* previous = nullptr;
    for (const sBatch& batch : work.batches) {
        const sMaterialVersion& material = m_materials[batch.key.Material()];
        if (!material.isUsable)
            continue;
        if (m_marksBatches) {
            m_marker = batch.isMixed ? material.effect->name : NameOf(material);
            m_marker += " x";
            Append(m_marker, batch.objects);
        }
        const cMarker marker(m_backend, m_marker);
        objects.stride = batch.Rows() * sizeof(sRow);
        const bool writesStorage = material.effect->orderClass.WritesStorage();
        if (writesStorage)
            m_binder.SeparateWrites();
        m_errors.Report(DrawBatch(view, batch, work.commands.subspan(batch.firstCommand, batch.commandCount), objects));
        if (writesStorage)
            m_binder.SeparateWrites();
        CountBreak(std::exchange(previous, &batch), batch);
    }
}

// Lets someone who reads a capture go from an object's record to its material.
void cRenderer::MarkRecords() {
    const cMarker list(m_backend, "Materials");
    for (const std::uint32_t slot : m_grouping->records.Materials()) {
        m_marker.clear();
        Append(m_marker, m_recordStream.Offset() / sizeof(sRow) + m_grouping->records.RowOf(slot));
        m_marker += ": ";
        m_marker += NameOf(m_materials[slot]);
        const cMarker entry(m_backend, m_marker);
    }
}

sVertexSource cRenderer::RecordRowsOf(const sBatch& batch, const sVertexSource& objects) const {
    if (const cBatcher& batcher = m_grouping->batcher; batch.isMixed)
        return {objects.buffer, objects.offset + static_cast<std::uint32_t>(batcher.ObjectBytes()),
                batcher.RecordRowStride(batch)};
    // A record starts with its own row, which every object reads if the stride is 0.
    const std::uint32_t row = m_grouping->records.RowOf(batch.key.Material());
    return {&m_recordStream.Buffer(), m_recordStream.Offset() + row * std::uint32_t{sizeof(sRow)}, 0};
}

cResult cRenderer::DrawBatch(const sPassView& view, const sBatch& batch, std::span<const sDrawCommand> commands,
                             sVertexSource objects) {
    const sMaterialVersion& material = m_materials[batch.key.Material()];
    DIHEDRAL_TRY(BindPipelineFor(view, batch, commands[0]));
    m_binder.BindMaterial(material);
    if (material.isMerging)
        m_binder.BindRecords(m_recordStream.Buffer());
    m_statistics.objects += batch.objects;

    const sGeometryKey& shared = m_meshes.GeometryKey(batch.key.GeometryKey());
    const sGeometryBinding geometry{{shared.vertices->Buffer(), 0, m_meshes.Layout(shared.layout).stride},
                                    objects,
                                    shared.indices->Buffer(),
                                    shared.indexSize,
                                    material.isMerging ? RecordRowsOf(batch, objects) : sVertexSource{}};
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
    const sEffect::sUse use{geometry.layout,      geometry.primitive, facing,
                            view.target->formats, material.isMerging, batch.key.IsCounted()};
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
    m_binder.BindPipeline(*pipeline, material);
    return {};
}

cResult cRenderer::DrawCounted(const sCounts& counts, sDrawCommand command, sGeometryBinding geometry) {
    // gl_InstanceIndex counts from 0.
    geometry.objects.offset += std::exchange(command.baseInstance, 0) * geometry.objects.stride;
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
    std::vector<sDrawCommand>& singles = m_grouping->singleCommands;
    singles.clear();
    const auto issue = [&] {
        m_binder.BindGeometry(geometry);
        cResult result = m_backend.Draw(singles, m_statistics.drawCalls);
        singles.clear();
        return result;
    };
    const bool splitsInstances = package.readsInstanceIndex || !isBatching;
    for (sDrawCommand command : commands) {
        if (package.readsVertexIndex)
            MoveBaseVertexIntoBinding(command, geometry);
        const std::uint32_t parts = splitsInstances ? std::exchange(command.instanceCount, 1) : 1;
        for (std::uint32_t part = 0; part < parts; ++part, ++command.baseInstance) {
            singles.push_back(command);
            if (!isBatching)
                DIHEDRAL_TRY(issue());
        }
        if (package.readsVertexIndex && !singles.empty())
            DIHEDRAL_TRY(issue());
    }
    return singles.empty() ? cResult{} : issue();
}

cResult cRenderer::Dispatch(const sPassView& view, const sMaterialVersion& material, glm::uvec3 groups,
                            const sIndirectArguments& arguments) {
    m_materials.Refresh();
    m_binder.Begin(view.constants, view.colorSpace);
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
    m_recordStream.EndFrame();
}

void cRenderer::ReleaseMemory() {
    m_grouping = std::make_unique<sGrouping>(m_meshes, m_materials);
    m_binder.ReleaseMemory();
    m_materials.ReleaseMemory();
}

void cRenderer::CountBreak(const sBatch* previous, const sBatch& batch) {
    const auto effectOf = [&](const sBatch& of) { return m_materials[of.key.Material()].effect; };
    sBatchBreaks& breaks = m_statistics.breaks;
    ++m_statistics.batches;
    ++(previous == nullptr                                ? breaks.flush
       : previous->keptItsPlace || batch.keptItsPlace     ? breaks.order
       : effectOf(*previous) != effectOf(batch)           ? breaks.effect
       : previous->key.Material() != batch.key.Material() ? breaks.material
                                                          : breaks.geometry);
}

} // namespace dihedral::Internal
