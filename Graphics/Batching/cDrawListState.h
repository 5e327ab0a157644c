#pragma once

#include "../Resources/cMaterialState.h"
#include "DrawChecks.h"
#include "cDrawQueue.h"
#include "cFirstError.h"

namespace dihedral::Internal {

// Behind a cDrawList. Recording reads only its arguments, so any thread may do it. A cache line of its own keeps
// threads' lists from slowing each other.
class alignas(64) cDrawListState {
public:
    cDrawListState() = default;
    cDrawListState(const cDrawListState&) = delete;
    cDrawListState& operator=(const cDrawListState&) = delete;
    ~cDrawListState() { Close(); }

    void Bind(const cMaterialState* material, std::string_view kind);
    // As cRecorder::TryRecord.
    DIHEDRAL_ALWAYS_INLINE bool TryRecord(const sMeshHandle& mesh, const glm::mat4& transform, const glm::vec4& color) {
        const cTransform columns(transform);
        if (!IsPlainDraw(m_binding, mesh) || !m_queue.HasRoom() || !columns.IsValid()) [[unlikely]]
            return false;
        m_queue.AppendPlain(m_binding.key.With(mesh.range, columns.Facing()), columns, color);
        return true;
    }
    void Record(const cMeshState* mesh, const sDraw& draw);
    void Clear();

    const cDrawQueue& Queue() const { return m_queue; }
    const cResult& FirstError() const { return m_firstError.Peek(); }
    // Whether the versions that the draws name still exist.
    cResult CheckStillThere(std::uint32_t session, const cMeshPool& meshes, const cMaterialTable& materials) const;

private:
    void Close();

    sBinding m_binding;
    cDrawQueue m_queue;
    std::uint32_t m_session = 0;                     // of everything recorded
    std::uint64_t m_epoch = 0;                       // when recording began
    std::shared_ptr<const sShaderPackage> m_package; // keeps the binding's objectBlock alive
    cFirstError m_firstError;
};

} // namespace dihedral::Internal
