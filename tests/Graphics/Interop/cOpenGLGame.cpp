#include "../../../Platform/cGlContext.h"
#include "iGame.h"

#include <Dihedral/Graphics/OpenGLInterop.h>

#include <glad/gl.h>

#include <algorithm>
#include <optional>

namespace dihedral::tests {
namespace {

constexpr const char* fillVertexGlsl = R"(#version 450
    layout(location = 0) uniform mat4 transform;
    void main() {
        gl_Position = transform * vec4((gl_VertexID & 1) * 2 - 1, (gl_VertexID & 2) - 1, 0, 1);
        gl_Position.z = gl_Position.z * 2 - 1;
    })";
constexpr const char* fillFragmentGlsl = R"(#version 450
    layout(location = 4) uniform vec4 color;
    out vec4 pixel;
    void main() { pixel = color; })";

GLuint CreateFillProgram() {
    const GLuint program = glCreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, stage == GL_VERTEX_SHADER ? &fillVertexGlsl : &fillFragmentGlsl, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    const char* captured = "gl_Position";
    glTransformFeedbackVaryings(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    return program;
}

void SpoilFixedFunctions() {
    for (const GLenum capability :
         {GL_BLEND, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL,
          GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_PROGRAM_POINT_SIZE, GL_RASTERIZER_DISCARD,
          GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SCISSOR_TEST,
          GL_STENCIL_TEST, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7})
        glEnable(capability);
    glDisable(GL_MULTISAMPLE);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glDisablei(GL_BLEND, 3);
    glBlendFuncSeparate(GL_ZERO, GL_ONE, GL_DST_ALPHA, GL_SRC_ALPHA);
    glBlendEquationi(1, GL_MIN);
    glBlendColor(0.25f, 0.5f, 0.75f, 1);
    glLogicOp(GL_INVERT);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glDepthRange(1, 0.75);
    glPolygonOffset(3, 1e7f);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glPrimitiveRestartIndex(1);
    glSampleCoverage(0, GL_FALSE);
    glSampleMaski(0, 0);
    glStencilFuncSeparate(GL_FRONT, GL_NEVER, 5, 0x0F);
    glStencilFuncSeparate(GL_BACK, GL_EQUAL, 9, 0x3F);
    glStencilOp(GL_INCR, GL_DECR, GL_INVERT);
    glStencilMask(0x11);
    glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glViewport(1, 2, 3, 4);
    glViewportIndexedf(5, 4, 3, 2, 1);
    glScissor(3, 3, 1, 1);
    glLineWidth(3);
    glPointSize(5);
    for (const GLenum name : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH,
                              GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES,
                              GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_COMPRESSED_BLOCK_SIZE})
        glPixelStorei(name, 8);
}

class cOpenGLGame final : public iGame {
public:
    ~cOpenGLGame() override {
        if (m_context) {
            // Mesa would leak the program of a transform feedback that is running when its context ends.
            GLboolean isCapturing = GL_FALSE;
            glGetBooleanv(GL_TRANSFORM_FEEDBACK_ACTIVE, &isCapturing);
            if (isCapturing != GL_FALSE)
                glEndTransformFeedback();
            return;
        }
        const cNativeScope scope;
        glDeleteProgram(m_program);
        glDeleteVertexArrays(1, &m_vertexArray);
        glDeleteBuffers(2, m_buffers.data());
        glDeleteSamplers(1, &m_sampler);
        glDeleteFramebuffers(1, &m_framebuffer);
        glDeleteQueries(1, &m_query);
        glDeleteTextures(static_cast<GLsizei>(m_textures.size()), m_textures.data());
    }

    void CreateDevice() override {
        REQUIRE(m_context.emplace().Initialize({}, false));
        REQUIRE(gladLoadGL(cGlContext::FindFunction) != 0);
        CreateObjects();
    }

    cResult StartGuest() override { return OpenGLInterop::Initialize(GuestSettings()); }

    void UseDihedralsDevice() override {
        const cNativeScope scope;
        CreateObjects();
    }

    void SpoilState() override {
        glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer);
        SpoilFixedFunctions();
        for (const GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_QUERY_BUFFER, GL_ARRAY_BUFFER,
                                    GL_DRAW_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER})
            glBindBuffer(target, m_buffers[0]);
        for (GLuint slot = 0; slot < 8; ++slot) {
            glBindBufferRange(GL_UNIFORM_BUFFER, slot, m_buffers[0], 256, 16);
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, m_buffers[0]);
            glBindImageTexture(slot, m_textures[0], 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32UI);
        }
        glBindBuffer(GL_UNIFORM_BUFFER, m_buffers[1]);
        for (GLuint unit = 0; unit < unitsInUse; ++unit) {
            for (std::size_t kind = 0; kind < textureKinds.size(); ++kind)
                glBindTextureUnit(unit, m_textures[kind]);
            glBindSampler(unit, m_sampler);
        }
        glActiveTexture(GL_TEXTURE7);
        glBindVertexArray(m_vertexArray);
        glUseProgram(m_program);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, m_buffers[1]);
        glBeginTransformFeedback(GL_POINTS);
        REQUIRE(glGetError() == GL_NO_ERROR);
    }

    void SpoilMore() override {
        glBeginConditionalRender(m_query, GL_QUERY_WAIT);
        glDebugMessageCallback(nullptr, nullptr);
    }

    // It tries every name, so that it cannot share a gap with the library's list.
    std::map<std::string, std::vector<double>> State() override {
        const bool hasDebugOutput = glIsEnabled(GL_DEBUG_OUTPUT) != GL_FALSE;
        REQUIRE(glGetError() == GL_NO_ERROR);
        glDisable(GL_DEBUG_OUTPUT);
        if (m_names.empty())
            FindNames();
        std::map<std::string, std::vector<double>> state;
        std::array<double, mostValues> values{};
        const auto keep = [&](std::vector<double>& kept) {
            kept.insert(kept.end(), values.begin(), values.begin() + 4);
            std::fill_n(values.begin(), 4, 0);
        };
        for (const GLenum name : m_names) {
            glGetDoublev(name, values.data());
            keep(state[Concat("name ", name)]);
        }
        for (const GLenum name : m_indexedNames) {
            std::vector<double>& kept = state[Concat("indexed name ", name)];
            for (GLuint index = 0; index < 8; ++index) {
                glGetDoublei_v(name, index, values.data());
                keep(kept);
            }
        }
        const auto active = static_cast<GLenum>(state.at(Concat("name ", GL_ACTIVE_TEXTURE))[0]);
        for (GLuint unit = 0; unit < unitsInUse; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            for (const auto& [target, name] : textureKinds) {
                glGetDoublev(name, values.data());
                keep(state["textures"]);
            }
            glGetDoublev(GL_SAMPLER_BINDING, values.data());
            keep(state["samplers"]);
        }
        glActiveTexture(active);
        glGetError(); // some indexed names have fewer than 8 values
        if (hasDebugOutput)
            glEnable(GL_DEBUG_OUTPUT);
        return state;
    }

    void Fill(const sRectangle& area, const glm::vec4& color, float depth) override {
        glUseProgram(m_program);
        glBindVertexArray(m_vertexArray);
        glUniformMatrix4fv(0, 1, GL_FALSE, &Covering(area, depth)[0][0]);
        glUniform4fv(4, 1, &color.r);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    // With glTexImage, as most games have it.
    std::uintptr_t MakeTexture(eFormat format, std::uint32_t samples) override {
        const bool isDepth = Describe(format).isDepth;
        const GLenum internal = isDepth ? GL_DEPTH24_STENCIL8 : GL_RGBA8;
        const GLenum target = samples == 1 ? GL_TEXTURE_2D : GL_TEXTURE_2D_MULTISAMPLE;
        glGenTextures(1, &m_textures.emplace_back());
        glBindTexture(target, m_textures.back());
        if (samples == 1) {
            glTexImage2D(target, 0, static_cast<GLint>(internal), side, side, 0, isDepth ? GL_DEPTH_STENCIL : GL_RGBA,
                         isDepth ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE, nullptr);
            glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
        } else {
            glTexImage2DMultisample(target, static_cast<GLsizei>(samples), internal, side, side, GL_TRUE);
        }
        return m_textures.back();
    }

    void Paint(std::uintptr_t texture, const glm::vec4& color) override {
        glClearTexImage(static_cast<GLuint>(texture), 0, GL_RGBA, GL_FLOAT, &color.r);
    }

    sImage Read(std::uintptr_t texture) override {
        std::array<GLuint, 2> framebuffers{};
        const auto resolved = static_cast<GLuint>(MakeTexture(eFormat::RGBA8, 1));
        glCreateFramebuffers(2, framebuffers.data());
        glNamedFramebufferTexture(framebuffers[0], GL_COLOR_ATTACHMENT0, static_cast<GLuint>(texture), 0);
        glNamedFramebufferTexture(framebuffers[1], GL_COLOR_ATTACHMENT0, resolved, 0);
        glBlitNamedFramebuffer(framebuffers[0], framebuffers[1], 0, 0, side, side, 0, 0, side, side,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glDeleteFramebuffers(2, framebuffers.data());
        sImage image{{side, side, eFormat::RGBA8}, std::vector<std::byte>(side * side * 4)};
        glGetTextureImage(resolved, 0, GL_RGBA, GL_UNSIGNED_BYTE, side * side * 4, image.bytes.data());
        return image;
    }

    cResult Wrap(cTexture& texture, std::uintptr_t handle, const sWrapDescriptor& descriptor) override {
        return OpenGLInterop::WrapTexture(texture, static_cast<GLuint>(handle), descriptor);
    }

    cResult Get(const cTexture& texture, std::uintptr_t& handle) override {
        std::uint32_t name = 0;
        DIHEDRAL_TRY(OpenGLInterop::GetTexture(texture, name));
        handle = name;
        return {};
    }

private:
    static constexpr GLuint unitsInUse = 32;
    static constexpr std::size_t mostValues = 1024;
    static constexpr std::array<std::pair<GLenum, GLenum>, 4> textureKinds{
        {{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
         {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
         {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
         {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER}}};

    void CreateObjects() {
        m_program = CreateFillProgram();
        glCreateVertexArrays(1, &m_vertexArray);
        glCreateSamplers(1, &m_sampler);
        glCreateBuffers(2, m_buffers.data());
        for (const GLuint buffer : m_buffers)
            glNamedBufferStorage(buffer, 1024, nullptr, 0);
        for (const auto& [target, name] : textureKinds)
            glCreateTextures(target, 1, &m_textures.emplace_back());
        glTextureStorage2D(m_textures[0], 1, GL_RGBA8, 1, 1);
        glCreateFramebuffers(1, &m_framebuffer);
        glNamedFramebufferTexture(m_framebuffer, GL_COLOR_ATTACHMENT0, m_textures[0], 0);
        glCreateQueries(GL_SAMPLES_PASSED, 1, &m_query);
        glBeginQuery(GL_SAMPLES_PASSED, m_query);
        glEndQuery(GL_SAMPLES_PASSED);
    }

    // What is left out changes by itself: the clock, free memory, and the log and groups of debug messages.
    void FindNames() {
        constexpr std::array<std::pair<GLenum, GLenum>, 2> ranges{{{0x0B00, 0x0E00}, {0x8000, 0x9400}}};
        constexpr std::array<GLenum, 13> changing{GL_TIMESTAMP,
                                                  GL_DEBUG_GROUP_STACK_DEPTH,
                                                  GL_DEBUG_LOGGED_MESSAGES,
                                                  GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH,
                                                  0x87FB,
                                                  0x87FC,
                                                  0x87FD,
                                                  0x9047,
                                                  0x9048,
                                                  0x9049,
                                                  0x904A,
                                                  0x904B,
                                                  0x8FBB};
        std::array<double, mostValues> values{};
        m_names = {GL_POLYGON_OFFSET_UNITS, GL_POLYGON_OFFSET_POINT, GL_POLYGON_OFFSET_LINE};
        for (GLenum plane = 0; plane < 8; ++plane)
            m_names.push_back(GL_CLIP_DISTANCE0 + plane);
        for (const auto& [first, end] : ranges) {
            for (GLenum name = first; name < end; ++name) {
                glGetDoublev(name, values.data());
                if (glGetError() == GL_NO_ERROR && std::ranges::count(changing, name) == 0)
                    m_names.push_back(name);
                glGetDoublei_v(name, 0, values.data());
                if (glGetError() == GL_NO_ERROR)
                    m_indexedNames.push_back(name);
            }
        }
    }

    std::optional<cGlContext> m_context;
    GLuint m_program = 0;
    GLuint m_vertexArray = 0;
    GLuint m_sampler = 0;
    GLuint m_framebuffer = 0;
    GLuint m_query = 0; // it has counted nothing
    std::array<GLuint, 2> m_buffers{};
    std::vector<GLuint> m_textures; // one of each kind comes first
    std::vector<GLenum> m_names;
    std::vector<GLenum> m_indexedNames;
};

} // namespace

std::unique_ptr<iGame> MakeOpenGLGame() {
    return std::make_unique<cOpenGLGame>();
}

} // namespace dihedral::tests
