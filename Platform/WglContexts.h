#pragma once

#include "cGlContext.h"

#include <windows.h>

#include <array>

namespace dihedral {

// An OpenGL 4.5 core context, or null. Only a context that is current can reveal the function that makes one.
inline HGLRC CreateCoreContext(HDC device, HGLRC sharesWith, bool debug, bool reportsResets) {
    // From WGL_ARB_create_context, _profile and _robustness. The Windows SDK has no header for them.
    constexpr int majorVersion = 0x2091;
    constexpr int minorVersion = 0x2092;
    constexpr int flags = 0x2094;
    constexpr int debugFlag = 0x1;
    constexpr int profileMask = 0x9126;
    constexpr int coreProfile = 0x1;
    constexpr int resetStrategy = 0x8256;
    constexpr int loseContextOnReset = 0x8252;
    using Create = HGLRC(WINAPI*)(HDC, HGLRC, const int*);

    const auto create = reinterpret_cast<Create>(cGlContext::FindFunction("wglCreateContextAttribsARB"));
    // The list ends at the first name that is 0.
    const std::array wanted{majorVersion,
                            4,
                            minorVersion,
                            5,
                            profileMask,
                            coreProfile,
                            flags,
                            debug ? debugFlag : 0,
                            reportsResets ? resetStrategy : 0,
                            loseContextOnReset,
                            0};
    return create != nullptr ? create(device, sharesWith, wanted.data()) : nullptr;
}

} // namespace dihedral
