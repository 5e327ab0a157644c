#include "cRecorder.h"

namespace dihedral::Internal {

void cRecorder::Record(const sBinding& binding, const sDraw& draw, const sCheckedDraw& checked,
                       sIndirectArguments arguments, eDrawTurn turn) {
    cDrawQueue& queue = IsInOrder(turn) ? m_queue : turn == eDrawTurn::Solid ? m_solidParts : m_transparentParts;
    if (&queue == &m_queue)
        Expect(binding.orderClass);
    else if (m_expectedClass.Covers())
        m_expectedClass = {};
    sCounts counts{.instances = draw.instances};
    if (arguments.buffer) {
        counts = {.indirect = static_cast<std::uint32_t>(m_indirectArguments.size())};
        m_indirectArguments.push_back(std::move(arguments));
    }
    const cTransform transform(draw.transform);
    const bool isCounted = counts.instances != 1 || counts.indirect != sCounts::direct;
    if (binding.isCullable && !isCounted && m_culler.Excludes(binding.clampsDepth, transform, checked.sphere))
        ++m_culled;
    else if (counts.instances != 0)
        queue.Append(binding.key.With(checked.range, transform.Facing(), isCounted), transform, draw.color,
                     checked.constants, counts);
}

void cRecorder::Record(const cDrawListState& list, const cDrawListState::sStretch& stretch,
                       cDrawListState::sPlace end) {
    if (stretch.orderClass != m_expectedClass)
        Expect(stretch.orderClass);
    auto [shown, hidden] = stretch.start;
    if (list.Culler() == m_culler) {
        m_queue.AppendFrom(list.Shown(), shown, end.shown);
        m_culled += end.hidden - hidden;
        return;
    }
    while (shown < end.shown || hidden < end.hidden) {
        if (hidden < end.hidden && list.ShownBefore(hidden) == shown)
            CullAndRecord(list.Hidden(), hidden++);
        else
            CullAndRecord(list.Shown(), shown++);
    }
}

inline void cRecorder::CullAndRecord(const cDrawQueue& queue, std::size_t draw) {
    const cDrawKey key = queue.Keys()[draw];
    const sMaterialVersion& material = m_materials[key.Material()];
    if (material.isCullable && !key.IsCounted() &&
        m_culler.Excludes(material.effect->renderState.depthClamp, cTransform(queue.Record(draw)),
                          m_meshes.Range(key.Range()).sphere))
        ++m_culled;
    else
        m_queue.AppendFrom(queue, draw);
}

// This comes before culling, so that a draw parts those around it whether or not it is in view.
void cRecorder::Expect(cOrderClass orderClass) {
    if (orderClass.Covers())
        QueueTransparentParts();
    if (orderClass != m_latestClass)
        m_queue.AppendBreak();
    m_hasStorageWrites = m_hasStorageWrites || orderClass.WritesStorage();
    m_expectedClass = m_latestClass = orderClass;
}

void cRecorder::QueueTransparentParts() {
    if (m_transparentParts.IsEmpty())
        return;
    const cDrawQueue& sorted = m_sorter.Sort(m_transparentParts, m_view.away);
    m_transparentParts.Clear();
    for (std::size_t draw = 0; draw < sorted.Size(); ++draw)
        m_queue.AppendFrom(sorted, draw);
}

void cRecorder::ClearQueue() {
    m_queue.Clear();
    m_solidParts.Clear();
    m_indirectArguments.clear();
}

void cRecorder::ReleaseMemory() {
    for (cDrawQueue* queue : {&m_queue, &m_solidParts, &m_transparentParts})
        *queue = {};
    m_indirectArguments.shrink_to_fit();
    m_sorter.ReleaseMemory();
}

void cRecorder::Clear() {
    ClearQueue();
    m_hasStorageWrites = false;
    m_transparentParts.Clear();
}

} // namespace dihedral::Internal
