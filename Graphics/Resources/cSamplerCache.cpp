#include "cSamplerCache.h"

#include <cmath>

namespace dihedral::Internal {

cResult CheckSampler(const sSampler& sampler) {
    if (sampler.filter > eFilter::Linear || sampler.mipFilter > eFilter::Linear || sampler.compare > eCompare::Always ||
        std::max({sampler.wrap, sampler.wrapV, sampler.wrapW}) > eWrap::Border)
        return cResult::Failure(Checks::sampler, "the sampler holds a value outside its enumeration");
    if (!std::isfinite(sampler.border.r + sampler.border.g + sampler.border.b + sampler.border.a))
        return cResult::Failure(Checks::sampler, "the sampler's border colour is not finite");
    if (!(std::abs(sampler.mipBias) <= 15 && sampler.firstMip >= 0 && sampler.firstMip <= sampler.lastMip))
        return cResult::Failure(Checks::sampler, "the sampler has a mip bias of ", sampler.mipBias, " and mips from ",
                                sampler.firstMip, " to ", sampler.lastMip,
                                "; the bias lies from -15 to 15, and the mips rise from 0 or more");
    if (sampler.anisotropy < 1 || sampler.anisotropy > 16)
        return cResult::Failure(Checks::sampler, "the sampler's anisotropy is ", sampler.anisotropy,
                                ", not from 1 to 16");
    if (sampler.anisotropy > 1 && (sampler.filter != eFilter::Linear || sampler.mipFilter != eFilter::Linear))
        return cResult::Failure(Checks::sampler, "an anisotropy of ", sampler.anisotropy, " needs Linear filters");
    return {};
}

cResult cSamplerState::Prepare(iBackend& backend, const sShaderResource& declared) {
    std::unique_ptr<iSampler>& native = m_natives[Variant(declared)];
    if (native)
        return {};
    sSampler settings = m_settings;
    settings.anisotropy = std::min(settings.anisotropy, backend.Info().limits.anisotropy);
    if (declared.scalar != eScalar::Float) {
        settings.filter = settings.mipFilter = eFilter::Nearest;
        settings.anisotropy = 1;
    }
    return backend.CreateSampler(settings, declared.kind == eShaderResource::ShadowTexture, native);
}

cResult cSamplerCache::Find(const sSampler& settings, std::shared_ptr<cSamplerState>& sampler) {
    return m_samplers.FindOrCreate(settings, sampler, [&](std::unique_ptr<cSamplerState>& made) {
        made = std::make_unique<cSamplerState>(settings);
        return CheckSampler(settings);
    });
}

} // namespace dihedral::Internal
