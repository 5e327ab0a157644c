#include "Objects.gl.h"

#include <Dihedral/Graphics/Graphics.h>

#include <cstring>

namespace dihedral::Benchmark::OpenGL {

cResult StartContext(cGlContext& context, cContextSwitch& contextSwitch) {
    DIHEDRAL_TRY(context.Initialize({}, false));
    contextSwitch.Remember();
    if (gladLoadGL(cGlContext::FindFunction) == 0 || GLAD_GL_VERSION_4_5 == 0)
        return cResult::Failure(eResult::Unsupported, "the driver lacks OpenGL 4.5");
    return {};
}

bool HasGpu() {
    return !Graphics::Device().isSoftware;
}

cResult CheckErrors() {
    const GLenum error = glGetError();
    return error == GL_NO_ERROR ? cResult{}
                                : cResult::Failure(eResult::DriverError, "the driver raised OpenGL error ", error);
}

cResult Finish() {
    glFinish();
    return CheckErrors();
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

GLuint MakeTextureArray(GLenum format, std::uint32_t side, std::uint32_t layers) {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &texture);
    glTextureStorage3D(texture, 1, format, static_cast<GLsizei>(side), static_cast<GLsizei>(side),
                       static_cast<GLsizei>(layers));
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

GLuint MakeFrameTarget(GLuint& color) {
    GLuint target = 0;
    color = MakeTexture(GL_SRGB8_ALPHA8, frameWidth, frameHeight);
    glCreateFramebuffers(1, &target);
    glNamedFramebufferTexture(target, GL_COLOR_ATTACHMENT0, color, 0);
    glNamedFramebufferTexture(target, GL_DEPTH_STENCIL_ATTACHMENT,
                              MakeTexture(GL_DEPTH24_STENCIL8, frameWidth, frameHeight), 0);
    return target;
}

cResult MakeProgram(std::string_view vertex, std::string_view fragment, GLuint& program) {
    program = glCreateProgram();
    const auto attach = [&](GLenum stage, std::string_view body) {
        const std::string source = Concat("#version 450 core\n", body);
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, vertex);
    if (!fragment.empty())
        attach(GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint isLinked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (isLinked == GL_TRUE)
        return {};
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return cResult::Failure(eResult::ShaderError, log.data());
}

void MatchConventions() {
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glDisable(GL_DITHER);
    glEnable(GL_FRAMEBUFFER_SRGB);
}

void EnableAlphaBlending() {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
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
    m_current = (m_current + 1) % m_parts.size();
    m_size = static_cast<GLsizeiptr>(size);
    sPart& part = m_parts[m_current];
    if (part.memory == nullptr) {
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        glCreateBuffers(1, &part.buffer);
        glNamedBufferStorage(part.buffer, m_size, nullptr, access);
        part.memory = static_cast<std::byte*>(glMapNamedBufferRange(part.buffer, 0, m_size, access));
        if (part.memory == nullptr)
            return cResult::Failure(eResult::OutOfMemory, "cannot map ", size, " bytes");
    }
    if (part.lastUse != nullptr) {
        glClientWaitSync(part.lastUse, GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
        glDeleteSync(std::exchange(part.lastUse, nullptr));
    }
    return {};
}

cResult cRing::Fill(cBytes contents) {
    DIHEDRAL_TRY(Next(contents.Size()));
    std::memcpy(Memory(), contents.Span().data(), contents.Size());
    return {};
}

void cRing::EndFrame() {
    if (sPart& part = m_parts[m_current]; part.memory != nullptr && part.lastUse == nullptr)
        part.lastUse = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

GLuint cRing::FastestBuffer() {
    if (!HasGpu())
        return Buffer();
    if (m_copy == 0) {
        glCreateBuffers(1, &m_copy);
        glNamedBufferStorage(m_copy, m_size, nullptr, 0);
    }
    glCopyNamedBufferSubData(Buffer(), m_copy, 0, 0, m_size);
    return m_copy;
}

} // namespace dihedral::Benchmark::OpenGL
