#pragma once

#include "cDriverFaults.h"

namespace dihedral::tests {

class cDriverFaults::iHooks {
public:
    iHooks() = default;
    iHooks(const iHooks&) = delete;
    iHooks& operator=(const iHooks&) = delete;
    virtual ~iHooks() = default;

    virtual std::size_t LeakedObjects() = 0;
    virtual std::size_t FramesAhead() const = 0;
};

std::unique_ptr<cDriverFaults::iHooks> HookDirect3D(cDriverFaults& faults);
std::unique_ptr<cDriverFaults::iHooks> HookOpenGL(cDriverFaults& faults);

} // namespace dihedral::tests
