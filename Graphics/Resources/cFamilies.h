#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

namespace dihedral::Internal {

// The versions of materials that bind the same things, and so can be drawn in one batch. They have one effect, and
// differ at most in their constants and in which layers of the same texture pages they read.
struct sFamily {
    std::uint32_t number = 0; // small, and given out again once the family is gone
    std::uint64_t serial = 0; // the order in which families came into use
};

class cFamilies {
public:
    // The addresses of what is bound, and the numbers that say how.
    using Key = std::vector<std::uintptr_t>;

    std::shared_ptr<const sFamily> Find(const Key& key);
    // Every family's number is lower.
    std::uint32_t NumberLimit() const { return m_numberLimit; }
    // It allocates nothing.
    void ForgetUnused();

private:
    // Some unused ones stay, so that a game which changes textures in every frame allocates nothing.
    std::map<Key, std::shared_ptr<sFamily>> m_families;
    std::size_t m_sizeToForgetAt = 0;
    std::vector<std::uint32_t> m_freeNumbers;
    std::uint32_t m_numberLimit = 0;
    std::uint64_t m_lastSerial = 0;
};

} // namespace dihedral::Internal
