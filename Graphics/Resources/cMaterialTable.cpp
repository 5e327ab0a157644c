#include "cMaterialTable.h"

#include "cClaims.h"
#include "sTextureState.h"

namespace dihedral::Internal {

std::string sMaterialVersion::Label() const {
    const std::string effectLabel = LabelOf("effect", effect->name);
    return name == nullptr || *name == effect->name ? effectLabel
                                                    : Concat(LabelOf("material", *name), " of ", effectLabel);
}

sTextureState* sMaterialVersion::PagedTexture(std::size_t index) const {
    if (effect->Package().resources[index].layerHalf == 0 || !effect->program->CanMerge())
        return nullptr;
    auto* texture = static_cast<sTextureState*>(resources[index].resource.get());
    return texture != nullptr && texture->page != nullptr ? texture : nullptr;
}

void cMaterialTable::Summarize(std::uint32_t slot) {
    m_summaries.resize(m_versions.Size());
    sMaterialVersion& version = m_versions[slot];
    sMaterialSummary& summary = m_summaries[slot] = {};
    const sEffect& effect = *version.effect;
    const sShaderBlock* block = effect.materialBlock;
    if (effect.program->CanMerge()) {
        const std::vector<sShaderResource>& declared = effect.Package().resources;
        for (std::size_t i = 0; i < declared.size(); ++i) {
            if (declared[i].layerHalf != 0 && version.resources[i].resource)
                m_pages.Offer(static_cast<sTextureState&>(*version.resources[i].resource));
            if (const sTextureState* texture = version.PagedTexture(i))
                summary.header[declared[i].layerHalf] = texture->pageLayer;
        }
        const std::vector<std::byte>& constants =
            block != nullptr && version.constants.bytes.empty() ? block->defaults : version.constants.bytes;
        summary.block = constants.data();
        // One that lacks its constants stays alone, so that only its own draws fail.
        if (block == nullptr || !constants.empty())
            summary.recordRows = ShaderLimits::headerRows + static_cast<std::uint32_t>(constants.size() / 16);
    }
    if (block != nullptr && summary.recordRows == 0)
        version.family.reset();
    else if (!version.family || m_isStale)
        version.family = FindFamily(version);
    if (version.family)
        summary.family = version.family->number;
}

std::shared_ptr<const sFamily> cMaterialTable::FindFamily(const sMaterialVersion& version) {
    m_key.assign(1, version.effect.get());
    for (std::size_t i = 0; i < version.resources.size(); ++i) {
        const sTextureState* paged = version.PagedTexture(i);
        m_key.push_back(paged != nullptr ? static_cast<const void*>(paged->page) : version.resources[i].resource.get());
        m_key.push_back(version.resources[i].sampler.get());
    }
    return m_families.Find(m_key);
}

void cMaterialTable::Refresh() {
    for (std::uint32_t slot = 0; m_isStale && slot < m_versions.Size(); ++slot) {
        if (m_versions[slot].effect)
            Summarize(slot);
    }
    m_isStale = false;
}

void cMaterialTable::ReleaseMemory() {
    m_versions.Shrink();
    m_summaries.resize(m_versions.Size());
    m_summaries.shrink_to_fit();
}

void cMaterialTable::ReplaceResource(const cResourceState& old, const std::shared_ptr<cResourceState>& successor) {
    for (std::uint32_t slot = 0; slot < m_versions.Size(); ++slot) {
        for (sResourceBinding& binding : m_versions[slot].resources) {
            if (binding.resource.get() == &old) {
                binding.resource = successor;
                m_versions[slot].hasUncheckedResources = true;
                Invalidate();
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
        version.family.reset();
        version.resources.clear();
        version.hasUncheckedResources = false;
        version.constants.bytes.clear();
    });
    if (isBound)
        m_versions.Release(m_bound.key.Material());
}

} // namespace dihedral::Internal
