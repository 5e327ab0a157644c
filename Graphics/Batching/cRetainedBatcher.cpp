#include "cRetainedBatcher.h"

namespace dihedral::Internal {
namespace {

// Whether the two could be one command.
bool Continues(const sDrawCommand& first, const sDrawCommand& second) {
    return first.baseInstance + first.instanceCount == second.baseInstance && first.firstIndex == second.firstIndex &&
           first.indexCount == second.indexCount && first.baseVertex == second.baseVertex;
}

} // namespace

std::size_t cRetainedBatcher::Draw(std::span<cCluster* const> clusters, const sBinding* replacement, bool mayQueue,
                                   iRetainedOutput& output) {
    Clear();
    m_rare.clear();
    std::size_t objects = 0;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        cCluster::FetchAhead(clusters, i);
        const cCluster* cluster = clusters[i];
        const sGroup& group = cluster->group;
        if (!m_rare.empty() &&
            (group.key.effect != m_rare[0]->group.key.effect || group.key.layer != m_rare[0]->group.key.layer))
            objects += QueueRare();
        if (cluster->visible.IsEmpty())
            continue;
        if (replacement == nullptr && mayQueue && group.material->isQueued) {
            m_rare.push_back(cluster);
            continue;
        }
        if (!m_queue.IsEmpty())
            Send(output);
        objects += AddCommands(*cluster, replacement != nullptr ? *replacement : group.material->state->Binding());
    }
    objects += QueueRare();
    Send(output);
    return objects;
}

std::uint32_t cRetainedBatcher::AddCommands(const cCluster& cluster, const sBinding& binding) {
    const sGroup& group = cluster.group;
    const sMeshSpan& span = m_meshes.Span(group.range);
    // The stride is the group's, even if a replacement reads none of its constants.
    const cDrawKey material(binding.key.Material(), group.rowsPerObject - ShaderLimits::objectRows);
    const cBatchKey key(material.With(group.range, FacingToDraw(group.key.facing, sMeshSpan::IsFlat(span.kind))),
                        m_meshes.GeometryKeyOf(group.range));
    if (m_batches.empty() || m_batches.back().key.Bits() != key.Bits())
        m_batches.push_back({.key = key, .firstCommand = static_cast<std::uint32_t>(m_commands.size())});
    sBatch& batch = m_batches.back();
    std::uint32_t objects = 0;
    cluster.visible.ForEachStretch(cluster.Places(), [&](std::uint32_t place, std::uint32_t count) {
        const sDrawCommand command = span.Command(cluster.firstStored + place, count);
        objects += count;
        if (batch.commandCount != 0 && Continues(m_commands.back(), command)) {
            m_commands.back().instanceCount += count;
        } else {
            m_commands.push_back(command);
            ++batch.commandCount;
        }
    });
    batch.objects += objects;
    return objects;
}

std::size_t cRetainedBatcher::QueueRare() {
    const std::size_t before = m_queue.Size();
    m_queue.AppendBreak();
    for (const cCluster* cluster : m_rare) {
        const sGroup& group = cluster->group;
        const cDrawKey key = group.material->state->Binding().key.With(group.range, group.key.facing);
        cluster->visible.ForEachStretch(cluster->Places(), [&](std::uint32_t first, std::uint32_t count) {
            for (std::uint32_t place = first; place < first + count; ++place)
                Queue(key, cluster->Rows(place));
        });
    }
    m_rare.clear();
    return m_queue.Size() - before;
}

void cRetainedBatcher::Queue(cDrawKey key, const sRow* rows) {
    if (key.ConstantRows() == 0 && m_queue.HasRoom())
        m_queue.AppendPlain(key, cTransform(rows), ColorOf(rows));
    else
        m_queue.Append(key, cTransform(rows), ColorOf(rows), rows + ShaderLimits::objectRows, {});
}

void cRetainedBatcher::Send(iRetainedOutput& output) {
    if (!m_batches.empty())
        output.Draw({m_batches, m_commands});
    if (!m_queue.IsEmpty())
        output.Draw(m_queue);
    Clear();
}

void cRetainedBatcher::Clear() {
    m_batches.clear();
    m_commands.clear();
    m_queue.Clear();
}

} // namespace dihedral::Internal
