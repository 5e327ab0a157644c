#include "cRecorder.h"

namespace dihedral::Internal {

void cRecorder::Record(const sBinding& binding, const sDraw& draw, const sCheckedDraw& checked, const glm::vec4& sphere,
                       sIndirectArguments arguments) {
    sCounts counts{.instances = draw.instances};
    if (arguments.buffer) {
        counts = {.indirect = static_cast<std::uint32_t>(m_indirectArguments.size())};
        m_indirectArguments.push_back(std::move(arguments));
    }
    const cTransform transform(draw.transform);
    const bool isCounted = counts.instances != 1 || counts.indirect != sCounts::direct;
    if (binding.isCullable && !isCounted && m_frustum.Excludes(transform, sphere))
        ++m_culled;
    else if (counts.instances != 0)
        m_queue.Append(binding.key.With(checked.range, transform.Mirrors(), isCounted), transform, draw.color,
                       checked.constants, counts);
}

void cRecorder::Record(const cDrawQueue& list) {
    for (std::size_t draw = 0; draw < list.Size(); ++draw) {
        const cDrawKey key = list.Keys()[draw];
        if (m_materials[key.Material()].isCullable && !key.IsCounted() &&
            m_frustum.Excludes(cTransform(list.Records()[draw]), m_meshes.Range(key.Range()).sphere))
            ++m_culled;
        else
            m_queue.AppendFrom(list, draw);
    }
}

void cRecorder::Clear() {
    m_queue.Clear();
    m_indirectArguments.clear();
}

} // namespace dihedral::Internal
