#pragma once

#include "../Resources/cClaims.h"
#include "../Resources/cMaterialState.h"
#include "DrawChecks.h"
#include "cDrawQueue.h"
#include "cFirstError.h"

namespace dihedral::Internal {

// Behind a cDrawList. Recording reads only its arguments, so any thread may do it. A cache line of its own keeps
// threads' lists from slowing each other.
class alignas(64) cDrawListState {
public:
    void Bind(const cMaterialState* material, std::string_view kind) {
        if (material == nullptr || !TryBind(*material)) [[unlikely]]
            BindInFull(material, kind);
    }
    // As cRecorder::TryRecord.
    DIHEDRAL_ALWAYS_INLINE bool TryRecord(const sMeshHandle& mesh, const glm::mat4& transform, const glm::vec4& color) {
        const cTransform columns(transform);
        if (!IsPlainDraw(m_binding, mesh) || !m_queue.HasRoom() || !columns.IsValid() ||
            !m_claims.TryClaim(cClaims::eKind::Range, mesh.range)) [[unlikely]]
            return false;
        m_queue.AppendPlain(m_binding.key.With(mesh.range, columns.Facing()), columns, color);
        return true;
    }
    void Record(const cMeshState* mesh, const sDraw& draw);
    void Clear();

    const cDrawQueue& Queue() const { return m_queue; }
    const cResult& FirstError() const { return m_firstError.Peek(); }
    // Of the device that everything was recorded for.
    std::uint32_t Session() const { return m_claims.Session(); }

private:
    bool TryBind(const cMaterialState& material) {
        const sBinding& binding = material.Binding();
        // Only what recording reads. GCC copies the whole struct with overlapping stores, which stall the next Draw.
        m_binding.key = binding.key;
        m_binding.objectBlock = binding.objectBlock;
        m_binding.session = binding.session;
        return binding.session == Session() && binding.session != 0 &&
               (binding.objectBlock == nullptr || m_package == material.Package()) &&
               m_claims.TryClaim(cClaims::eKind::Material, binding.key.Material());
    }
    void BindInFull(const cMaterialState* material, std::string_view kind);

    sBinding m_binding;
    cDrawQueue m_queue;
    cClaims m_claims;
    std::shared_ptr<const sShaderPackage> m_package; // keeps the binding's objectBlock alive
    cFirstError m_firstError;
};

} // namespace dihedral::Internal
