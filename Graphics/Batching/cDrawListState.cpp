#include "cDrawListState.h"

namespace dihedral::Internal {

void cDrawListState::Bind(const cMaterialState* material, std::string_view kind) {
    m_binding = material != nullptr ? material->Binding() : sBinding{};
    if (m_binding.session == 0)
        return m_firstError.Attempt([&] { return Unusable(material, kind).Within("cDrawList::Bind"); });
    if (m_session == 0) {
        cCollector::NoteListOpened();
        m_session = m_binding.session;
        m_epoch = cCollector::Epoch();
    }
    if (m_binding.objectBlock != nullptr && m_package != material->Package())
        m_package = material->Package();
}

void cDrawListState::Record(const cMeshState* mesh, const sDraw& draw) {
    m_firstError.Attempt([&]() -> cResult {
        sCheckedDraw checked;
        DIHEDRAL_TRY(CheckDraw(m_binding, mesh, draw, checked).Within("cDrawList::Draw"));
        const cTransform transform(draw.transform);
        if (draw.instances != 0)
            m_queue.Append(m_binding.key.With(checked.range, transform.Facing(), draw.instances != 1), transform,
                           draw.color, checked.constants, {.instances = draw.instances});
        return {};
    });
}

void cDrawListState::Clear() {
    m_queue.Clear();
    m_binding = {};
    m_firstError = {};
    Close();
}

void cDrawListState::Close() {
    if (std::exchange(m_session, 0) != 0)
        cCollector::NoteListClosed();
}

cResult cDrawListState::CheckStillThere(std::uint32_t session, const cMeshPool& meshes,
                                        const cMaterialTable& materials) const {
    if (m_session != session)
        return cResult::Failure(Checks::staleResource, "the list was recorded before Graphics::CleanUp; clear it");
    const bool mayBeFreed = m_epoch != cCollector::Epoch();
    for (std::size_t draw = 0; mayBeFreed && draw < m_queue.Size(); ++draw) {
        const cDrawKey key = m_queue.Keys()[draw];
        if (meshes.Ranges().WasFreedAfter(key.Range(), m_epoch) ||
            materials.Versions().WasFreedAfter(key.Material(), m_epoch))
            return cResult::Failure(
                Checks::staleResource, "the mesh or material of draw ", draw,
                " was changed or destroyed in an earlier frame; clear the list and record it again");
    }
    return {};
}

} // namespace dihedral::Internal
