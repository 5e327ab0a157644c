#include "cRunningHash.h"

#include <Dihedral/Engine/Hash.h>

// At -Og, GCC refuses the calls through pointers that xxHash forces inline.
#ifndef NDEBUG
#define XXH_NO_INLINE_HINTS 1
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace dihedral {

std::uint64_t Hash(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

struct cRunningHash::sState : XXH3_state_t {};

cRunningHash::cRunningHash() : m_state(std::make_unique<sState>()) {
    XXH3_64bits_reset(m_state.get());
}

cRunningHash::~cRunningHash() = default;

void cRunningHash::Add(std::span<const std::byte> bytes) {
    XXH3_64bits_update(m_state.get(), bytes.data(), bytes.size());
}

std::uint64_t cRunningHash::Value() const {
    return XXH3_64bits_digest(m_state.get());
}

} // namespace dihedral
