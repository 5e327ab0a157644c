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
    if (binding.isCullable && !isCounted && m_view.frustum.Excludes(transform, m_meshes.Range(checked.range).sphere))
        ++m_culled;
    else if (counts.instances != 0)
        queue.Append(binding.key.With(checked.range, transform.Facing(), isCounted), transform, draw.color,
                     checked.constants, counts);
}

void cRecorder::Record(const cDrawQueue& list) {
    for (std::size_t draw = 0; draw < list.Size(); ++draw) {
        const cDrawKey key = list.Keys()[draw];
        const sMaterialVersion& material = m_materials[key.Material()];
        if (material.effect->orderClass != m_expectedClass)
            Expect(material.effect->orderClass);
        if (material.isCullable && !key.IsCounted() &&
            m_view.frustum.Excludes(cTransform(list.Records()[draw]), m_meshes.Range(key.Range()).sphere))
            ++m_culled;
        else
            m_queue.AppendFrom(list, draw);
    }
}

// This comes before culling, so that a draw parts those around it whether or not it is in view.
void cRecorder::Expect(cOrderClass orderClass) {
    if (orderClass.Covers())
        QueueTransparentParts();
    if (orderClass != m_latestClass)
        m_queue.AppendBreak();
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
    m_transparentParts.Clear();
}

} // namespace dihedral::Internal
