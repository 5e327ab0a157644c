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

// Other errors follow from an object that could not be made.
GLenum Graver(GLenum first, GLenum second) {
    return first == GL_OUT_OF_MEMORY || second == GL_NO_ERROR ? first : second;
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
    if (options.isGuest)
        return JoinGameContext();
    Adapter adapter;
    DIHEDRAL_TRY(ChooseAdapter(options.adapter, adapter));
    // RenderDoc reads textures through a context of its own, which cannot share with one that reports resets.
    DIHEDRAL_TRY(m_context.Initialize(surface, options.debug, !options.isUnderRenderDoc, adapter.handle));
    DIHEDRAL_TRY(LoadFunctions());
    m_isDebugging = options.debug;
    ListenToDriverIfDebugging();
    AdoptConventions();
    DIHEDRAL_TRY(DescribeDevice());

    const std::string& chosen = adapter.description.name;
    m_info.adapter = chosen.starts_with(m_info.renderer) ? chosen : m_info.renderer;
    if (!options.adapter.empty() && m_info.adapter != options.adapter)
        return cResult::Failure(eResult::Unsupported, "the driver gives this window ", QuoteJson(m_info.renderer),
                                ", and lets no program choose ", QuoteJson(options.adapter));
    return {};
}

cResult cBackend::LoadFunctions() {
    const int version = gladLoadGL(cGlContext::FindFunction);
    if (version == 0)
        return cResult::Failure(eResult::Unsupported, "no OpenGL context is current on this thread");
    if (GLAD_GL_VERSION_4_5 == 0)
        return cResult::Failure(eResult::Unsupported, "the driver is too old: it has OpenGL ",
                                GLAD_VERSION_MAJOR(version), '.', GLAD_VERSION_MINOR(version), ", not 4.5");
    return {};
}

cResult cBackend::JoinGameContext() {
    DIHEDRAL_TRY(LoadFunctions());
    m_sharing.BecomeGuest();
    const cLoan loan(m_sharing, eReach::Objects);
    DIHEDRAL_TRY(DescribeDevice());
    m_info.adapter = m_info.renderer;
    return {};
}

void cBackend::ListenToDriverIfDebugging() const {
    if (m_isDebugging)
        ListenToDriver();
}

// Everything that Direct3D does one way and OpenGL, by default, another.
void cBackend::AdoptConventions() {
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE); // vertex shaders put the top row first
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    sTransferState::Tight().Write();
    m_applied.reset();
    m_lineWidth = 1;
}

cResult cBackend::DescribeDevice() {
    m_info = {eApi::OpenGL, std::string(Text(GL_RENDERER))};
    m_isNvidia = Text(GL_VENDOR).starts_with("NVIDIA");
    sLimits& limits = m_info.limits;
    limits.textureSize =
        std::min({limits.textureSize, IntegerOf(GL_MAX_TEXTURE_SIZE), IntegerOf(GL_MAX_CUBE_MAP_TEXTURE_SIZE)});
    limits.textureSize3D = std::min(limits.textureSize3D, IntegerOf(GL_MAX_3D_TEXTURE_SIZE));
    limits.textureLayers = std::min(limits.textureLayers, IntegerOf(GL_MAX_ARRAY_TEXTURE_LAYERS));
    limits.anisotropy = GLAD_GL_EXT_texture_filter_anisotropic != 0
                            ? std::min(limits.anisotropy, IntegerOf(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT))
                            : 1;
    limits.bufferBytes = std::min(limits.bufferBytes, IntegerOf(GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
    m_constantAlignment = std::max(IntegerOf(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT), 16u);
    // Direct3D draws a multisampled line as a quadrilateral of this width, and has no other. A forward-compatible
    // context refuses it.
    if ((IntegerOf(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) == 0)
        m_multisampledLineWidth = 1.4f;
    if (!m_sharing.IsGuest())
        m_sharedContext.ShareWithCurrent(IntegerOf(GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET);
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

void cBackend::LeaveThread() {
    if (!m_sharing.IsGuest())
        m_context.LeaveThread();
}

void cBackend::EnterThread() {
    if (!m_sharing.IsGuest())
        m_context.EnterThread();
}

cResult cBackend::Status() {
    if (!m_sharing.IsGamesTurn())
        m_errors.Collect();
    return m_errors.Report();
}

GLenum cContextErrors::Take() {
    // A driver may hold a flag for each kind of error. One left set would fail the next call, which did nothing wrong.
    constexpr int kindsOfError = 8;
    GLenum error = GL_NO_ERROR;
    for (int kind = 0; kind < kindsOfError; ++kind) {
        const GLenum flag = glGetError();
        if (flag == GL_NO_ERROR)
            break;
        m_isLost |= flag == GL_CONTEXT_LOST;
        error = Graver(error, flag);
    }
    return error;
}

void cContextErrors::Collect() {
    m_error = Graver(m_error, Take());
}

cResult cContextErrors::Report() {
    const GLenum error = std::exchange(m_error, GL_NO_ERROR);
    // The driver tells of a reset only until it has finished it.
    m_isLost |= glGetGraphicsResetStatus() != GL_NO_ERROR;
    if (m_isLost)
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
