#include "sDevice.h"

#include <cmath>

namespace dihedral::Internal {
namespace {

// A longer queue is drawn in slices, so that no buffer needs to hold all of it and the GPU can start early.
constexpr std::size_t drawsPerSlice = std::size_t{1} << 18;

// gl_VertexID counts the base vertex and SV_VertexID does not, so move the buffer instead.
void MoveBaseVertexIntoBinding(sDrawCommand& command, sGeometryBinding& geometry) {
    geometry.vertices.offset = std::exchange(command.baseVertex, 0) * geometry.vertices.stride;
}

} // namespace

cRenderer::cRenderer(sDevice& device)
    : m_device(device), m_backend(*device.backend), m_batcher(device.meshes, device.materials),
      m_objects(m_backend, eBufferUse::Vertices, "Objects", sizeof(sObjectRecord)) {}

cResult cRenderer::Draw(const sPassView& view, const cDrawQueue& recorded) {
    sFrameStatistics& statistics = m_device.frame.statistics;
    cClock clock;
    const cDrawQueue& queue =
        view.order == eDrawOrder::BackToFront ? SortBackToFront(recorded, view.constants.view) : recorded;
    const bool mayReorder = view.order == eDrawOrder::Batched && view.target->depthFormat != eFormat::None;
    for (std::size_t first = 0; first < queue.Size(); first += drawsPerSlice, clock = {}) {
        m_batcher.Group(queue, first, std::min(drawsPerSlice, queue.Size() - first), mayReorder);
        statistics.batchingSeconds += clock.Seconds();
        // Mapping may wait for the GPU, which is not time spent on batching.
        std::byte* memory = nullptr;
        DIHEDRAL_TRY(m_objects.Map(m_batcher.ObjectBytes(), memory));
        clock = {};
        m_batcher.WriteObjects(queue, first, memory);
        statistics.batchingSeconds += clock.Seconds();
        statistics.uploadedBytes += m_batcher.ObjectBytes();
        m_objects.Unmap();
        DIHEDRAL_TRY(Draw(view, m_batcher.Batches(), m_batcher.Commands(), {&m_objects.Buffer(), m_objects.Offset()}));
    }
    return {};
}

const cDrawQueue& cRenderer::SortBackToFront(const cDrawQueue& queue, const glm::mat4& view) {
    m_depths.clear();
    for (std::size_t draw = 0; draw < queue.Size(); ++draw) {
        sRow center;
        const glm::vec4& sphere = m_device.meshes.Range(queue.Keys()[draw].Range()).sphere;
        _mm_store_ps(center.lanes, cTransform(queue.Records()[draw]).Apply(_mm_loadu_ps(&sphere.x)));
        const float z = view[0].z * center.lanes[0] + view[1].z * center.lanes[1] + view[2].z * center.lanes[2];
        // A camera looks along -Z; with none, clip space's depth grows along +Z.
        m_depths.emplace_back(std::isnan(z) ? 0 : m_device.frame.hasCamera ? z : -z, draw);
    }
    std::sort(m_depths.begin(), m_depths.end());
    m_sorted.Clear();
    for (const auto& [depth, draw] : m_depths)
        m_sorted.AppendFrom(queue, draw);
    return m_sorted;
}

cResult cRenderer::Draw(const sPassView& view, std::span<const sBatch> batches, std::span<const sDrawCommand> commands,
                        sVertexSource objects) {
    cBinder& binder = m_device.binder;
    m_device.meshes.Upload();
    binder.Begin(view);
    for (const sBatch& batch : batches)
        m_device.Report(binder.Prepare(m_device.materials[batch.key.Material()], false));
    DIHEDRAL_TRY(binder.Upload());

    view.target->native->Bind(view.viewport, view.scissor);
    m_boundInput = nullptr;
    const sBatch* previous = nullptr;
    for (const sBatch& batch : batches) {
        const sMaterialVersion& material = m_device.materials[batch.key.Material()];
        if (!material.isUsable)
            continue;
        if (m_device.isDebugging) {
            m_marker = material.name != nullptr ? *material.name : material.effect->name;
            m_marker += " x";
            Append(m_marker, batch.objects);
        }
        const cMarker marker(m_backend, m_marker);
        objects.stride = batch.Rows() * sizeof(sRow);
        m_device.Report(DrawBatch(batch, commands.subspan(batch.firstCommand, batch.commandCount), objects,
                                  batch.key.IsMirrored() != (view.isMirrored && material.effect->readsView)));
        CountBreak(std::exchange(previous, &batch), batch);
    }
    return {};
}

cResult cRenderer::DrawBatch(const sBatch& batch, std::span<const sDrawCommand> commands, sVertexSource objects,
                             bool isMirrored) {
    const sMaterialVersion& material = m_device.materials[batch.key.Material()];
    const sGeometry& shared = m_device.meshes.Geometry(batch.key.Range());
    iVertexInput* input = nullptr;
    DIHEDRAL_TRY(FindInput(material, batch, commands[0], input));
    DIHEDRAL_TRY(m_device.binder.Bind(material, isMirrored));
    m_device.frame.statistics.objects += batch.objects;

    const sGeometryBinding geometry{{shared.vertices->Buffer(), 0, m_device.meshes.Layout(shared.layout).stride},
                                    objects,
                                    shared.indices->Buffer(),
                                    shared.indexSize,
                                    shared.primitive};
    const sShaderPackage& package = material.effect->Package();
    if (batch.key.IsCounted())
        return DrawCounted(batch, commands[0], geometry, *input);
    if (package.readsVertexIndex || package.readsInstanceIndex || !m_device.isBatching)
        return DrawApart(package, commands, geometry, *input);
    BindGeometry(*input, geometry);
    return m_backend.Draw(commands, m_device.frame.statistics.drawCalls);
}

cResult cRenderer::DrawCounted(const sBatch& batch, sDrawCommand command, sGeometryBinding geometry,
                               iVertexInput& input) {
    // With a stride of 0, every instance reads the one object's data.
    geometry.objects.offset += std::exchange(command.baseInstance, 0) * std::exchange(geometry.objects.stride, 0);
    MoveBaseVertexIntoBinding(command, geometry);
    BindGeometry(input, geometry);
    command.instanceCount = batch.counts.instances;
    if (batch.counts.indirect == sCounts::direct)
        return m_backend.Draw({&command, 1}, m_device.frame.statistics.drawCalls);
    DIHEDRAL_TRY(CopyArguments(m_device.indirectArguments[batch.counts.indirect], sizeof(sIndirectDraw), command));
    m_backend.DrawIndirect(*m_arguments);
    ++m_device.frame.statistics.drawCalls;
    return {};
}

// Keeps batching out of sight of a shader that reads the vertex or instance index, or of someone reading a capture.
cResult cRenderer::DrawApart(const sShaderPackage& package, std::span<const sDrawCommand> commands,
                             sGeometryBinding geometry, iVertexInput& input) {
    m_singleCommands.clear();
    const auto issue = [&] {
        BindGeometry(input, geometry);
        cResult result = m_backend.Draw(m_singleCommands, m_device.frame.statistics.drawCalls);
        m_singleCommands.clear();
        return result;
    };
    const bool splitsInstances = package.readsInstanceIndex || !m_device.isBatching;
    for (sDrawCommand command : commands) {
        if (package.readsVertexIndex)
            MoveBaseVertexIntoBinding(command, geometry);
        const std::uint32_t parts = splitsInstances ? std::exchange(command.instanceCount, 1) : 1;
        for (std::uint32_t part = 0; part < parts; ++part, ++command.baseInstance) {
            m_singleCommands.push_back(command);
            if (!m_device.isBatching)
                DIHEDRAL_TRY(issue());
        }
        if (package.readsVertexIndex && !m_singleCommands.empty())
            DIHEDRAL_TRY(issue());
    }
    return m_singleCommands.empty() ? cResult{} : issue();
}

cResult cRenderer::FindInput(const sMaterialVersion& material, const sBatch& batch, const sDrawCommand& command,
                             iVertexInput*& input) {
    const std::uint32_t layout = m_device.meshes.Geometry(batch.key.Range()).layout;
    std::vector<std::shared_ptr<iVertexInput>>& known = material.effect->program->inputs;
    if (known.size() <= layout)
        known.resize(layout + 1);
    if (known[layout] == nullptr) {
        if (const cResult result =
                m_device.states.VertexInput(*material.effect, m_device.meshes.Layout(layout), known[layout]);
            !result)
            return result.Within(material.Label(), " cannot draw ",
                                 LabelOf("mesh", m_device.meshes.NameAt(batch.key.Range(), command.baseVertex)));
    }
    input = known[layout].get();
    return {};
}

void cRenderer::BindGeometry(iVertexInput& input, const sGeometryBinding& geometry) {
    if (m_boundInput == &input && m_boundGeometry == geometry)
        return;
    m_boundInput = &input;
    m_boundGeometry = geometry;
    input.Bind(geometry);
}

// The game supplies only the counts. Where the mesh lies in the shared buffers is filled in here.
cResult cRenderer::CopyArguments(const sIndirectArguments& arguments, std::size_t size, const sDrawCommand& rest) {
    if (!m_arguments)
        DIHEDRAL_TRY(
            m_backend.CreateBuffer(eBufferUse::Arguments, 2 * sizeof(sRow), "Indirect arguments", m_arguments));
    m_arguments->Write(0, std::as_bytes(std::span(&rest, 1)));
    m_arguments->Copy(0, *arguments.buffer->native, arguments.offset, size);
    return {};
}

cResult cRenderer::Dispatch(const sPassView& view, sMaterialVersion& material, glm::uvec3 groups,
                            const sIndirectArguments& arguments) {
    cBinder& binder = m_device.binder;
    binder.Begin(view);
    DIHEDRAL_TRY(binder.Prepare(material, true));
    DIHEDRAL_TRY(binder.Upload());
    if (arguments.buffer)
        DIHEDRAL_TRY(CopyArguments(arguments, sizeof groups, {}));
    DIHEDRAL_TRY(binder.Bind(material, false));
    m_backend.Dispatch(groups, arguments.buffer ? m_arguments.get() : nullptr);
    ++m_device.frame.statistics.dispatches;
    return {};
}

void cRenderer::CountBreak(const sBatch* previous, const sBatch& batch) {
    const auto effectOf = [&](const sBatch& of) { return m_device.materials[of.key.Material()].effect.get(); };
    sBatchBreaks& breaks = m_device.frame.statistics.breaks;
    ++m_device.frame.statistics.batches;
    ++(previous == nullptr                                ? breaks.flush
       : previous->keptItsPlace || batch.keptItsPlace     ? breaks.order
       : effectOf(*previous) != effectOf(batch)           ? breaks.effect
       : previous->key.Material() != batch.key.Material() ? breaks.material
                                                          : breaks.geometry);
}

} // namespace dihedral::Internal
