#include "cMaterialTable.h"

namespace dihedral::Internal {

std::string sMaterialVersion::Label() const {
    const std::string effectLabel = LabelOf("effect", effect->name);
    return name == nullptr || *name == effect->name ? effectLabel
                                                    : Concat(LabelOf("material", *name), " of ", effectLabel);
}

void cMaterialTable::Collect(std::uint64_t epoch) {
    const bool isBound = m_bound.session != 0;
    if (isBound)
        m_versions.Pin(m_bound.key.Material());
    m_versions.Collect(epoch, [](sMaterialVersion& version) {
        version.effect.reset();
        version.resources.clear();
        version.constants.bytes.clear();
    });
    if (isBound)
        m_versions.Release(m_bound.key.Material());
}

} // namespace dihedral::Internal
