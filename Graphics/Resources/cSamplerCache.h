#pragma once

#include "../Backend/iBackend.h"
#include "cSharedCache.h"

namespace dihedral::Internal {

cResult CheckSampler(const sSampler& sampler);

// One sSampler, with the native objects that shaders have needed of it so far.
class cSamplerState {
public:
    explicit cSamplerState(const sSampler& settings) : m_settings(settings) {}

    // Makes the native object that suits the shader's declaration, unless it exists.
    cResult Prepare(iBackend& backend, const sShaderResource& declared);
    const iSampler& Native(const sShaderResource& declared) const { return *m_natives[Variant(declared)]; }

private:
    static std::size_t Variant(const sShaderResource& declared) {
        return declared.kind == eShaderResource::ShadowTexture ? 1 : declared.scalar != eScalar::Float ? 2 : 0;
    }

    sSampler m_settings;
    std::array<std::unique_ptr<iSampler>, 3> m_natives; // plain, comparing, and for integer textures
};

// Gives equal settings the same pointer, so that comparing two samplers is cheap.
class cSamplerCache {
public:
    cResult Find(const sSampler& settings, std::shared_ptr<cSamplerState>& sampler);

private:
    cSharedCache<sSampler, cSamplerState, 128> m_samplers;
};

} // namespace dihedral::Internal
