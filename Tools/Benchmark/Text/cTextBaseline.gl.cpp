#include "../../../Platform/cGlContext.h"
#include "../Contenders/Objects.gl.h"
#include "../Contenders/cContextSwitch.h"
#include "sTextPage.h"

namespace dihedral::Benchmark::OpenGL {
namespace {

constexpr const char* textVertexShader = R"(#version 450 core
    layout(location = 0) in vec4 place;
    layout(location = 1) in vec4 source;
    out vec2 uv;
    void main() {
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
        uv = source.xy + corner * source.zw;
        gl_Position = vec4(place.xy + corner * place.zw, 0.5, 1.0);
    })";
constexpr const char* textFragmentShader = R"(#version 450 core
    layout(binding = 0) uniform sampler2D atlas;
    in vec2 uv;
    out vec4 color;
    void main() { color = vec4(1.0, 1.0, 1.0, texture(atlas, uv).r); })";

class cTextBaseline final : public iContender {
public:
    cResult Initialize(const sTextPage& page) {
        DIHEDRAL_TRY(StartContext(m_context, m_switch));
        m_quads = static_cast<GLsizei>(page.quads.size());
        BindTarget();
        BindProgram();
        BindGlyphs(page);
        return CheckErrors();
    }

    void Activate() override { m_switch.Restore(); }

    cResult DrawFrame() override {
        constexpr std::array<float, 4> black{0, 0, 0, 1};
        glClearBufferfv(GL_COLOR, 0, black.data());
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, m_quads);
        glFlush();
        return {};
    }

    cResult WaitForGpu() override {
        glFinish();
        return CheckErrors();
    }

    cResult ReadFrame(sImage& image) override { return m_reader.Read(m_color, {frameWidth, frameHeight}, image); }

private:
    void BindTarget() {
        GLuint target = 0;
        m_color = MakeTexture(GL_SRGB8_ALPHA8, frameWidth, frameHeight);
        glCreateFramebuffers(1, &target);
        glNamedFramebufferTexture(target, GL_COLOR_ATTACHMENT0, m_color, 0);
        glNamedFramebufferTexture(target, GL_DEPTH_STENCIL_ATTACHMENT,
                                  MakeTexture(GL_DEPTH24_STENCIL8, frameWidth, frameHeight), 0);
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glViewport(0, 0, frameWidth, frameHeight);
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        glDisable(GL_DITHER);
        glEnable(GL_FRAMEBUFFER_SRGB);
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }

    // Using a program that did not link is an error, which CheckErrors finds.
    static void BindProgram() {
        const GLuint program = glCreateProgram();
        for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, 1, stage == GL_VERTEX_SHADER ? &textVertexShader : &textFragmentShader, nullptr);
            glCompileShader(shader);
            glAttachShader(program, shader);
        }
        glLinkProgram(program);
        glUseProgram(program);
    }

    static void BindGlyphs(const sTextPage& page) {
        const GLuint atlas = MakeTexture(GL_R8, sTextPage::atlasSide, sTextPage::atlasSide);
        glTextureSubImage2D(atlas, 0, 0, 0, sTextPage::atlasSide, sTextPage::atlasSide, GL_RED, GL_UNSIGNED_BYTE,
                            page.atlas.data());
        glBindTextureUnit(0, atlas);
        GLuint array = 0;
        glCreateVertexArrays(1, &array);
        glBindVertexArray(array);
        glBindVertexBuffer(0, MakeBuffer(page.quads), 0, sizeof(sTextPage::sQuad));
        glVertexBindingDivisor(0, 1);
        for (GLuint location = 0; location < 2; ++location) {
            glEnableVertexAttribArray(location);
            glVertexAttribFormat(location, 4, GL_FLOAT, GL_FALSE, location * GLuint{sizeof(glm::vec4)});
            glVertexAttribBinding(location, 0);
        }
    }

    cGlContext m_context;
    cContextSwitch m_switch;
    cReader m_reader;
    GLuint m_color = 0;
    GLsizei m_quads = 0;
};

} // namespace
} // namespace dihedral::Benchmark::OpenGL

dihedral::cResult dihedral::Benchmark::CreateOpenGLTextBaseline(const sTextPage& page,
                                                                std::unique_ptr<iContender>& baseline) {
    auto made = std::make_unique<OpenGL::cTextBaseline>();
    DIHEDRAL_TRY(made->Initialize(page));
    baseline = std::move(made);
    return {};
}
