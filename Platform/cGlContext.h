#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Platform/sSurface.h>

#include <memory>

namespace dihedral {

// An OpenGL 4.5 core context for a window or for none, current on the thread that initialises it. It reports GPU
// resets where the driver can.
class cGlContext {
public:
    using Function = void (*)();

    cGlContext();
    cGlContext(const cGlContext&) = delete;
    cGlContext& operator=(const cGlContext&) = delete;
    ~cGlContext();

    cResult Initialize(const sSurface& surface, bool debug);
    cResult SwapBuffers(bool vsync);
    static Function FindFunction(const char* name);

private:
    struct sState;
    std::unique_ptr<sState> m_state;
};

} // namespace dihedral
