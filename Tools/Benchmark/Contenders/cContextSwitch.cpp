#include "cContextSwitch.h"

#if defined(DIHEDRAL_OPENGL) && defined(_WIN32)
#include <windows.h>
#elif defined(DIHEDRAL_OPENGL)
#define EGL_NO_X11
#include <EGL/egl.h>
#endif

namespace dihedral::Benchmark {

void cContextSwitch::Remember() {
#if defined(DIHEDRAL_OPENGL) && defined(_WIN32)
    m_display = wglGetCurrentDC();
    m_context = wglGetCurrentContext();
#elif defined(DIHEDRAL_OPENGL)
    m_display = eglGetCurrentDisplay();
    m_context = eglGetCurrentContext();
#endif
}

void cContextSwitch::Restore() const {
    if (m_context == nullptr)
        return;
#if defined(DIHEDRAL_OPENGL) && defined(_WIN32)
    wglMakeCurrent(static_cast<HDC>(m_display), static_cast<HGLRC>(m_context));
#elif defined(DIHEDRAL_OPENGL)
    eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context);
#endif
}

} // namespace dihedral::Benchmark
