// Dihedral asks EGL or WGL for each OpenGL function, and is given these in place of some.

#include "DriverHooks.h"

#ifdef _WIN32
#include "../Patching.d3d.h"
#else
#define EGL_NO_X11
#include <EGL/egl.h>
#include <dlfcn.h>
#endif

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <string_view>
#include <type_traits>
#include <utility>

namespace dihedral::tests {
namespace {

using GlFunction = void (*)();

struct sGlState {
    cDriverFaults* faults = nullptr;
    bool isOutOfMemory = false;
    bool hasToldOfLoss = false;
    std::array<GLsync, 8> latestFences{}; // the newest first
    std::size_t fencesAhead = 0;          // made since the newest that was waited for
};

sGlState g_gl;
// Threads that compile shaders use these too. They are relaxed, so that they hide no race from ThreadSanitizer.
std::atomic<std::size_t> g_objects = 0;
std::atomic<bool> g_isLost = false;

bool IsLost() {
    return g_isLost.load(std::memory_order_relaxed);
}

// With no context current, every call does nothing, as on one that is lost.
void LoseContext() {
    g_isLost.store(true, std::memory_order_relaxed);
    // Mesa would leak the names of the markers that are open.
    GLint depth = 0;
    for (glGetIntegerv(GL_DEBUG_GROUP_STACK_DEPTH, &depth); depth > 1; --depth)
        glPopDebugGroup();
#ifdef _WIN32
    wglMakeCurrent(nullptr, nullptr);
#else
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
#endif
}

bool CallFails() {
    const eFault* fault = g_gl.faults->NextCall();
    if (fault != nullptr && *fault == eFault::OutOfMemory)
        g_gl.isOutOfMemory = true;
    else if (fault != nullptr)
        LoseContext();
    return fault != nullptr || IsLost();
}

enum class eCall : std::uint8_t { MayFail, Creates, Deletes };

// `loaded` is glad's pointer, which serves to tell the functions apart.
template <eCall kind, auto& loaded, typename = std::remove_reference_t<decltype(loaded)>>
struct sHook;

template <eCall kind, auto& loaded, typename Result, typename... Arguments>
struct sHook<kind, loaded, Result(GLAD_API_PTR*)(Arguments...)> {
    static inline Result(GLAD_API_PTR* original)(Arguments...) = nullptr;

    static Result GLAD_API_PTR Call(Arguments... arguments) {
        if constexpr (kind == eCall::Deletes) {
            // Dihedral deletes one at a time, and only a fence that was never set is null.
            g_objects.fetch_sub((static_cast<bool>(arguments) && ...) ? 1 : 0, std::memory_order_relaxed);
        } else {
            if (CallFails())
                return Result();
            g_objects.fetch_add(kind == eCall::Creates ? 1 : 0, std::memory_order_relaxed);
        }
        return original(arguments...);
    }

    static GlFunction Around(GlFunction function) {
        original = reinterpret_cast<decltype(original)>(function);
        return reinterpret_cast<GlFunction>(&Call);
    }
};

PFNGLGETERRORPROC g_getError = nullptr;

// The errors that follow from a failed call come first, as a driver with several flags may give them.
GLenum GLAD_API_PTR GetError() {
    if (IsLost())
        return GL_NO_ERROR;
    const GLenum error = g_getError();
    return error == GL_NO_ERROR && g_gl.faults->IsOnItsThread() && std::exchange(g_gl.isOutOfMemory, false)
               ? GL_OUT_OF_MEMORY
               : error;
}

// The least that a driver has to say: once, after which its reset is complete.
GLenum GLAD_API_PTR GetResetStatus() {
    return IsLost() && !(g_gl.faults->IsOnItsThread() && std::exchange(g_gl.hasToldOfLoss, true))
               ? GL_UNKNOWN_CONTEXT_RESET
               : GL_NO_ERROR;
}

PFNGLGETSTRINGPROC g_getString = nullptr;
PFNGLFENCESYNCPROC g_makeFence = nullptr;
PFNGLCLIENTWAITSYNCPROC g_waitForFence = nullptr;

const GLubyte* GLAD_API_PTR GetString(GLenum name) {
    const char* posed = name == GL_RENDERER ? g_gl.faults->NextAdapterName() : nullptr;
    return posed != nullptr ? reinterpret_cast<const GLubyte*>(posed) : g_getString(name);
}

GLsync GLAD_API_PTR MakeFence(GLenum condition, GLbitfield flags) {
    std::shift_right(g_gl.latestFences.begin(), g_gl.latestFences.end(), 1);
    ++g_gl.fencesAhead;
    return g_gl.latestFences[0] = g_makeFence(condition, flags);
}

GLenum GLAD_API_PTR WaitForFence(GLsync fence, GLbitfield flags, GLuint64 nanoseconds) {
    const auto found = std::find(g_gl.latestFences.begin(), g_gl.latestFences.end(), fence);
    if (nanoseconds > 0 && found != g_gl.latestFences.end())
        g_gl.fencesAhead = std::min(g_gl.fencesAhead, static_cast<std::size_t>(found - g_gl.latestFences.begin()));
    return g_waitForFence(fence, flags, nanoseconds);
}

template <typename Function>
GlFunction Substitute(GlFunction found, Function& original, Function replacement) {
    original = reinterpret_cast<Function>(found);
    return reinterpret_cast<GlFunction>(replacement);
}

GlFunction Intercept(std::string_view name, GlFunction function) {
    if (g_gl.faults == nullptr)
        return function;
    if (name == "glGetError") {
        g_gl = {g_gl.faults}; // for a new context
        g_isLost = false;
        return Substitute(function, g_getError, &GetError);
    }
    if (name == "glGetString")
        return Substitute(function, g_getString, &GetString);
    if (name == "glClientWaitSync")
        return Substitute(function, g_waitForFence, &WaitForFence);
    if (name == "glFenceSync")
        function = Substitute(function, g_makeFence, &MakeFence);
    if (name == "glGetGraphicsResetStatus")
        return reinterpret_cast<GlFunction>(&GetResetStatus);

    using enum eCall;
    static constexpr std::pair<std::string_view, GlFunction (*)(GlFunction)> hooks[]{
        {"glCreateBuffers", sHook<Creates, glad_glCreateBuffers>::Around},
        {"glCreateFramebuffers", sHook<Creates, glad_glCreateFramebuffers>::Around},
        {"glCreateProgram", sHook<Creates, glad_glCreateProgram>::Around},
        {"glCreateQueries", sHook<Creates, glad_glCreateQueries>::Around},
        {"glCreateSamplers", sHook<Creates, glad_glCreateSamplers>::Around},
        {"glCreateShader", sHook<Creates, glad_glCreateShader>::Around},
        {"glCreateTextures", sHook<Creates, glad_glCreateTextures>::Around},
        {"glCreateVertexArrays", sHook<Creates, glad_glCreateVertexArrays>::Around},
        {"glFenceSync", sHook<Creates, glad_glFenceSync>::Around},
        {"glGenTextures", sHook<Creates, glad_glGenTextures>::Around},
        {"glDeleteBuffers", sHook<Deletes, glad_glDeleteBuffers>::Around},
        {"glDeleteFramebuffers", sHook<Deletes, glad_glDeleteFramebuffers>::Around},
        {"glDeleteProgram", sHook<Deletes, glad_glDeleteProgram>::Around},
        {"glDeleteQueries", sHook<Deletes, glad_glDeleteQueries>::Around},
        {"glDeleteSamplers", sHook<Deletes, glad_glDeleteSamplers>::Around},
        {"glDeleteShader", sHook<Deletes, glad_glDeleteShader>::Around},
        {"glDeleteSync", sHook<Deletes, glad_glDeleteSync>::Around},
        {"glDeleteTextures", sHook<Deletes, glad_glDeleteTextures>::Around},
        {"glDeleteVertexArrays", sHook<Deletes, glad_glDeleteVertexArrays>::Around},
        {"glMapNamedBufferRange", sHook<MayFail, glad_glMapNamedBufferRange>::Around},
        {"glNamedBufferStorage", sHook<MayFail, glad_glNamedBufferStorage>::Around},
        {"glTextureStorage2D", sHook<MayFail, glad_glTextureStorage2D>::Around},
        {"glTextureStorage2DMultisample", sHook<MayFail, glad_glTextureStorage2DMultisample>::Around},
        {"glTextureStorage3D", sHook<MayFail, glad_glTextureStorage3D>::Around},
    };
    const auto* hook =
        std::find_if(std::begin(hooks), std::end(hooks), [&](const auto& of) { return of.first == name; });
    return hook != std::end(hooks) ? hook->second(function) : function;
}

#ifdef _WIN32

HMODULE OpenGLLibrary() {
    return GetModuleHandleW(L"opengl32.dll");
}

GlFunction Exported(const char* name) {
    return reinterpret_cast<GlFunction>(GetProcAddress(OpenGLLibrary(), name));
}

GlFunction WINAPI FindFunction(const char* name) {
    const GlFunction exported = Exported(name);
    const auto findExtension = reinterpret_cast<GlFunction(WINAPI*)(const char*)>(Exported("wglGetProcAddress"));
    return Intercept(name, exported != nullptr ? exported : findExtension(name));
}

#endif

class cOpenGLHooks final : public cDriverFaults::iHooks {
public:
    explicit cOpenGLHooks(cDriverFaults& faults) {
        g_gl = {&faults};
        g_objects = 0;
        g_isLost = false;
    }
    ~cOpenGLHooks() override { g_gl = {}; }

    std::size_t LeakedObjects() override { return g_objects; }
    std::size_t FramesAhead() const override { return g_gl.fencesAhead; }

#ifdef _WIN32
private:
    cPatch<decltype(FindFunction)> m_patch{ImportOf(L"opengl32.dll", "wglGetProcAddress"), FindFunction};
#endif
};

} // namespace

std::unique_ptr<cDriverFaults::iHooks> HookOpenGL(cDriverFaults& faults) {
    return std::make_unique<cOpenGLHooks>(faults);
}

} // namespace dihedral::tests

#ifndef _WIN32
// NOLINTNEXTLINE(readability-identifier-naming): this takes the place of EGL's own.
extern "C" void (*eglGetProcAddress(const char* procname))() {
    static const auto original = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(RTLD_NEXT, "eglGetProcAddress"));
    return dihedral::tests::Intercept(procname, original(procname));
}
#endif
