#include "Objects.gl.h"

#include <Dihedral/Graphics/Graphics.h>

namespace dihedral::Benchmark::OpenGL {

bool HasGpu() {
    return !Graphics::Device().isSoftware;
}

cResult CheckErrors() {
    const GLenum error = glGetError();
    return error == GL_NO_ERROR ? cResult{}
                                : cResult::Failure(eResult::DriverError, "the driver raised OpenGL error ", error);
}

GLuint MakeBuffer(cBytes contents, GLbitfield flags) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(contents.Size()), contents.Span().data(), flags);
    return buffer;
}

void WriteBuffer(GLuint buffer, cBytes contents) {
    glNamedBufferSubData(buffer, 0, static_cast<GLsizeiptr>(contents.Size()), contents.Span().data());
}

GLuint MakeTexture(GLenum format, std::uint32_t width, std::uint32_t height) {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format, static_cast<GLsizei>(width), static_cast<GLsizei>(height));
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

// A pixel buffer is the faster way out of a GPU, and only one more copy for a software rasteriser.
cResult cReader::Read(GLuint texture, glm::uvec2 size, sImage& image) {
    const auto bytes = static_cast<GLsizei>(size.x * size.y * 4);
    image.shape = {size.x, size.y};
    image.bytes.resize(bytes);
    if (HasGpu() && bytes > m_stagingBytes) {
        glDeleteBuffers(1, &m_staging);
        m_staging = MakeBuffer(image.bytes, GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
        m_stagingBytes = bytes;
        glBindBuffer(GL_PIXEL_PACK_BUFFER, m_staging);
    }
    glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes, m_staging != 0 ? nullptr : image.bytes.data());
    if (m_staging != 0)
        glGetNamedBufferSubData(m_staging, 0, bytes, image.bytes.data());
    return CheckErrors();
}

cResult cRing::Next(std::size_t size) {
    if (m_memory == nullptr) {
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        const auto total = static_cast<GLsizeiptr>(size * framesInFlight);
        glCreateBuffers(1, &m_buffer);
        glNamedBufferStorage(m_buffer, total, nullptr, access);
        m_memory = static_cast<std::byte*>(glMapNamedBufferRange(m_buffer, 0, total, access));
        if (m_memory == nullptr)
            return cResult::Failure(eResult::OutOfMemory, "cannot map ", total, " bytes");
    }
    m_part = (m_part + 1) % framesInFlight;
    m_offset = m_part * size;
    if (m_fences[m_part] != nullptr) {
        glClientWaitSync(m_fences[m_part], GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
        glDeleteSync(std::exchange(m_fences[m_part], nullptr));
    }
    return {};
}

void cRing::EndFrame() {
    if (m_memory != nullptr && m_fences[m_part] == nullptr)
        m_fences[m_part] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

} // namespace dihedral::Benchmark::OpenGL
