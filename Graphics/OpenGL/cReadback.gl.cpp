#include "cBackend.gl.h"

#include <bit>
#include <cstring>

namespace dihedral::Internal::OpenGL {
namespace {

class cStagingReadback final : public iReadback {
public:
    explicit cStagingReadback(cBackend& backend) : m_backend(backend), m_staging(backend) {}

    cResult Initialize(const sImageShape& shape) {
        m_shape = shape;
        return m_staging.Initialize(ReadbackBytes(shape), GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT, "Readback");
    }

    void Copy(const sSubresource& source) override {
        const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
        const cTexture& texture = cTexture::Of(*source.texture);
        const sPixelFormat format = PixelFormatOf(m_shape.format);
        const glm::ivec3 size = m_shape.MipSize(0);
        const auto mip = static_cast<GLint>(source.mip);
        const auto layer = static_cast<GLint>(source.layer);
        const auto byteCount = static_cast<GLsizei>(std::min<std::size_t>(ReadbackBytes(m_shape), INT32_MAX));
        glBindBuffer(GL_PIXEL_PACK_BUFFER, m_staging.Name());
        if (format.channels == 0 && texture.IsCube())
            glGetCompressedTexImage(texture.BindFace(source.layer), mip, nullptr);
        else if (texture.IsCube())
            glGetTexImage(texture.BindFace(source.layer), mip, format.channels, format.type, nullptr);
        else if (format.channels == 0)
            glGetCompressedTextureSubImage(texture.Name(), mip, 0, 0, layer, size.x, size.y, size.z, byteCount,
                                           nullptr);
        else
            glGetTextureSubImage(texture.Name(), mip, 0, 0, layer, size.x, size.y, size.z, format.channels, format.type,
                                 byteCount, nullptr);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        m_copied.Set();
    }

    void Copy(const iBuffer& source, std::size_t offset) override {
        m_staging.Copy(0, source, offset, ReadbackBytes(m_shape));
        m_copied.Set();
    }

    bool IsReady() override { return m_copied.HasPassed(); }

    cResult Read(std::span<std::byte> output) override {
        const cLoan loan(*m_backend.Sharing(), eReach::Objects);
        glGetNamedBufferSubData(m_staging.Name(), 0, static_cast<GLsizeiptr>(output.size()), output.data());
        // OpenGL packs the depth above the stencil, and Direct3D below it.
        for (std::size_t i = 0; m_shape.format == eFormat::Depth24Stencil8 && i < output.size(); i += 4) {
            std::uint32_t pixel = 0;
            std::memcpy(&pixel, &output[i], 4);
            pixel = std::rotr(pixel, 8);
            std::memcpy(&output[i], &pixel, 4);
        }
        return m_backend.Status();
    }

private:
    cBackend& m_backend;
    sImageShape m_shape;
    cBuffer m_staging;
    cFence m_copied;
};

} // namespace

cResult cBackend::CreateReadback(const sImageShape& shape, std::unique_ptr<iReadback>& readback) {
    return Create<cStagingReadback>(readback, shape);
}

} // namespace dihedral::Internal::OpenGL
