#pragma once

#include "../Resources/cMeshState.h"

#include <Dihedral/Graphics/sDraw.h>

namespace dihedral::Internal {

// A draw that has passed its checks.
struct sCheckedDraw {
    std::uint32_t range = 0;
    const void* constants = nullptr;
    glm::vec4 sphere{0};
};

// Whether both are alive and the shader has no Object block, which leaves only the transform to check.
inline bool IsPlainDraw(const sBinding& binding, const sMeshHandle& mesh) {
    const std::uint32_t session = mesh.Session();
    return session == binding.session && session != 0 && binding.objectBlock == nullptr;
}

// Reads nothing but its arguments, so any thread may call it for a mesh that has no uploads.
cResult CheckDraw(const sBinding& binding, const cMeshState* mesh, const sDraw& draw, sCheckedDraw& checked);

} // namespace dihedral::Internal
