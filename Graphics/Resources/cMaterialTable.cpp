#include "cMaterialTable.h"

#include "cClaims.h"

namespace dihedral::Internal {

std::string sMaterialVersion::Label() const {
    const std::string effectLabel = LabelOf("effect", effect->name);
    return name == nullptr || *name == effect->name ? effectLabel
                                                    : Concat(LabelOf("material", *name), " of ", effectLabel);
}

void cMaterialTable::ReplaceResource(const cResourceState& old, const std::shared_ptr<cResourceState>& successor) {
    for (std::uint32_t slot = 0; slot < m_versions.Size(); ++slot) {
        for (sResourceBinding& binding : m_versions[slot].resources) {
            if (binding.resource.get() == &old) {
                binding.resource = successor;
                m_versions[slot].hasUncheckedResources = true;
            }
        }
    }
}

void cMaterialTable::Collect(std::uint32_t session) {
    const auto isClaimed = [&](std::uint32_t version) {
        return cClaims::IsClaimed(session, cClaims::eKind::Material, version);
    };
    const bool isBound = m_bound.session != 0;
    if (isBound)
        m_versions.Pin(m_bound.key.Material());
    m_versions.Collect(isClaimed, [](sMaterialVersion& version) {
        version.effect.reset();
        version.resources.clear();
        version.hasUncheckedResources = false;
        version.constants.bytes.clear();
    });
    if (isBound)
        m_versions.Release(m_bound.key.Material());
}

} // namespace dihedral::Internal
