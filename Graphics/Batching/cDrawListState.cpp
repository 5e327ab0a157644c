#include "cDrawListState.h"

namespace dihedral::Internal {

void cDrawListState::BindInFull(const cMaterialState* material, std::string_view kind) {
    m_binding = {};
    m_firstError.Attempt([&]() -> cResult {
        if (material == nullptr || material->Binding().session == 0)
            return Unusable(material, kind).Within("cDrawList::Bind");
        const sBinding& binding = material->Binding();
        if (Session() == 0)
            m_claims.Open(binding.session);
        m_claims.Claim(cClaims::eKind::Material, binding.key.Material());
        if (binding.objectBlock != nullptr && m_package != material->Package())
            m_package = material->Package();
        m_binding = binding;
        return {};
    });
}

void cDrawListState::Record(const cMeshState* mesh, const sDraw& draw) {
    m_firstError.Attempt([&]() -> cResult {
        sCheckedDraw checked;
        DIHEDRAL_TRY(CheckDraw(m_binding, mesh, draw, checked).Within("cDrawList::Draw"));
        m_claims.Claim(cClaims::eKind::Range, checked.range);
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
    m_claims.Close();
}

} // namespace dihedral::Internal
