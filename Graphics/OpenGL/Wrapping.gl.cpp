// Textures that the game made.

#include "../../Engine/Images/Pixels.h"
#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

GLint TextureParameter(GLuint texture, GLenum name) {
    GLint value = 0;
    glGetTextureParameteriv(texture, name, &value);
    return value;
}

std::uint32_t MipParameter(GLuint texture, std::uint32_t mip, GLenum name) {
    GLint value = 0;
    glGetTextureLevelParameteriv(texture, static_cast<GLint>(mip), name, &value);
    return static_cast<std::uint32_t>(value);
}

cResult DescribeType(GLuint texture, sTextureSpecification& specification) {
    sImageShape& shape = specification.shape;
    const GLint target = TextureParameter(texture, GL_TEXTURE_TARGET);
    switch (target) {
    case GL_TEXTURE_2D: break;
    case GL_TEXTURE_2D_MULTISAMPLE: specification.samples = MipParameter(texture, 0, GL_TEXTURE_SAMPLES); break;
    case GL_TEXTURE_2D_ARRAY: shape.type = eTextureType::Array; break;
    case GL_TEXTURE_3D: shape.type = eTextureType::Texture3D; break;
    case GL_TEXTURE_CUBE_MAP: shape.type = eTextureType::Cube; break;
    case GL_TEXTURE_CUBE_MAP_ARRAY: shape.type = eTextureType::CubeArray; break;
    default:
        return cResult::Failure(Checks::nativeObject, "its target is ", target,
                                ", and must be 2D, multisampled 2D, a 2D array, 3D, a cube map or an array of those");
    }
    shape.width = MipParameter(texture, 0, GL_TEXTURE_WIDTH);
    shape.height = MipParameter(texture, 0, GL_TEXTURE_HEIGHT);
    if (shape.type != eTextureType::Cube)
        shape.depth = MipParameter(texture, 0, GL_TEXTURE_DEPTH) / (shape.type == eTextureType::CubeArray ? 6 : 1);
    if (shape.width == 0)
        return cResult::Failure(Checks::nativeObject, "it has no storage yet");
    return {};
}

// Every sampler of Dihedral's filters between mips, and OpenGL then gives black unless all the mips are there.
cResult CountMips(GLuint texture, bool isImmutable, sImageShape& shape) {
    if (TextureParameter(texture, GL_TEXTURE_BASE_LEVEL) != 0)
        return cResult::Failure(Checks::nativeObject, "its GL_TEXTURE_BASE_LEVEL is not 0");
    const auto last = static_cast<std::uint32_t>(TextureParameter(texture, GL_TEXTURE_MAX_LEVEL));
    const auto stored = static_cast<std::uint32_t>(TextureParameter(texture, GL_TEXTURE_IMMUTABLE_LEVELS));
    shape.mips = std::min(last + 1, isImmutable ? stored : shape.FullMipCount());
    for (std::uint32_t mip = 1; mip < shape.mips; ++mip) {
        if (MipParameter(texture, mip, GL_TEXTURE_WIDTH) != shape.MipSize(mip).x)
            return cResult::Failure(Checks::nativeObject, "it lacks mip ", mip, "; set its GL_TEXTURE_MAX_LEVEL to ",
                                    mip - 1);
    }
    return {};
}

cResult FindFormat(GLenum internal, eFormat& format) {
    for (int i = 1; i < static_cast<int>(eFormat::Count); ++i) {
        if (format = static_cast<eFormat>(i); PixelFormatOf(format).internal == internal)
            return {};
    }
    return cResult::Failure(Checks::formatSupport, "no eFormat matches its internal format, ", internal,
                            "; use a sized one such as GL_RGBA8 or GL_DEPTH24_STENCIL8");
}

} // namespace

cResult cTexture::Wrap(GLuint name, eFormat format, sTextureSpecification& specification) {
    if (glIsTexture(name) == GL_FALSE)
        return cResult::Failure(Checks::nativeObject, name, " names no texture of this OpenGL context");
    sImageShape& shape = specification.shape;
    DIHEDRAL_TRY(DescribeType(name, specification));
    DIHEDRAL_TRY(FindFormat(MipParameter(name, 0, GL_TEXTURE_INTERNAL_FORMAT), shape.format));
    m_isMutable = TextureParameter(name, GL_TEXTURE_IMMUTABLE_FORMAT) == GL_FALSE;
    if (specification.samples == 1)
        DIHEDRAL_TRY(CountMips(name, !m_isMutable, shape));
    m_gameName = name;
    m_shape = shape;
    specification.isRenderTarget = specification.isStorage = specification.generatesMips = true;
    if (format == eFormat::None || format == shape.format)
        return m_backend.Status();

    if (!IsRgba8(format) || !IsRgba8(shape.format) || m_isMutable)
        return cResult::Failure(Checks::formatSupport, "it is ", Describe(shape.format).name, ", not ",
                                Describe(format).name,
                                "; only RGBA8 and RGBA8Srgb stand in for each other, with storage from glTexStorage");
    m_shape.format = shape.format = format;
    m_name = cName(cName::eKind::Texture);
    glTextureView(m_name, static_cast<GLenum>(TextureParameter(name, GL_TEXTURE_TARGET)), name,
                  PixelFormatOf(format).internal, 0, shape.mips, 0, shape.Layers());
    return m_backend.Status();
}

cResult cTexture::CopyAsView(const cTexture& original, const sViewShape& view) {
    const glm::uvec3 size = original.m_shape.MipSize(view.mip);
    const std::uint32_t depth = view.type == eTextureType::Texture3D ? size.z
                                : view.type == eTextureType::Array   ? view.layers
                                                                     : original.m_shape.depth;
    m_copied = sCopiedPart{&original, view};
    return Initialize({{size.x, size.y, original.m_shape.format, view.type, depth, view.mips}}, {});
}

void cTexture::RefreshCopy() const {
    const auto& [original, view] = *m_copied;
    for (std::uint32_t mip = 0; mip < view.mips; ++mip) {
        const glm::uvec3 size = m_shape.MipSize(mip);
        CopyImage({.mip = mip}, *original, {0, 0, size.x, size.y, view.mip + mip, view.layer, 0, size.z * view.layers});
    }
}

std::uintptr_t cSharing::HandleOf(const iTexture& texture) const {
    return cTexture::Of(texture).NameForGame();
}

cResult cSharing::WrapTexture(std::uintptr_t handle, eFormat format, sWrappedTexture& texture) {
    const cLoan loan(*this, eReach::Objects);
    auto made = std::make_unique<cTexture>(m_backend);
    DIHEDRAL_TRY(made->Wrap(static_cast<GLuint>(handle), format, texture.specification));
    texture.native = std::move(made);
    return {};
}

} // namespace dihedral::Internal::OpenGL
