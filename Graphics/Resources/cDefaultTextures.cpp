#include "cDefaultTextures.h"

namespace dihedral::Internal {

std::size_t cDefaultTextures::IndexOf(const sShaderResource& declared) {
    const bool isShadow =
        declared.kind == eShaderResource::ShadowTexture && declared.defaultTexture != eDefaultTexture::None;
    if (isShadow)
        return declared.defaultTexture == eDefaultTexture::Black ? 5 : 4;
    return static_cast<std::size_t>(declared.defaultTexture);
}

cResult cDefaultTextures::Create(const sShaderResource& declared) {
    if (declared.defaultTexture == eDefaultTexture::None)
        return cResult::Failure(Checks::unboundResource, "no ", IsBuffer(declared) ? "buffer" : "texture",
                                " is bound to '", declared.name, "'");
    // A float format, because 8 bits cannot hold the 0.5 of a flat normal.
    const std::array pixel{declared.defaultTexture == eDefaultTexture::White   ? glm::vec4(1)
                           : declared.defaultTexture == eDefaultTexture::Black ? glm::vec4(0, 0, 0, 1)
                                                                               : glm::vec4(0.5f, 0.5f, 1, 1)};
    const bool isShadow = declared.kind == eShaderResource::ShadowTexture;
    std::shared_ptr<sTextureState> texture;
    DIHEDRAL_TRY(m_textures.Create({.name = "Default",
                                    .width = 1,
                                    .height = 1,
                                    .format = isShadow ? eFormat::Depth16 : eFormat::RGBA32Float,
                                    .pixels = isShadow ? cBytes() : cBytes(pixel)},
                                   texture));
    sResourceBinding& binding = m_bindings[IndexOf(declared)];
    // A shadow sampler reads the outcome of its comparison, whatever the depth.
    const eCompare compare = declared.defaultTexture == eDefaultTexture::Black ? eCompare::Never : eCompare::Always;
    DIHEDRAL_TRY(
        m_samplers.Find({.filter = eFilter::Nearest, .wrap = eWrap::Clamp, .compare = compare}, binding.sampler));
    binding.resource = std::move(texture);
    return {};
}

} // namespace dihedral::Internal
