#include "cSharedGlContext.h"

#include "WglContexts.h"
#include "cGlContext.h"

namespace dihedral {

// It has a hidden window of its own, since any of the game's may close.
struct cSharedGlContext::sState {
    cWglDrawable hidden{0};
    HGLRC context = nullptr;

    ~sState() {
        if (context != nullptr)
            wglDeleteContext(context);
    }
};

cSharedGlContext::cSharedGlContext() = default;
cSharedGlContext::~cSharedGlContext() = default;

// It is made at once, since drivers refuse to share with a context that is current on another thread.
void cSharedGlContext::ShareWithCurrent(bool reportsResets) {
    m_state = std::make_unique<sState>();
    if (int format = GetPixelFormat(wglGetCurrentDC()); m_state->hidden.EnsurePixelFormat(format))
        m_state->context = CreateCoreContext(m_state->hidden.Device(), wglGetCurrentContext(), false, reportsResets);
    if (m_state->context == nullptr)
        m_state.reset();
}

cResult cSharedGlContext::RunInside(const std::function<cResult()>& work) {
    const std::lock_guard lock(m_mutex);
    const cGlContext::cKeepCurrent keepCurrent;
    if (!m_state || wglMakeCurrent(m_state->hidden.Device(), m_state->context) == FALSE)
        return {};
    cResult result = work();
    wglMakeCurrent(nullptr, nullptr);
    return result;
}

} // namespace dihedral
