#pragma once

#include <Dihedral/Graphics/cBuffer.h>
#include <Dihedral/Graphics/cConstantValue.h>
#include <Dihedral/Graphics/cConstants.h>
#include <Dihedral/Graphics/cEffect.h>
#include <Dihedral/Graphics/cTexture.h>
#include <Dihedral/Graphics/sSampler.h>

#include <cstdint>
#include <string_view>

namespace dihedral {

/// An effect with its constants, textures and buffers, which are set by their names in the shader. A change affects
/// only the draws recorded after it. Whatever is not set comes from Graphics::Submit..., or else the shader's default.
class cMaterial : public cUploadableResource {
public:
    cMaterial() = default;

    /// Starts with nothing set, and keeps the effect's contents alive. The name is by default the effect's.
    cResult Initialize(const cEffect& effect, std::string_view name = {});

    /// Takes the struct generated for the shader's Material block.
    cResult SetConstants(cConstants<eBlockScope::Material> constants);
    /// Sets one member of that block, as cShader::Describe names it, to as many scalars as it has. An integer takes
    /// only whole numbers. The other members stay as they are, at first their defaults or else 0.
    cResult SetConstant(std::string_view name, cConstantValue value);
    /// A name that the shader does not use is an error, whose message lists those that it does.
    cResult SetTexture(std::string_view name, const cTexture& texture, const sSampler& sampler = {},
                       const sTextureView& view = {});
    /// `name` is that of the buffer's block.
    cResult SetBuffer(std::string_view name, const cBuffer& buffer);
    /// The texture needs `storage`, and the format that the shader declares.
    cResult SetImage(std::string_view name, const cTexture& texture, std::uint32_t mip = 0);
    /// Takes the place of the effect's sStencil::reference.
    cResult SetStencilReference(std::uint8_t reference);

    /// Later draws use this material, until the next Bind. As cheap as cEffect::Bind.
    void Bind() const;
};

} // namespace dihedral
