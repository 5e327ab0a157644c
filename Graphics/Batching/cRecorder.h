#pragma once

#include "../Resources/sBufferState.h"
#include "DrawChecks.h"
#include "cDepthSorter.h"
#include "cDrawListState.h"

#include <Dihedral/Graphics/eDrawOrder.h>
#include <Dihedral/Graphics/eDrawTurn.h>

namespace dihedral::Internal {

using Extension::eDrawTurn;

// What recording needs to know of the pass and the camera.
struct sRecordingView {
    cFrustum frustum;
    glm::vec3 away{0, 0, 1};
    glm::ivec2 viewportSize{0};
    eDrawOrder order = eDrawOrder::Submission; // also of any pass without depth
};

// Culls the frame's draws against the view, and queues the rest until they are sent.
class cRecorder {
public:
    cRecorder(const cMeshPool& meshes, const cMaterialTable& materials)
        : m_meshes(meshes), m_materials(materials), m_sorter(meshes) {}

    // Recording needs a view.
    bool HasView() const { return m_hasView; }
    const sRecordingView& View() const { return m_view; }
    void SetView(const sRecordingView& view) {
        m_view = view;
        m_culler = cDrawCuller(view.frustum);
        m_hasView = true;
    }
    void ForgetView() {
        m_hasView = false;
        m_expectedClass = {};
    }
    bool IsInOrder(eDrawTurn turn) const {
        return turn == eDrawTurn::InOrder || m_view.order == eDrawOrder::Submission ||
               (turn == eDrawTurn::Solid) != (m_view.order == eDrawOrder::BackToFront);
    }

    // The path of nearly every draw. Given anything unusual, valid or not, it does nothing and returns false.
    DIHEDRAL_ALWAYS_INLINE bool TryRecord(const sBinding& binding, const sMeshHandle& mesh, const glm::mat4& transform,
                                          const glm::vec4& color) {
        if (binding.orderClass != m_expectedClass || !IsPlainDraw(binding, mesh) || !m_queue.HasRoom()) [[unlikely]]
            return false;
        const cTransform columns(transform);
        if (!columns.IsValid()) [[unlikely]]
            return false;
        if (binding.isCullable && m_culler.Excludes(binding.clampsDepth, columns, mesh.sphere))
            ++m_culled;
        else
            m_queue.AppendPlain(binding.key.With(mesh.range, columns.Facing()), columns, color);
        return true;
    }
    // `arguments`, if it has a buffer, takes the place of `draw.instances`.
    void Record(const sBinding& binding, const sDraw& draw, const sCheckedDraw& checked, sIndirectArguments arguments,
                eDrawTurn turn = eDrawTurn::InOrder);
    // The draws of one stretch of a list. They are culled here only if the list expected another view.
    void Record(const cDrawListState& list, const cDrawListState::sStretch& stretch, cDrawListState::sPlace end);

    // For an object whose bounds are not its mesh's. An invalid transform is left for the draw to report.
    bool Cull(const cTransform& transform, const glm::vec4& sphere) {
        const bool isOutside = transform.IsValid() && m_view.frustum.Excludes(transform, sphere);
        m_culled += isOutside ? 1 : 0;
        return isOutside;
    }

    // Sorts the transparent parts that are waiting, and moves them to the end of the queue.
    void QueueTransparentParts();

    bool HasStorageWrites() const { return m_hasStorageWrites; }
    bool IsEmpty() const { return m_queue.IsEmpty() && m_solidParts.IsEmpty() && m_transparentParts.IsEmpty(); }
    // These are drawn before the queue.
    const cDrawQueue& SolidParts() const { return m_solidParts; }
    const cDrawQueue& Queue() const { return m_queue; }
    // What sCounts::indirect refers to.
    std::span<const sIndirectArguments> IndirectArguments() const { return m_indirectArguments; }
    // The first leaves the transparent parts waiting.
    void ClearQueue();
    void Clear();
    // No draw may be waiting.
    void ReleaseMemory();
    // The number of draws that were culled since the last call.
    std::uint64_t TakeCulled() { return std::exchange(m_culled, 0); }

private:
    void Expect(cOrderClass orderClass);
    void CullAndRecord(const cDrawQueue& queue, std::size_t draw);

    cOrderClass m_expectedClass; // draws of this class need no call of Expect, and have a view
    cOrderClass m_latestClass;
    bool m_hasView = false;
    bool m_hasStorageWrites = false; // among the waiting draws
    std::uint64_t m_culled = 0;
    cDrawQueue m_queue;
    cDrawCuller m_culler;
    sRecordingView m_view;
    cDrawQueue m_solidParts;
    cDrawQueue m_transparentParts;
    std::vector<sIndirectArguments> m_indirectArguments;
    const cMeshPool& m_meshes;
    const cMaterialTable& m_materials;
    cDepthSorter m_sorter;
};

} // namespace dihedral::Internal
