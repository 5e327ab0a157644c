#pragma once

#include <Dihedral/Engine/cResult.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace dihedral {

// Keeps GLFW running from Begin until its own end. The last one ends GLFW, unless the game had started that itself.
class cGlfwUse {
public:
    cGlfwUse() = default;
    cGlfwUse(const cGlfwUse&) = delete;
    cGlfwUse& operator=(const cGlfwUse&) = delete;
    ~cGlfwUse();

    // Call it once. `what` starts the message of a failure.
    cResult Begin(const char* what);
    static bool IsAny();

private:
    bool m_hasBegun = false;
};

// `what`, and then GLFW's last error.
cResult GlfwFailure(const char* what);

// Makes a call that tells of failure only through GLFW's last error. The error `harmless` counts as success.
template <typename Call>
cResult CheckGlfw(const char* what, eResult code, const Call& call, int harmless = GLFW_NO_ERROR) {
    glfwGetError(nullptr);
    call();
    const char* reason = nullptr;
    const int error = glfwGetError(&reason);
    return error == GLFW_NO_ERROR || error == harmless ? cResult{} : cResult::Failure(code, what, ": ", reason);
}

} // namespace dihedral
