#include "../Harness.h"
#include "DriverHooks.h"

namespace dihedral::tests {

cDriverFaults::cDriverFaults() {
#ifndef _WIN32
    // A headless device keeps Mesa's driver loaded. Once unloaded, its globals' memory looks leaked to LeakSanitizer.
    cOwnDeviceTest().Start();
#endif
#ifdef DIHEDRAL_DIRECT3D
    m_direct3D = HookDirect3D(*this);
#endif
#ifdef DIHEDRAL_OPENGL
    m_openGL = HookOpenGL(*this);
#endif
}

cDriverFaults::~cDriverFaults() {
    Graphics::CleanUp();
    CHECK(LeakedObjects() == 0);
}

void cDriverFaults::Arm(std::size_t index, eFault fault) {
    m_callToFail = m_calls + index;
    m_fault = fault;
}

bool cDriverFaults::Disarm() {
    return std::exchange(m_callToFail, SIZE_MAX) < m_calls;
}

std::size_t cDriverFaults::LeakedObjects() {
    return (m_direct3D ? m_direct3D->LeakedObjects() : 0) + (m_openGL ? m_openGL->LeakedObjects() : 0);
}

std::size_t cDriverFaults::FramesAhead() const {
    return (Graphics::Device().api == eApi::OpenGL ? m_openGL : m_direct3D)->FramesAhead();
}

const char* cDriverFaults::NextAdapterName() {
    if (m_hiddenSearches == 0)
        return m_posesAsGpu ? posedGpu : nullptr;
    --m_hiddenSearches;
    return "Test SwiftShader";
}

const eFault* cDriverFaults::NextCall() {
    return IsOnItsThread() && m_calls++ == m_callToFail ? &m_fault : nullptr;
}

} // namespace dihedral::tests
