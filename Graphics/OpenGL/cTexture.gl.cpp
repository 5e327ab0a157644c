#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

// From EXT_texture_sRGB, which every driver has but the registry lists only for the compatibility profile.
constexpr GLenum compressedSrgbDxt1 = 0x8C4D;
constexpr GLenum compressedSrgbDxt3 = 0x8C4E;
constexpr GLenum compressedSrgbDxt5 = 0x8C4F;

GLenum TargetOf(eTextureType type) {
    return Translate(std::array<GLenum, 5>{GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D,
                                           GL_TEXTURE_CUBE_MAP_ARRAY},
                     type);
}

void BindCube(std::uint32_t unit, GLuint cube) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
}

class cSampler final : public iSampler {
public:
    explicit cSampler(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(const sSampler& settings, bool compares) {
        constexpr std::array<GLenum, 4> wraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER};
        constexpr std::array<std::array<GLenum, 2>, 2> shrinkFilters{
            {{GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR},
             {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR}}};
        const auto set = [&](GLenum parameter, GLenum value) {
            glSamplerParameteri(m_name, parameter, static_cast<GLint>(value));
        };
        set(GL_TEXTURE_MIN_FILTER, Translate(Translate(shrinkFilters, settings.filter), settings.mipFilter));
        set(GL_TEXTURE_MAG_FILTER, settings.filter == eFilter::Linear ? GL_LINEAR : GL_NEAREST);
        set(GL_TEXTURE_WRAP_S, Translate(wraps, settings.wrap));
        set(GL_TEXTURE_WRAP_T, Translate(wraps, settings.wrapV));
        set(GL_TEXTURE_WRAP_R, Translate(wraps, settings.wrapW));
        set(GL_TEXTURE_COMPARE_MODE, compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
        set(GL_TEXTURE_COMPARE_FUNC, ComparisonOf(settings.compare));
        glSamplerParameterfv(m_name, GL_TEXTURE_BORDER_COLOR, &settings.border.r);
        glSamplerParameterf(m_name, GL_TEXTURE_LOD_BIAS, settings.mipBias);
        glSamplerParameterf(m_name, GL_TEXTURE_MIN_LOD, settings.firstMip);
        glSamplerParameterf(m_name, GL_TEXTURE_MAX_LOD, settings.lastMip);
        if (settings.anisotropy > 1)
            set(GL_TEXTURE_MAX_ANISOTROPY_EXT, settings.anisotropy);
        return m_backend.Status();
    }

    GLuint Name() const { return m_name; }

private:
    cBackend& m_backend;
    cName m_name{cName::eKind::Sampler};
};

} // namespace

sPixelFormat PixelFormatOf(eFormat format) {
    switch (format) {
    case eFormat::R8: return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
    case eFormat::RG8: return {GL_RG8, GL_RG, GL_UNSIGNED_BYTE};
    case eFormat::RGBA8: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case eFormat::RGBA8Srgb: return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case eFormat::R16: return {GL_R16, GL_RED, GL_UNSIGNED_SHORT};
    case eFormat::RG16: return {GL_RG16, GL_RG, GL_UNSIGNED_SHORT};
    case eFormat::RGBA16: return {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};
    case eFormat::RGB10A2: return {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
    case eFormat::R16Float: return {GL_R16F, GL_RED, GL_HALF_FLOAT};
    case eFormat::RG16Float: return {GL_RG16F, GL_RG, GL_HALF_FLOAT};
    case eFormat::RGBA16Float: return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
    case eFormat::R32Float: return {GL_R32F, GL_RED, GL_FLOAT};
    case eFormat::RG32Float: return {GL_RG32F, GL_RG, GL_FLOAT};
    case eFormat::RGBA32Float: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case eFormat::RG11B10Float: return {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV};
    case eFormat::R8Uint: return {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE};
    case eFormat::RGBA8Uint: return {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE};
    case eFormat::R16Uint: return {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT};
    case eFormat::RGBA16Uint: return {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT};
    case eFormat::R32Uint: return {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
    case eFormat::RG32Uint: return {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT};
    case eFormat::RGBA32Uint: return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    case eFormat::R32Int: return {GL_R32I, GL_RED_INTEGER, GL_INT};
    case eFormat::RGBA32Int: return {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT};
    case eFormat::Depth16: return {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT};
    case eFormat::Depth24Stencil8: return {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    case eFormat::Depth32Float: return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    case eFormat::Depth32FloatStencil8:
        return {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
    case eFormat::BC1: return {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT};
    case eFormat::BC1Srgb: return {compressedSrgbDxt1};
    case eFormat::BC2: return {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT};
    case eFormat::BC2Srgb: return {compressedSrgbDxt3};
    case eFormat::BC3: return {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT};
    case eFormat::BC3Srgb: return {compressedSrgbDxt5};
    case eFormat::BC4: return {GL_COMPRESSED_RED_RGTC1};
    case eFormat::BC4Signed: return {GL_COMPRESSED_SIGNED_RED_RGTC1};
    case eFormat::BC5: return {GL_COMPRESSED_RG_RGTC2};
    case eFormat::BC5Signed: return {GL_COMPRESSED_SIGNED_RG_RGTC2};
    case eFormat::BC6H: return {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT};
    case eFormat::BC6HSigned: return {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT};
    case eFormat::BC7: return {GL_COMPRESSED_RGBA_BPTC_UNORM};
    case eFormat::BC7Srgb: return {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM};
    case eFormat::R8Signed: return {GL_R8_SNORM, GL_RED, GL_BYTE};
    case eFormat::RG8Signed: return {GL_RG8_SNORM, GL_RG, GL_BYTE};
    case eFormat::RGBA8Signed: return {GL_RGBA8_SNORM, GL_RGBA, GL_BYTE};
    case eFormat::R16Signed: return {GL_R16_SNORM, GL_RED, GL_SHORT};
    case eFormat::RG16Signed: return {GL_RG16_SNORM, GL_RG, GL_SHORT};
    case eFormat::RGBA16Signed: return {GL_RGBA16_SNORM, GL_RGBA, GL_SHORT};
    case eFormat::R8Int: return {GL_R8I, GL_RED_INTEGER, GL_BYTE};
    case eFormat::RGBA8Int: return {GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE};
    case eFormat::R16Int: return {GL_R16I, GL_RED_INTEGER, GL_SHORT};
    case eFormat::RGBA16Int: return {GL_RGBA16I, GL_RGBA_INTEGER, GL_SHORT};
    case eFormat::RG32Int: return {GL_RG32I, GL_RG_INTEGER, GL_INT};
    case eFormat::None:
    case eFormat::Count: break;
    }
    return {};
}

cResult cTexture::Initialize(const sTextureSpecification& specification, std::string_view label) {
    m_shape = specification.shape;
    m_name = cName(cName::eKind::Texture, label,
                   specification.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : TargetOf(m_shape.type));
    const GLenum format = PixelFormatOf(m_shape.format).internal;
    const glm::ivec3 size(m_shape.width, m_shape.height, m_shape.MipSize(0).z * m_shape.Layers());
    const auto mips = static_cast<GLsizei>(m_shape.mips);
    if (specification.samples > 1)
        glTextureStorage2DMultisample(m_name, static_cast<GLsizei>(specification.samples), format, size.x, size.y,
                                      GL_TRUE);
    else if (m_shape.type == eTextureType::Texture2D || m_shape.type == eTextureType::Cube)
        glTextureStorage2D(m_name, mips, format, size.x, size.y);
    else
        glTextureStorage3D(m_name, mips, format, size.x, size.y, size.z);
    return m_backend.Status();
}

void cTexture::Write(const sTextureRegion& region, std::span<const std::byte> pixels) {
    const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
    const sPixelFormat format = PixelFormatOf(m_shape.format);
    const auto mip = static_cast<GLint>(region.mip);
    const glm::ivec3 at(region.x, region.y, region.z + region.layer);
    const glm::ivec3 size(region.width, region.height, region.depth);
    const auto byteCount = static_cast<GLsizei>(pixels.size());
    const bool isFlat = m_shape.type == eTextureType::Texture2D;
    if (format.channels == 0 && IsCube())
        glCompressedTexSubImage2D(BindFace(region.layer), mip, at.x, at.y, size.x, size.y, format.internal, byteCount,
                                  pixels.data());
    else if (IsCube())
        glTexSubImage2D(BindFace(region.layer), mip, at.x, at.y, size.x, size.y, format.channels, format.type,
                        pixels.data());
    else if (format.channels == 0 && isFlat)
        glCompressedTextureSubImage2D(Name(), mip, at.x, at.y, size.x, size.y, format.internal, byteCount,
                                      pixels.data());
    else if (format.channels == 0)
        glCompressedTextureSubImage3D(Name(), mip, at.x, at.y, at.z, size.x, size.y, size.z, format.internal, byteCount,
                                      pixels.data());
    else if (isFlat)
        glTextureSubImage2D(Name(), mip, at.x, at.y, size.x, size.y, format.channels, format.type, pixels.data());
    else
        glTextureSubImage3D(Name(), mip, at.x, at.y, at.z, size.x, size.y, size.z, format.channels, format.type,
                            pixels.data());
}

GLenum cTexture::BindFace(std::uint32_t face) const {
    BindCube(ShaderLimits::textureSlots, Name());
    return GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
}

void cTexture::GenerateMips() {
    const cLoan loan(*m_backend.Sharing(), eReach::Everything); // drivers draw them, and may obey GL_FRAMEBUFFER_SRGB
    glGenerateTextureMipmap(Name());
}

void cTexture::CopyLayers(std::uint32_t layer, const iTexture& source, std::uint32_t sourceLayer, std::uint32_t count) {
    const cTexture& from = Of(source);
    for (GLint mip = 0; mip < static_cast<GLint>(m_shape.mips); ++mip) {
        const glm::ivec3 size = m_shape.MipSize(static_cast<std::uint32_t>(mip));
        glCopyImageSubData(from.Name(), TargetOf(from.m_shape.type), mip, 0, 0, static_cast<GLint>(sourceLayer), Name(),
                           TargetOf(m_shape.type), mip, 0, 0, static_cast<GLint>(layer), size.x, size.y,
                           static_cast<GLsizei>(count));
    }
}

void cTexture::Copy(const sTextureRegion& to, const iTexture& source, const sTextureRegion& from) {
    const cLoan loan(*m_backend.Sharing(), eReach::Objects);
    CopyImage(to, Of(source), from);
}

void cTexture::CopyImage(const sTextureRegion& to, const cTexture& source, const sTextureRegion& from) const {
    const glm::ivec4 start(from.x, from.y, from.z + from.layer, from.mip);
    const glm::ivec4 place(to.x, to.y, to.z + to.layer, to.mip);
    const glm::ivec3 size(from.width, from.height, from.depth);
    glCopyImageSubData(source.Name(), TargetOf(source.m_shape.type), start.w, start.x, start.y, start.z, Name(),
                       TargetOf(m_shape.type), place.w, place.x, place.y, place.z, size.x, size.y, size.z);
}

cResult cTexture::CreateView(const sViewShape& shape, std::unique_ptr<iTexture>& view) const {
    const cLoan loan(*m_backend.Sharing(), eReach::Objects);
    auto made = std::make_unique<cTexture>(m_backend);
    if (m_isMutable) {
        DIHEDRAL_TRY(made->CopyAsView(*this, shape));
        view = std::move(made);
        return {};
    }
    made->m_shape.type = shape.type;
    made->m_name = cName(cName::eKind::Texture);
    glTextureView(made->m_name, TargetOf(shape.type), Name(), PixelFormatOf(m_shape.format).internal, shape.mip,
                  shape.mips, shape.layer, shape.layers);
    DIHEDRAL_TRY(m_backend.Status());
    view = std::move(made);
    return {};
}

sFormatSupport cBackend::Support(eFormat format) const {
    const GLenum internal = PixelFormatOf(format).internal;
    const auto query = [&](GLenum property) {
        GLint value = 0;
        glGetInternalformativ(GL_TEXTURE_2D, internal, property, 1, &value);
        return value;
    };
    if (query(GL_INTERNALFORMAT_SUPPORTED) != GL_TRUE)
        return {};
    sFormatSupport support{.texture = true,
                           .renderTarget = query(GL_FRAMEBUFFER_RENDERABLE) != GL_NONE,
                           .storage = query(GL_SHADER_IMAGE_STORE) != GL_NONE,
                           .generateMips = true};
    std::array<GLint, 16> counts{};
    glGetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, internal, GL_SAMPLES, static_cast<GLsizei>(counts.size()),
                          counts.data());
    for (const GLint count : counts)
        support.sampleCounts |= (count & (count - 1)) == 0 ? static_cast<std::uint32_t>(count) : 0;
    return support;
}

cResult cBackend::CreateTexture(const sTextureSpecification& specification, std::string_view name,
                                std::unique_ptr<iTexture>& texture) {
    return Create<cTexture>(texture, specification, name);
}

cResult cBackend::CreateSampler(const sSampler& settings, bool compares, std::unique_ptr<iSampler>& sampler) {
    return Create<cSampler>(sampler, settings, compares);
}

void cBackend::BindTexture(std::uint32_t slot, const iTexture& texture) {
    const cTexture& native = cTexture::Of(texture);
    if (native.IsCopyOfView())
        native.RefreshCopy();
    if (native.IsCube())
        BindCube(slot, native.Name());
    else
        glBindTextureUnit(slot, native.Name());
}

void cBackend::BindSampler(std::uint32_t slot, const iSampler& sampler) {
    glBindSampler(slot, static_cast<const cSampler&>(sampler).Name());
}

void cBackend::BindImage(std::uint32_t slot, const iTexture& texture, std::uint32_t mip) {
    const cTexture& image = cTexture::Of(texture);
    glBindImageTexture(slot, image.Name(), static_cast<GLint>(mip), GL_TRUE, 0, GL_READ_WRITE,
                       PixelFormatOf(image.Shape().format).internal);
}

} // namespace dihedral::Internal::OpenGL
