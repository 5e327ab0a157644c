#pragma once

#include <glm/vec4.hpp>

#include <cstdint>

namespace dihedral::Internal {

/// What recording a draw needs. The mesh holds it by value, which saves a cache miss for each object.
struct sMeshHandle {
    glm::vec4 sphere{0};
    std::uint32_t range = 0;
    std::uint32_t session = 0;
};

} // namespace dihedral::Internal
