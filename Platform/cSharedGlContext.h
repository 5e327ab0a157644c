#pragma once

#include <Dihedral/Engine/cResult.h>

#include <functional>
#include <mutex>

namespace dihedral {

// An OpenGL context that shares its objects with another, for other threads to compile shaders in.
class cSharedGlContext {
public:
    cSharedGlContext() = default;
    cSharedGlContext(const cSharedGlContext&) = delete;
    cSharedGlContext& operator=(const cSharedGlContext&) = delete;
    ~cSharedGlContext();

    // Contexts share only if they agree on whether they tell of GPU resets.
    void ShareWithCurrent(bool reportsResets);
    // Runs `work`, which does not throw, on one thread at a time, and then gives the thread its own context back. Where
    // the driver has no such context, it succeeds without running it.
    cResult RunInside(const std::function<cResult()>& work);

private:
    std::mutex m_mutex;
    void* m_display = nullptr; // or device context
    void* m_context = nullptr;
    [[maybe_unused]] void* m_sharesWith = nullptr;
    [[maybe_unused]] bool m_reportsResets = false;
};

} // namespace dihedral
