#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Platform/sSurface.h>

#include <memory>

namespace dihedral {

// An OpenGL 4.5 core context for a window or for none, current on the thread that initialises it.
class cGlContext {
public:
    using Function = void (*)();

    cGlContext();
    cGlContext(const cGlContext&) = delete;
    cGlContext& operator=(const cGlContext&) = delete;
    ~cGlContext();

    // With `reportsResets` it tells of GPU resets, where the driver can.
    cResult Initialize(const sSurface& surface, bool debug, bool reportsResets = true);
    cResult SwapBuffers(bool vsync);
    static Function FindFunction(const char* name);

private:
    struct sState;
    std::unique_ptr<sState> m_state;
};

} // namespace dihedral
