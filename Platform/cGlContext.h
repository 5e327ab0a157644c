#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Platform/sSurface.h>

#include <memory>
#include <vector>

namespace dihedral {

// An OpenGL 4.5 core context for any number of windows, current on the thread that initialises it.
class cGlContext {
public:
    using Function = void (*)();

    // A GPU or a software rasteriser. The default leaves the choice to the system, as WGL always does.
    struct sGpu {
        void* handle = nullptr;
        bool isSoftware = false;
    };

    // Makes the thread's context current again when it ends.
    class cKeepCurrent {
    public:
        cKeepCurrent();
        cKeepCurrent(const cKeepCurrent&) = delete;
        cKeepCurrent& operator=(const cKeepCurrent&) = delete;
        ~cKeepCurrent();

    private:
        void* m_display; // or device context
        void* m_context;
        [[maybe_unused]] void* m_drawSurface = nullptr;
        [[maybe_unused]] void* m_readSurface = nullptr;
    };

    cGlContext();
    cGlContext(const cGlContext&) = delete;
    cGlContext& operator=(const cGlContext&) = delete;
    ~cGlContext();

    // With `reportsResets` it tells of GPU resets, where the driver can. `gpu` is a handle from Gpus. A window gets
    // the system's choice instead, where the driver lets no program choose.
    cResult Initialize(const sSurface& surface, bool debug, bool reportsResets = true, void* gpu = nullptr);
    // Lets it draw into a window, as it can into the one that it was initialised for. Each is known by its handle.
    cResult AddWindow(const sSurface& surface);
    // The context stays current, and the window may then be destroyed.
    void RemoveWindow(std::uintptr_t window);
    // Makes framebuffer 0 that window's, and has SwapBuffers show it.
    cResult SelectWindow(std::uintptr_t window);
    cResult SwapBuffers(bool vsync);
    // A context is current on one thread at a time, so the one must leave before another enters.
    void LeaveThread();
    void EnterThread();
    static std::vector<sGpu> Gpus();
    // Whether the user has told the driver which GPU this program gets.
    static bool HasUserChosenGpu();
    static Function FindFunction(const char* name);

private:
    struct sState;
    std::unique_ptr<sState> m_state;
};

} // namespace dihedral
