#pragma once

#include "iBackend.h"

namespace dihedral::Internal {

// A marker around a block of code, if it has a name.
class cMarker {
public:
    cMarker(iBackend& backend, std::string_view name) : m_backend(name.empty() ? nullptr : &backend) {
        if (m_backend != nullptr)
            m_backend->BeginMarker(name);
    }
    cMarker(const cMarker&) = delete;
    cMarker& operator=(const cMarker&) = delete;
    ~cMarker() {
        if (m_backend != nullptr)
            m_backend->EndMarker();
    }

private:
    iBackend* m_backend;
};

// A pass around a block of code, which keeps what the target holds.
class cPassScope {
public:
    cPassScope(iBackend& backend, const iTarget& target) : m_backend(backend) { backend.BeginPass(target, {}); }
    cPassScope(const cPassScope&) = delete;
    cPassScope& operator=(const cPassScope&) = delete;
    ~cPassScope() { m_backend.EndPass(eSamples::Keep); }

private:
    iBackend& m_backend;
};

// A pass that draws nothing.
inline void ClearTarget(iBackend& backend, const iTarget& target, const sClear& clear) {
    backend.BeginPass(target, clear);
    backend.EndPass(eSamples::Keep);
}

} // namespace dihedral::Internal
