#include "cBinder.h"

#include "../Resources/sBufferState.h"

namespace dihedral::Internal {
namespace {

bool IsInRecord(const sMaterialVersion& material, const sEffect::sBlock& block) {
    return material.isMerging && block.declared->scope == eBlockScope::Material;
}

} // namespace

cBinder::cBinder(iBackend& backend, const cDefaultTextures& defaults)
    : m_backend(backend), m_defaults(defaults), m_alignment(backend.ConstantAlignment()),
      m_stream(backend, eBufferUse::Constants, "Constants", m_alignment), m_view{std::vector<std::byte>(
                                                                              sizeof(sViewConstants))} {}

void cBinder::Begin(const sViewConstants& view) {
    ++m_flush;
    m_staged.Clear();
    m_bound = {};
    std::memcpy(m_view.bytes.data(), &view, sizeof view);
}

const sConstants& cBinder::ConstantsFor(const sMaterialVersion& material, const sEffect::sBlock& block) const {
    const sConstants& supplied = block.isView                 ? m_view
                                 : block.submitted != nullptr ? *block.submitted
                                                              : material.constants;
    return supplied.bytes.empty() ? block.defaults : supplied;
}

cResult cBinder::Stage(const sMaterialVersion& material) {
    for (const sEffect::sBlock& block : material.effect->blocks) {
        if (IsInRecord(material, block))
            continue;
        const sConstants& constants = ConstantsFor(material, block);
        if (constants.stagedInFlush == m_flush)
            continue;
        if (constants.bytes.empty())
            return cResult::Failure(
                Checks::missingConstants, "the block '", block.declared->name, "' has no default, so call ",
                block.submitted != nullptr ? "Graphics::SubmitConstants" : "cMaterial::SetConstants",
                " with its struct");
        constants.offset = static_cast<std::uint32_t>(m_staged.size());
        std::memcpy(m_staged.Extend(RoundUp<std::size_t>(constants.bytes.size(), m_alignment)), constants.bytes.data(),
                    constants.bytes.size());
        constants.stagedInFlush = m_flush;
    }
    return {};
}

cResult cBinder::Upload(std::uint64_t& uploaded) {
    uploaded += m_staged.size();
    return m_staged.size() != 0 ? m_stream.Write({m_staged.data(), m_staged.size()}) : cResult{};
}

void cBinder::BindPipeline(const iPipeline& pipeline, const sStencil& stencil) {
    if (std::exchange(m_bound.pipeline, &pipeline) != &pipeline)
        m_backend.BindPipeline(pipeline);
    if (stencil.IsEnabled() && std::exchange(m_bound.stencilReference, stencil.reference) != stencil.reference)
        m_backend.SetStencilReference(stencil.reference);
}

void cBinder::BindGeometry(const sGeometryBinding& geometry) {
    if (m_bound.geometry == geometry)
        return;
    m_bound.geometry = geometry;
    m_backend.BindGeometry(geometry);
}

void cBinder::BindMaterial(const sMaterialVersion& material) {
    if (std::exchange(m_bound.material, &material) == &material)
        return;
    const sEffect& effect = *material.effect;
    for (const sEffect::sBlock& block : effect.blocks) {
        if (IsInRecord(material, block))
            continue;
        const sConstants& constants = ConstantsFor(material, block);
        if (std::exchange(m_bound.constants[block.declared->slot], &constants) != &constants)
            m_backend.BindConstants(block.declared->slot, m_stream.Buffer(), m_stream.Offset() + constants.offset,
                                    block.declared->size);
    }
    for (std::size_t i = 0; i < material.resources.size(); ++i)
        BindResource(material, i);
}

void cBinder::BindResource(const sMaterialVersion& material, std::size_t index) {
    const sShaderResource& declared = material.effect->Package().resources[index];
    const sResourceBinding& bound = ResourceOf(material, index, m_defaults);
    const cResourceState* resource = bound.resource.get();
    if (IsBuffer(declared)) {
        if (std::exchange(m_bound.buffers[declared.slot], resource) != resource)
            m_backend.BindStorage(declared.slot, static_cast<const sBufferState*>(resource)->native.Get(),
                                  declared.kind == eShaderResource::WriteBuffer);
        return;
    }
    auto& state = static_cast<sTextureState&>(*bound.resource);
    const iTexture& texture = !material.isMerging || !declared.IsPlainTexture() ? state.native.Get()
                              : material.PagedTexture(index) != nullptr         ? state.page->Native()
                                                                                : *state.arrayView;
    if (declared.kind == eShaderResource::Image) {
        state.lastWriters.NoteMips(bound.mip, bound.mip + 1);
        return m_backend.BindImage(declared.slot, texture, bound.mip);
    }
    if (std::exchange(m_bound.textures[declared.slot], &texture) != &texture)
        m_backend.BindTexture(declared.slot, texture);
    const iSampler* sampler = &bound.sampler->Native(declared);
    if (std::exchange(m_bound.samplers[declared.slot], sampler) != sampler)
        m_backend.BindSampler(declared.slot, *sampler);
}

} // namespace dihedral::Internal
