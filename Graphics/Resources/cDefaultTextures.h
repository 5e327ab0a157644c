#pragma once

#include "ShaderInputs.h"
#include "cTextureFactory.h"

namespace dihedral::Internal {

// The textures of one pixel that a shader reads where the game binds none.
class cDefaultTextures {
public:
    cDefaultTextures(cTextureFactory& textures, cSamplerCache& samplers) : m_textures(textures), m_samplers(samplers) {}

    // Empty until it has been created.
    const sResourceBinding& For(const sShaderResource& declared) const { return m_bindings[IndexOf(declared)]; }
    // Fails if the shader declares no default.
    cResult Create(const sShaderResource& declared);
    void Clear() { m_bindings = {}; }

private:
    static std::size_t IndexOf(const sShaderResource& declared);

    cTextureFactory& m_textures;
    cSamplerCache& m_samplers;
    std::array<sResourceBinding, 6> m_bindings; // by eDefaultTexture, then white and black for shadows
};

} // namespace dihedral::Internal
