#include "cSharedGlContext.h"

#include "WglContexts.h"
#include "cGlContext.h"

namespace dihedral {

cSharedGlContext::~cSharedGlContext() {
    if (m_context != nullptr)
        wglDeleteContext(static_cast<HGLRC>(m_context));
}

// It is made at once, since drivers refuse to share with a context that is current on another thread.
void cSharedGlContext::ShareWithCurrent(bool reportsResets) {
    m_display = wglGetCurrentDC();
    m_context = CreateCoreContext(wglGetCurrentDC(), wglGetCurrentContext(), false, reportsResets);
}

cResult cSharedGlContext::RunInside(const std::function<cResult()>& work) {
    const std::lock_guard lock(m_mutex);
    const cGlContext::cKeepCurrent keepCurrent;
    if (m_context == nullptr || wglMakeCurrent(static_cast<HDC>(m_display), static_cast<HGLRC>(m_context)) == FALSE)
        return {};
    cResult result = work();
    wglMakeCurrent(nullptr, nullptr);
    return result;
}

} // namespace dihedral
