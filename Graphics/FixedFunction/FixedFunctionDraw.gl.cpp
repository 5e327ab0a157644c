#include "FixedFunctionDraw.h"

#include <Dihedral/Engine/Log.h>

#include <atomic>
#include <initializer_list>

#ifdef _WIN32
#include <windows.h>
#endif

#include <GL/gl.h>

#ifndef _WIN32
// Declared here to do without X11's headers. What it returns serves EGL contexts too.
// NOLINTNEXTLINE(readability-identifier-naming): GLX chooses the name.
extern "C" void (*glXGetProcAddressARB(const GLubyte* name))();
#endif

namespace dihedral {
namespace {

// Windows' gl.h stops at OpenGL 1.1, so later constants and functions are named here.
namespace later {
constexpr GLenum texture3d = 0x806F;
constexpr GLenum fogCoordinateArray = 0x8457;
constexpr GLenum colorSum = 0x8458;
constexpr GLenum secondaryColorArray = 0x845E;
constexpr GLenum texture0 = 0x84C0;
constexpr GLenum activeTexture = 0x84E0;
constexpr GLenum maxTextureUnits = 0x84E2;
constexpr GLenum textureRectangle = 0x84F5;
constexpr GLenum textureCubeMap = 0x8513;
constexpr GLenum vertexArrayBinding = 0x85B5;
constexpr GLenum maxVertexAttributes = 0x8869;
constexpr GLenum maxTextureCoordinates = 0x8871;
constexpr GLenum arrayBuffer = 0x8892;
constexpr GLenum elementArrayBuffer = 0x8893;
constexpr GLenum deleteStatus = 0x8B80;
constexpr GLenum currentProgram = 0x8B8D;
constexpr GLenum primitiveRestart = 0x8F9D;
constexpr GLenum programPipelineBinding = 0x825A;
constexpr GLenum contextProfileMask = 0x9126;
constexpr GLuint coreProfileBit = 1;
} // namespace later

// Looked up each time, because on Windows an address belongs to one context.
template <typename... Arguments>
void CallGl(const char* name, Arguments... arguments) {
#ifdef _WIN32
    const auto address = reinterpret_cast<void (*)()>(wglGetProcAddress(name));
#else
    const auto address = glXGetProcAddressARB(reinterpret_cast<const GLubyte*>(name));
#endif
    reinterpret_cast<void(APIENTRY*)(Arguments...)>(address)(arguments...);
}

GLuint GetGlInteger(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return static_cast<GLuint>(value);
}

/// Such as 45 for OpenGL 4.5; -1 for one with no fixed functions; 0 if no context is current.
int FixedFunctionVersion() {
    const GLubyte* const text = glGetString(GL_VERSION);
    if (!text)
        return 0;
    if (text[0] < '1' || text[0] > '9') // "OpenGL ES ..."
        return -1;
    const int version = (text[0] - '0') * 10 + (text[2] - '0');
    return version >= 32 && (GetGlInteger(later::contextProfileMask) & later::coreProfileBit) != 0 ? -1 : version;
}

/// Unbinds an object for its own lifetime.
class cUnbound {
public:
    cUnbound(const char* bind, GLuint object) : m_bind(bind), m_object(object) {
        if (m_object != 0)
            CallGl(m_bind, GLuint{0});
    }
    cUnbound(const cUnbound&) = delete;
    cUnbound& operator=(const cUnbound&) = delete;
    ~cUnbound() {
        if (m_object != 0)
            CallGl(m_bind, m_object);
    }

private:
    const char* m_bind;
    GLuint m_object;
};

// A program that was deleted while in use would be gone for good once unbound, so that one stays.
GLuint ProgramToUnbind() {
    const GLuint program = GetGlInteger(later::currentProgram);
    GLint isDeleted = GL_FALSE;
    if (program != 0)
        CallGl("glGetProgramiv", program, later::deleteStatus, &isDeleted);
    return isDeleted ? 0 : program;
}

void DisableColouring(int version) {
    for (const GLenum feature : {GL_LIGHTING, GL_FOG, GL_COLOR_MATERIAL, GL_TEXTURE_1D, GL_TEXTURE_2D})
        glDisable(feature);
    if (version < 20)
        return;
    glDisable(later::colorSum);
    const GLenum active = GetGlInteger(later::activeTexture);
    for (GLuint unit = GetGlInteger(later::maxTextureUnits); unit-- > 0;) {
        CallGl("glActiveTexture", later::texture0 + unit);
        for (const GLenum target :
             {GLenum{GL_TEXTURE_1D}, GLenum{GL_TEXTURE_2D}, later::texture3d, later::textureCubeMap})
            glDisable(target);
        if (version >= 31)
            glDisable(later::textureRectangle);
    }
    CallGl("glActiveTexture", active);
}

// An array that the caller left enabled would be read past its end.
void DisableCallersArrays(int version) {
    for (const GLenum array :
         {GL_COLOR_ARRAY, GL_EDGE_FLAG_ARRAY, GL_INDEX_ARRAY, GL_NORMAL_ARRAY, GL_TEXTURE_COORD_ARRAY})
        glDisableClientState(array);
    if (version >= 15) {
        glDisableClientState(later::fogCoordinateArray);
        glDisableClientState(later::secondaryColorArray);
        CallGl("glBindBuffer", later::arrayBuffer, GLuint{0});
        CallGl("glBindBuffer", later::elementArrayBuffer, GLuint{0});
    }
    if (version < 20)
        return;
    for (GLuint unit = GetGlInteger(later::maxTextureCoordinates); unit-- > 0;) {
        CallGl("glClientActiveTexture", later::texture0 + unit);
        glDisableClientState(GL_TEXTURE_COORD_ARRAY);
    }
    for (GLuint attribute = GetGlInteger(later::maxVertexAttributes); attribute-- > 0;)
        CallGl("glDisableVertexAttribArray", attribute);
}

} // namespace

void DrawFixedFunction(std::span<const float> coordinates, std::span<const std::uint32_t> indices) {
    const int version = FixedFunctionVersion();
    if (static std::atomic_flag hasWarned; version < 0 && !hasWarned.test_and_set())
        Log(eLogLevel::Error, "engine::Model cannot draw in a core or ES context; it needs a compatibility one");
    if (version <= 0)
        return;

    const cUnbound program("glUseProgram", version >= 20 ? ProgramToUnbind() : 0);
    const cUnbound pipeline("glBindProgramPipeline", version >= 41 ? GetGlInteger(later::programPipelineBinding) : 0);
    const cUnbound vertexArray("glBindVertexArray", version >= 30 ? GetGlInteger(later::vertexArrayBinding) : 0);
    const bool restartsPrimitives = version >= 31 && glIsEnabled(later::primitiveRestart);
    if (restartsPrimitives)
        glDisable(later::primitiveRestart);
    glPushAttrib(GL_CURRENT_BIT | GL_ENABLE_BIT | GL_FOG_BIT);
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    DisableColouring(version);
    DisableCallersArrays(version);

    glColor3ub(255, 128, 0);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, coordinates.data());
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT, indices.data());

    glPopClientAttrib();
    glPopAttrib();
    if (restartsPrimitives)
        glEnable(later::primitiveRestart);
}

} // namespace dihedral
