#pragma once

#include <glm/vec4.hpp>

#include <atomic>
#include <cstdint>

namespace dihedral::Internal {

/// What recording a draw needs. The mesh holds it by value, which saves a cache miss for each object.
struct sMeshHandle {
    glm::vec4 sphere{0};
    std::uint32_t range = 0;
    /// 0 while an upload from another thread may change the rest, so read it first.
    mutable std::uint32_t session = 0;

    std::uint32_t Session() const { return std::atomic_ref(session).load(std::memory_order_acquire); }
    void SetSession(std::uint32_t value) const { std::atomic_ref(session).store(value, std::memory_order_release); }
};

} // namespace dihedral::Internal
