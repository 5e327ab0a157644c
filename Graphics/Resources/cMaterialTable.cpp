#include "cMaterialTable.h"

#include "cClaims.h"
#include "cUndo.h"
#include "sTextureState.h"

namespace dihedral::Internal {
namespace {

// The resource `index`, if the merging stages can read it from any layer.
sTextureState* LayeredTexture(const sEffect& effect, std::span<const sResourceBinding> resources, std::size_t index) {
    const bool hasLayer = effect.Package().resources[index].layerHalf != 0 && effect.program->CanMerge() &&
                          resources[index].view == sTextureView{};
    return hasLayer ? static_cast<sTextureState*>(resources[index].resource.get()) : nullptr;
}

} // namespace

std::string sMaterialVersion::Label() const {
    const std::string effectLabel = LabelOf("effect", effect->name);
    return name == nullptr || *name == effect->name ? effectLabel
                                                    : Concat(LabelOf("material", *name), " of ", effectLabel);
}

sTextureState* sMaterialVersion::PagedTexture(std::size_t index) const {
    sTextureState* texture = LayeredTexture(*effect, resources, index);
    return texture != nullptr && texture->page != nullptr ? texture : nullptr;
}

void cMaterialTable::Classify(std::uint32_t slot) {
    sMaterialInputs& inputs = m_inputs[slot];
    const std::vector<sShaderResource>& declared = inputs.effect->Package().resources;
    inputs.resources.resize(declared.size());
    inputs.header = {};
    const auto address = [](const void* object) { return reinterpret_cast<std::uintptr_t>(object); };
    m_key.assign({address(inputs.effect.get()), inputs.stencilReference});
    for (std::size_t i = 0; i < declared.size(); ++i) {
        const void* bound = inputs.resources[i].resource.get();
        if (sTextureState* texture = LayeredTexture(*inputs.effect, inputs.resources, i);
            texture != nullptr && m_pages.Offer(*texture)) {
            bound = texture->page;
            inputs.header[declared[i].layerHalf] = texture->pageLayer;
        }
        const auto& [mip, mips, layer, layers] = inputs.resources[i].view;
        m_key.insert(m_key.end(), {address(bound), address(inputs.resources[i].sampler.get()), mip << 16 | mips,
                                   layer << 16 | layers});
    }
    inputs.family = m_families.Find(m_key);
}

std::uint32_t cMaterialTable::AddVersion(std::uint32_t inputs, std::span<const std::byte> constants) {
    const std::uint32_t slot = m_versions.Acquire();
    sMaterialVersion& version = m_versions[slot];
    version.inputs = inputs;
    m_inputs.AddReference(inputs);
    cUndo releaseSlot([&] { m_versions.Release(slot); });
    m_summaries.resize(m_versions.Size());
    version.constants.bytes.assign(constants.begin(), constants.end());
    releaseSlot.Cancel();
    version.preparedInFlush = version.constants.stagedInFlush = 0;
    version.isMerging = false;
    Summarize(slot);
    return slot;
}

void cMaterialTable::Summarize(std::uint32_t slot) {
    sMaterialVersion& version = m_versions[slot];
    const sMaterialInputs& inputs = m_inputs[version.inputs];
    const sShaderBlock* block = inputs.effect->materialBlock;
    const std::vector<std::byte>& constants =
        block != nullptr && version.constants.bytes.empty() ? block->defaults : version.constants.bytes;
    // One that lacks its constants stays alone, so that only its own draws fail.
    const bool hasRecord = inputs.effect->program->CanMerge() && (block == nullptr || !constants.empty());
    version.effect = inputs.effect.get();
    version.resources = inputs.resources;
    version.family = hasRecord || block == nullptr ? inputs.family.get() : nullptr;
    version.hasUncheckedResources = inputs.hasUncheckedResources;
    version.stencilReference = inputs.stencilReference;
    m_summaries[slot] = {inputs.header, constants.data(),
                         hasRecord ? ShaderLimits::headerRows + static_cast<std::uint32_t>(constants.size() / 16) : 0,
                         version.family != nullptr ? version.family->number : sMaterialSummary::noFamily};
}

void cMaterialTable::Refresh() {
    if (!m_isStale)
        return;
    for (std::uint32_t slot = 0; slot < m_inputs.Size(); ++slot) {
        if (m_inputs[slot].effect)
            Classify(slot);
    }
    for (std::uint32_t slot = 0; slot < m_versions.Size(); ++slot) {
        if (m_versions[slot].effect != nullptr)
            Summarize(slot);
    }
    m_isStale = false;
}

void cMaterialTable::ReleaseMemory() {
    m_versions.Shrink();
    m_inputs.Shrink();
    m_summaries.resize(m_versions.Size());
    m_summaries.shrink_to_fit();
}

void cMaterialTable::ReplaceResource(const cResourceState& old, const std::shared_ptr<cResourceState>& successor) {
    for (std::uint32_t slot = 0; slot < m_inputs.Size(); ++slot) {
        for (sResourceBinding& binding : m_inputs[slot].resources) {
            if (binding.resource.get() == &old) {
                binding.resource = successor;
                m_inputs[slot].hasUncheckedResources = true;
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
    m_versions.Collect(isClaimed, [&](sMaterialVersion& version) {
        version.effect = nullptr;
        m_inputs.Release(version.inputs);
    });
    bool hasLostInput = false;
    m_inputs.Collect([](std::uint32_t) { return false; },
                     [&](sMaterialInputs& inputs) {
                         hasLostInput |= inputs.effect.use_count() == 1;
                         for (const sResourceBinding& binding : inputs.resources)
                             hasLostInput |= binding.resource.use_count() == 1;
                         inputs.effect.reset();
                         inputs.family.reset();
                         inputs.resources.clear();
                         inputs.hasUncheckedResources = false;
                     });
    // The families of an effect or a resource that is gone can never be used again.
    if (hasLostInput)
        m_families.ForgetUnused();
    if (isBound)
        m_versions.Release(m_bound.key.Material());
}

} // namespace dihedral::Internal
