#pragma once

#include "../Resources/sBufferState.h"
#include "DrawChecks.h"
#include "cDrawQueue.h"
#include "cFrustum.h"

namespace dihedral::Internal {

// Culls the frame's draws against the view, and queues the rest until they are sent.
class cRecorder {
public:
    cRecorder(const cMeshPool& meshes, const cMaterialTable& materials) : m_meshes(meshes), m_materials(materials) {}

    // Recording needs a view.
    bool HasView() const { return m_hasView; }
    void SetView(const cFrustum& frustum) {
        m_frustum = frustum;
        m_hasView = true;
    }
    void ForgetView() { m_hasView = false; }

    // The path of nearly every draw. Given anything unusual, valid or not, it does nothing and returns false.
    DIHEDRAL_ALWAYS_INLINE bool TryRecord(const sBinding& binding, const sMeshHandle& mesh, const glm::mat4& transform,
                                          const glm::vec4& color) {
        if (!m_hasView || !IsPlainDraw(binding, mesh) || !m_queue.HasRoom()) [[unlikely]]
            return false;
        const cTransform columns(transform);
        if (!columns.IsValid()) [[unlikely]]
            return false;
        if (binding.isCullable && m_frustum.Excludes(columns, mesh.sphere))
            ++m_culled;
        else
            m_queue.AppendPlain(binding.key.With(mesh.range, columns.Mirrors()), columns, color);
        return true;
    }
    // `arguments`, if it has a buffer, takes the place of `draw.instances`.
    void Record(const sBinding& binding, const sDraw& draw, const sCheckedDraw& checked, const glm::vec4& sphere,
                sIndirectArguments arguments);
    // For draws that were recorded without a view.
    void Record(const cDrawQueue& list);

    const cDrawQueue& Queue() const { return m_queue; }
    // What sCounts::indirect refers to.
    std::span<const sIndirectArguments> IndirectArguments() const { return m_indirectArguments; }
    void Clear();
    // The number of draws that were culled since the last call.
    std::uint64_t TakeCulled() { return std::exchange(m_culled, 0); }

private:
    bool m_hasView = false;
    std::uint64_t m_culled = 0;
    cDrawQueue m_queue;
    cFrustum m_frustum;
    std::vector<sIndirectArguments> m_indirectArguments;
    const cMeshPool& m_meshes;
    const cMaterialTable& m_materials;
};

} // namespace dihedral::Internal
