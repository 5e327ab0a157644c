#pragma once

#include "../Resources/cClaims.h"
#include "../Resources/cMaterialState.h"
#include "DrawChecks.h"
#include "cDrawQueue.h"
#include "cFirstError.h"
#include "cFrustum.h"

namespace dihedral::Internal {

// Behind a cDrawList. Recording reads only its arguments, so any thread may do it. A cache line of its own keeps
// threads' lists from slowing each other.
//
// It culls against the view that it expects, but only sets aside what is hidden, so it is right under any view.
class alignas(64) cDrawListState {
public:
    // The numbers of the draws before it.
    struct sPlace {
        std::size_t shown = 0;
        std::size_t hidden = 0;
    };
    // A draw whose mesh or material has uploads, so that only the frame's thread may look at it.
    struct sLateDraw {
        std::shared_ptr<const cMeshState> mesh;
        std::shared_ptr<const cMaterialState> material; // null if `binding` is the one
        sBinding binding;
        std::shared_ptr<const sShaderPackage> package; // keeps the binding's objectBlock alive
        sDraw draw;                                    // whose constants are a view of the bytes below
        std::vector<std::byte> constants{};
    };
    // Draws of one order class, up to the next stretch, or else one late draw.
    struct sStretch {
        sPlace start;
        cOrderClass orderClass;
        std::unique_ptr<sLateDraw> late{};
    };

    // Each of these two does nothing that lasts and returns false, given anything unusual.
    bool TryBind(const cMaterialState* material) {
        if (material == nullptr || material->HasUploads()) [[unlikely]]
            return false;
        const sBinding& binding = material->Binding();
        // Member by member. GCC copies the whole struct with overlapping stores, which stall the next Draw.
        m_binding.key = binding.key;
        m_binding.objectBlock = binding.objectBlock;
        m_binding.session = binding.session;
        m_binding.isCullable = binding.isCullable;
        m_binding.clampsDepth = binding.clampsDepth;
        m_binding.orderClass = binding.orderClass;
        return binding.session == Session() && binding.session != 0 &&
               (binding.objectBlock == nullptr || m_package == material->Package()) &&
               m_claims.TryClaim(cClaims::eKind::Material, binding.key.Material());
    }
    DIHEDRAL_ALWAYS_INLINE bool TryRecord(const sMeshHandle& mesh, const glm::mat4& transform, const glm::vec4& color) {
        if (!IsPlainDraw(m_binding, mesh) || m_binding.orderClass != m_stretchClass) [[unlikely]]
            return false;
        const cTransform columns(transform);
        if (!columns.IsValid() || !m_claims.TryClaim(cClaims::eKind::Range, mesh.range)) [[unlikely]]
            return false;
        const bool isHidden = IsHidden(columns, mesh.sphere);
        cDrawQueue& queue = isHidden ? m_hidden : m_shown;
        if (!queue.HasRoom() || (isHidden && m_hidden.Size() == m_shownBefore.Capacity())) [[unlikely]]
            return false;
        if (isHidden)
            m_shownBefore[m_hidden.Size()] = m_shown.Size();
        queue.AppendPlain(m_binding.key.With(mesh.range, columns.Facing()), columns, color);
        return true;
    }
    void Bind(std::shared_ptr<const cMaterialState> material, std::string_view kind);
    void Record(const cMeshState* mesh, const sDraw& draw);
    // Whether a draw with this mesh has to be a late one.
    bool IsLate(const cMeshState* mesh) const {
        return mesh != nullptr && (mesh->HasUploads() || (m_binding.session == 0 && m_lateMaterial));
    }
    void RecordLate(std::shared_ptr<const cMeshState> mesh, const sDraw& draw);
    void Clear();

    bool IsEmpty() const { return m_stretches.empty(); }
    std::size_t Size() const { return m_shown.Size() + m_hidden.Size() + m_lateCount; }
    // Only while it is empty. Clear forgets it.
    void SetCuller(const cDrawCuller& culler) {
        m_culler = culler;
        m_hasCuller = true;
    }
    bool HasCuller() const { return m_hasCuller; }
    const cDrawCuller& Culler() const { return m_culler; }

    std::span<const sStretch> Stretches() const { return m_stretches; }
    sPlace End() const { return {m_shown.Size(), m_hidden.Size()}; }
    const cDrawQueue& Shown() const { return m_shown; }
    const cDrawQueue& Hidden() const { return m_hidden; }
    std::size_t ShownBefore(std::size_t hidden) const { return m_shownBefore[hidden]; }
    const cResult& FirstError() const { return m_firstError.Peek(); }
    // Of the device that everything but the late draws was recorded for, or 0.
    std::uint32_t Session() const { return m_claims.Session(); }

    // Of the view that it was last submitted under, or 0.
    mutable glm::ivec2 viewportSize{0};

private:
    DIHEDRAL_ALWAYS_INLINE bool IsHidden(const cTransform& transform, const glm::vec4& sphere) const {
        return m_binding.isCullable && m_culler.Excludes(m_binding.clampsDepth, transform, sphere);
    }

    sBinding m_binding;
    cOrderClass m_stretchClass; // of no effect, unless draws can join the last stretch
    cDrawQueue m_shown;
    cClaims m_claims;
    cDrawCuller m_culler;
    cDrawQueue m_hidden;
    cScratchArray<std::size_t> m_shownBefore; // for each hidden draw
    std::vector<sStretch> m_stretches;
    std::shared_ptr<const sShaderPackage> m_package;      // keeps the binding's objectBlock alive
    std::shared_ptr<const cMaterialState> m_lateMaterial; // bound, if the binding has no session
    std::size_t m_lateCount = 0;
    bool m_hasCuller = false;
    cFirstError m_firstError;
};

} // namespace dihedral::Internal
