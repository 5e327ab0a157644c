#include "cDrawListState.h"

namespace dihedral::Internal {

void cDrawListState::Bind(std::shared_ptr<const cMaterialState> material, std::string_view kind) {
    m_binding = {};
    m_lateMaterial.reset();
    m_firstError.Attempt([&]() -> cResult {
        if (material && material->HasUploads()) {
            m_lateMaterial = std::move(material);
            return {};
        }
        DIHEDRAL_TRY(CheckUsable(material.get(), kind).Within("cDrawList::Bind"));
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
        if (draw.instances == 0)
            return {};
        m_claims.Claim(cClaims::eKind::Range, checked.range);
        if (m_binding.orderClass != m_stretchClass) {
            m_stretches.push_back({End(), m_binding.orderClass});
            m_stretchClass = m_binding.orderClass;
        }
        const cTransform transform(draw.transform);
        const bool isHidden = draw.instances == 1 && IsHidden(transform, checked.sphere);
        if (isHidden) {
            m_shownBefore.Reserve(m_hidden.Size() + 1, m_hidden.Size());
            m_shownBefore[m_hidden.Size()] = m_shown.Size();
        }
        (isHidden ? m_hidden : m_shown)
            .Append(m_binding.key.With(checked.range, transform.Facing(), draw.instances != 1), transform, draw.color,
                    checked.constants, {.instances = draw.instances});
        return {};
    });
}

void cDrawListState::RecordLate(std::shared_ptr<const cMeshState> mesh, const sDraw& draw) {
    m_firstError.Attempt([&] {
        const std::span<const std::byte> constants = draw.constants.Bytes();
        auto late = std::make_unique<sLateDraw>(sLateDraw{std::move(mesh),
                                                          m_binding.session == 0 ? m_lateMaterial : nullptr,
                                                          m_binding,
                                                          m_package,
                                                          draw,
                                                          {constants.begin(), constants.end()}});
        late->draw.constants = draw.constants.WithBytes(late->constants);
        m_stretches.push_back({End(), {}, std::move(late)});
        m_stretchClass = {};
        ++m_lateCount;
    });
}

void cDrawListState::Clear() {
    m_shown.Clear();
    m_hidden.Clear();
    m_stretches.clear();
    m_stretchClass = {};
    m_lateCount = 0;
    m_binding = {};
    m_lateMaterial.reset();
    m_culler = {};
    m_hasCuller = false;
    m_firstError = {};
    m_claims.Close();
}

} // namespace dihedral::Internal
