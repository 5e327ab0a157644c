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

cSharedGlContext::~cSharedGlContext() {
    if (m_context != EGL_NO_CONTEXT)
        eglDestroyContext(m_display, m_context);
}

// The context is made when it is first needed, since most programs never need it.
void cSharedGlContext::ShareWithCurrent(bool reportsResets) {
    m_display = eglGetCurrentDisplay();
    m_sharesWith = eglGetCurrentContext();
    m_reportsResets = reportsResets;
}

cResult cSharedGlContext::RunInside(const std::function<cResult()>& work) {
    const std::lock_guard lock(m_mutex);
    if (m_sharesWith == EGL_NO_CONTEXT)
        return {};
    const cGlContext::cKeepCurrent keepCurrent;
    const EGLenum ownApi = eglQueryAPI();
    eglBindAPI(EGL_OPENGL_API);
    if (m_context == EGL_NO_CONTEXT)
        m_context = CreateSharedContext(m_display, m_sharesWith, m_reportsResets);
    cResult result;
    if (m_context != EGL_NO_CONTEXT && eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context) == EGL_TRUE)
        result = work();
    eglReleaseThread();
    eglBindAPI(ownApi);
    return result;
}

} // namespace dihedral
