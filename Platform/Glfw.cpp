#include "Glfw.h"

namespace dihedral {
namespace {

int g_glfwUses = 0;
bool g_hasStartedGlfw = false;

} // namespace

cGlfwUse::~cGlfwUse() {
    if (m_hasBegun && --g_glfwUses == 0 && std::exchange(g_hasStartedGlfw, false))
        glfwTerminate();
}

cResult cGlfwUse::Begin(const char* what) {
    // GLFW has no call that asks whether it runs, but its timer does so only then.
    if (glfwGetTimerFrequency() == 0) {
#if !defined(_WIN32) && defined(GLFW_PLATFORM_X11)
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
        if (glfwInit() != GLFW_TRUE)
            return GlfwFailure(what);
        g_hasStartedGlfw = true;
    }
    m_hasBegun = true;
    ++g_glfwUses;
    return {};
}

bool cGlfwUse::IsAny() {
    return g_glfwUses != 0;
}

cResult GlfwFailure(const char* what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    return cResult::Failure(eResult::Unsupported, what, ": ", reason != nullptr ? reason : "no reason given");
}

} // namespace dihedral
