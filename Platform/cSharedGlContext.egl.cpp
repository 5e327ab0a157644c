#include "cSharedGlContext.h"

#include "cGlContext.h"

#include <array>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace dihedral {
namespace {

EGLContext CreateSharedContext(EGLDisplay display, EGLContext other, bool reportsResets) {
    std::array<EGLint, 3> sameConfig{EGL_CONFIG_ID, 0, EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;
    if (eglQueryContext(display, other, EGL_CONFIG_ID, &sameConfig[1]) == EGL_TRUE && sameConfig[1] != 0)
        eglChooseConfig(display, sameConfig.data(), &config, 1, &count);
    const std::array<EGLint, 9> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                       4,
                                       EGL_CONTEXT_MINOR_VERSION,
                                       5,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                       EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                       EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                       reportsResets ? EGL_LOSE_CONTEXT_ON_RESET : EGL_NO_RESET_NOTIFICATION,
                                       EGL_NONE};
    return eglCreateContext(display, config, other, wanted.data());
}

} // namespace

struct cSharedGlContext::sState {
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext sharesWith = eglGetCurrentContext();
    bool reportsResets = false;
    EGLContext context = EGL_NO_CONTEXT; // made when it is first needed, since most programs never need it

    ~sState() {
        if (context != EGL_NO_CONTEXT)
            eglDestroyContext(display, context);
    }
};

cSharedGlContext::cSharedGlContext() = default;
cSharedGlContext::~cSharedGlContext() = default;

void cSharedGlContext::ShareWithCurrent(bool reportsResets) {
    m_state = std::make_unique<sState>();
    m_state->reportsResets = reportsResets;
}

cResult cSharedGlContext::RunInside(const std::function<cResult()>& work) {
    if (!m_state)
        return {};
    const std::lock_guard lock(m_mutex);
    auto& [display, sharesWith, reportsResets, context] = *m_state;
    const cGlContext::cKeepCurrent keepCurrent;
    const EGLenum ownApi = eglQueryAPI();
    eglBindAPI(EGL_OPENGL_API);
    if (context == EGL_NO_CONTEXT)
        context = CreateSharedContext(display, sharesWith, reportsResets);
    cResult result;
    if (context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE)
        result = work();
    eglReleaseThread();
    eglBindAPI(ownApi);
    return result;
}

} // namespace dihedral
