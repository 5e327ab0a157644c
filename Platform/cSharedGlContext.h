#pragma once

#include <Dihedral/Engine/cResult.h>

#include <functional>
#include <memory>
#include <mutex>

namespace dihedral {

// An OpenGL context that shares its objects with another, for other threads to compile shaders in.
class cSharedGlContext {
public:
    cSharedGlContext();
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
    struct sState;
    std::unique_ptr<sState> m_state; // null if there is nothing to share with
};

} // namespace dihedral
