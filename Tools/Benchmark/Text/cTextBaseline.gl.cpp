#include "../Contenders/Objects.gl.h"
#include "sTextPage.h"

namespace dihedral::Benchmark::OpenGL {
namespace {

constexpr const char* textVertexShader = R"(
    layout(location = 0) in vec4 place;
    layout(location = 1) in vec4 source;
    out vec2 uv;
    void main() {
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
        uv = source.xy + corner * source.zw;
        gl_Position = vec4(place.xy + corner * place.zw, 0.5, 1.0);
    })";
constexpr const char* textFragmentShader = R"(
    layout(binding = 0) uniform sampler2D atlas;
    in vec2 uv;
    out vec4 color;
    void main() { color = vec4(1.0, 1.0, 1.0, texture(atlas, uv).r); })";

class cTextBaseline final : public iContender {
public:
    explicit cTextBaseline(const sTextPage& page) : m_page(page) {}

    cResult Initialize() {
        DIHEDRAL_TRY(StartContext(m_context, m_switch));
        BindTarget();
        GLuint program = 0;
        DIHEDRAL_TRY(MakeProgram(textVertexShader, textFragmentShader, program));
        glUseProgram(program);
        BindGlyphs();
        return CheckErrors();
    }

    void Activate() override { m_switch.Restore(); }

    cResult DrawFrame() override {
        constexpr std::array<float, 4> black{0, 0, 0, 1};
        glClearBufferfv(GL_COLOR, 0, black.data());
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(m_page.quads.size()));
        glFlush();
        return {};
    }

    cResult WaitForGpu() override { return Finish(); }

    cResult ReadFrame(sImage& image) override { return m_reader.Read(m_color, {frameWidth, frameHeight}, image); }

private:
    void BindTarget() {
        glBindFramebuffer(GL_FRAMEBUFFER, MakeFrameTarget(m_color));
        glViewport(0, 0, frameWidth, frameHeight);
        MatchConventions();
        EnableAlphaBlending();
    }

    void BindGlyphs() const {
        const GLuint atlas = MakeTexture(GL_R8, sTextPage::atlasSide, sTextPage::atlasSide);
        glTextureSubImage2D(atlas, 0, 0, 0, sTextPage::atlasSide, sTextPage::atlasSide, GL_RED, GL_UNSIGNED_BYTE,
                            m_page.atlas.data());
        glBindTextureUnit(0, atlas);
        GLuint array = 0;
        glCreateVertexArrays(1, &array);
        glBindVertexArray(array);
        glBindVertexBuffer(0, MakeBuffer(m_page.quads), 0, sizeof(sTextPage::sQuad));
        glVertexBindingDivisor(0, 1);
        for (GLuint location = 0; location < 2; ++location) {
            glEnableVertexAttribArray(location);
            glVertexAttribFormat(location, 4, GL_FLOAT, GL_FALSE, location * GLuint{sizeof(glm::vec4)});
            glVertexAttribBinding(location, 0);
        }
    }

    const sTextPage& m_page;
    cGlContext m_context;
    cContextSwitch m_switch;
    cReader m_reader;
    GLuint m_color = 0;
};

} // namespace
} // namespace dihedral::Benchmark::OpenGL

dihedral::cResult dihedral::Benchmark::CreateOpenGLBaseline(const sTextPage& page,
                                                            std::unique_ptr<iContender>& baseline) {
    return CreateInitialized<OpenGL::cTextBaseline>(page, baseline);
}
