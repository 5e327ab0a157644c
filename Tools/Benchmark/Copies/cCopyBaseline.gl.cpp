#include "../Contenders/Objects.gl.h"
#include "sCopyJob.h"

namespace dihedral::Benchmark::OpenGL {
namespace {

class cCopyBaseline final : public iContender {
public:
    explicit cCopyBaseline(const sCopyJob& job) : m_job(job), m_side(static_cast<GLsizei>(job.side)) {}

    cResult Initialize() {
        DIHEDRAL_TRY(StartContext(m_context, m_switch));
        m_buffers = {MakeBuffer(m_job.pixels), MakeBuffer(m_job.BlankImage().bytes)};
        glCreateFramebuffers(2, m_targets.data());
        for (std::size_t i = 0; i < 2; ++i) {
            m_textures[i] = MakeTexture(GL_SRGB8_ALPHA8, m_job.side, m_job.side);
            glNamedFramebufferTexture(m_targets[i], GL_COLOR_ATTACHMENT0, m_textures[i], 0);
        }
        glTextureSubImage2D(m_textures[0], 0, 0, 0, m_side, m_side, GL_RGBA, GL_UNSIGNED_BYTE, m_job.pixels.data());
        glEnable(GL_FRAMEBUFFER_SRGB); // a filtered copy has to blend linear colours
        return CheckErrors();
    }

    void Activate() override { m_switch.Restore(); }

    cResult DrawFrame() override {
        for (std::uint32_t i = 0; i < m_job.count; ++i) {
            if (m_job.kind == eCopy::Buffer)
                glCopyNamedBufferSubData(m_buffers[0], m_buffers[1], 0, 0, Bytes());
            else if (m_job.kind == eCopy::Texture)
                glCopyImageSubData(m_textures[0], GL_TEXTURE_2D, 0, 0, 0, 0, m_textures[1], GL_TEXTURE_2D, 0, 0, 0, 0,
                                   m_side, m_side, 1);
            else
                glBlitNamedFramebuffer(m_targets[0], m_targets[1], 0, 0, m_side / 2, m_side / 2, 0, 0, m_side, m_side,
                                       GL_COLOR_BUFFER_BIT, GL_NEAREST);
        }
        return WaitForGpu();
    }

    cResult WaitForGpu() override { return Finish(); }

    cResult ReadFrame(sImage& image) override {
        if (m_job.kind != eCopy::Buffer)
            return m_reader.Read(m_textures[1], glm::uvec2(m_job.side), image);
        image = m_job.BlankImage();
        glGetNamedBufferSubData(m_buffers[1], 0, Bytes(), image.bytes.data());
        return CheckErrors();
    }

private:
    GLsizeiptr Bytes() const { return static_cast<GLsizeiptr>(m_job.pixels.size_bytes()); }

    const sCopyJob& m_job;
    GLsizei m_side;
    cGlContext m_context;
    cContextSwitch m_switch;
    cReader m_reader;
    // The source, then the destination.
    std::array<GLuint, 2> m_buffers{};
    std::array<GLuint, 2> m_textures{};
    std::array<GLuint, 2> m_targets{};
};

} // namespace
} // namespace dihedral::Benchmark::OpenGL

dihedral::cResult dihedral::Benchmark::CreateOpenGLBaseline(const sCopyJob& job,
                                                            std::unique_ptr<iContender>& baseline) {
    return CreateInitialized<OpenGL::cCopyBaseline>(job, baseline);
}
