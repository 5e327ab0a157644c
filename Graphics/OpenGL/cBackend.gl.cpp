#include "cBackend.gl.h"

#include "Adapters.gl.h"

#include <Dihedral/Engine/Log.h>

namespace dihedral::Internal::OpenGL {
namespace {

// Every driver takes labels and markers up to this length.
constexpr std::size_t longestLabel = 255;

GLsizei LabelLength(std::string_view label) {
    return static_cast<GLsizei>(std::min(label.size(), longestLabel));
}

std::uint32_t Integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return static_cast<std::uint32_t>(value);
}

// Empty if the context is lost.
std::string_view Text(GLenum name) {
    const auto* text = reinterpret_cast<const char*>(glGetString(name));
    return text != nullptr ? text : "";
}

void GLAD_API_PTR LogDriverMessage(GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message, const void*) {
    UnlessOutOfMemory([&] {
        Log(type == GL_DEBUG_TYPE_ERROR ? eLogLevel::Error : eLogLevel::Warning, Concat("OpenGL driver: ", message));
    });
}

// Drivers also report where they put buffers and when they recompile, which is no fault of the program's.
void ListenToDriver() {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    for (const GLenum type : {GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR,
                              GL_DEBUG_TYPE_PORTABILITY})
        glDebugMessageControl(GL_DONT_CARE, type, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    // A shader that does not compile is reported through its result.
    glDebugMessageControl(GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    glDebugMessageCallback(LogDriverMessage, nullptr);
}

// Everything that Direct3D does one way and OpenGL, by default, another.
void AdoptConventions() {
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE); // vertex shaders put the top row first
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

} // namespace

cName::cName(eKind kind, std::string_view label, GLenum target) : m_kind(kind) {
    switch (kind) {
    case eKind::Buffer: glCreateBuffers(1, &m_name); break;
    case eKind::Texture: target != 0 ? glCreateTextures(target, 1, &m_name) : glGenTextures(1, &m_name); break;
    case eKind::Sampler: glCreateSamplers(1, &m_name); break;
    case eKind::Framebuffer: glCreateFramebuffers(1, &m_name); break;
    case eKind::VertexArray: glCreateVertexArrays(1, &m_name); break;
    case eKind::Program: m_name = glCreateProgram(); break;
    case eKind::Query: glCreateQueries(target, 1, &m_name); break;
    }
    if (!label.empty())
        glObjectLabel(static_cast<GLenum>(kind), m_name, LabelLength(label), label.data());
}

cName::~cName() {
    if (m_name == 0)
        return;
    switch (m_kind) {
    case eKind::Buffer: glDeleteBuffers(1, &m_name); break;
    case eKind::Texture: glDeleteTextures(1, &m_name); break;
    case eKind::Sampler: glDeleteSamplers(1, &m_name); break;
    case eKind::Framebuffer: glDeleteFramebuffers(1, &m_name); break;
    case eKind::VertexArray: glDeleteVertexArrays(1, &m_name); break;
    case eKind::Program: glDeleteProgram(m_name); break;
    case eKind::Query: glDeleteQueries(1, &m_name); break;
    }
}

cResult cBackend::Initialize(const sSurface& surface, const sBackendOptions& options) {
    Adapter adapter;
    DIHEDRAL_TRY(ChooseAdapter(options.adapter, adapter));
    // RenderDoc reads textures through a context of its own, which cannot share with one that reports resets.
    DIHEDRAL_TRY(m_context.Initialize(surface, options.debug, !options.isUnderRenderDoc, adapter.handle));
    const int version = gladLoadGL(cGlContext::FindFunction);
    if (GLAD_GL_VERSION_4_5 == 0)
        return cResult::Failure(eResult::Unsupported, "the driver is too old: it has OpenGL ",
                                GLAD_VERSION_MAJOR(version), '.', GLAD_VERSION_MINOR(version), ", not 4.5");
    if (options.debug)
        ListenToDriver();
    m_window = surface.handle;
    AdoptConventions();
    DIHEDRAL_TRY(DescribeDevice());

    const std::string& chosen = adapter.description.name;
    m_info.adapter = chosen.starts_with(m_info.renderer) ? chosen : m_info.renderer;
    if (!options.adapter.empty() && m_info.adapter != options.adapter)
        return cResult::Failure(eResult::Unsupported, "the driver gives this window ", QuoteJson(m_info.renderer),
                                ", and lets no program choose ", QuoteJson(options.adapter));
    return {};
}

cResult cBackend::DescribeDevice() {
    m_info = {eApi::OpenGL, std::string(Text(GL_RENDERER))};
    m_isNvidia = Text(GL_VENDOR).starts_with("NVIDIA");
    sLimits& limits = m_info.limits;
    limits.textureSize =
        std::min({limits.textureSize, Integer(GL_MAX_TEXTURE_SIZE), Integer(GL_MAX_CUBE_MAP_TEXTURE_SIZE)});
    limits.textureSize3D = std::min(limits.textureSize3D, Integer(GL_MAX_3D_TEXTURE_SIZE));
    limits.textureLayers = std::min(limits.textureLayers, Integer(GL_MAX_ARRAY_TEXTURE_LAYERS));
    limits.anisotropy = GLAD_GL_EXT_texture_filter_anisotropic != 0
                            ? std::min(limits.anisotropy, Integer(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT))
                            : 1;
    limits.bufferBytes = std::min(limits.bufferBytes, Integer(GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
    m_constantAlignment = std::max(Integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT), 16u);
    m_sharedContext.ShareWithCurrent(Integer(GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET);
    m_info.isSoftware = NamesSoftwareRasterizer(m_info.renderer);
    return Status();
}

void cBackend::BeginMarker(std::string_view name) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, LabelLength(name), name.empty() ? "" : name.data());
}

void cBackend::EndMarker() {
    glPopDebugGroup();
}

void cBackend::EndFrame() {
    m_commands.EndFrame();
    glFlush();
}

void cBackend::WaitUntilIdle() {
    glFinish();
}

cResult cBackend::Status() {
    return ContextStatus(m_isLost);
}

cResult ContextStatus(bool& isLost) {
    // A driver may hold a flag for each kind of error. One left set would fail the next call, which did nothing wrong.
    constexpr int kindsOfError = 8;
    GLenum error = GL_NO_ERROR;
    for (int kind = 0; kind < kindsOfError; ++kind) {
        const GLenum flag = glGetError();
        if (flag == GL_NO_ERROR)
            break;
        isLost |= flag == GL_CONTEXT_LOST;
        // Other errors follow from an object that could not be made.
        error = error == GL_OUT_OF_MEMORY ? error : flag;
    }
    isLost |= glGetGraphicsResetStatus() != GL_NO_ERROR;
    if (isLost)
        return cResult::Failure(eResult::DeviceLost, "the GPU was reset, and the OpenGL context is lost");
    if (error == GL_OUT_OF_MEMORY)
        return cResult::Failure(eResult::OutOfMemory, "the OpenGL driver is out of memory");
    return error == GL_NO_ERROR ? cResult{}
                                : cResult::Failure(eResult::DriverError, "the driver raised OpenGL error ", error);
}

} // namespace dihedral::Internal::OpenGL

dihedral::cResult dihedral::Internal::CreateOpenGLBackend(const sSurface& surface, const sBackendOptions& options,
                                                          std::unique_ptr<iBackend>& backend) {
    auto made = std::make_unique<OpenGL::cBackend>();
    DIHEDRAL_TRY(made->Initialize(surface, options));
    backend = std::move(made);
    return {};
}
