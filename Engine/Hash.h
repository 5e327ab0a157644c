#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace dihedral {

/// XXH3, 64 bits: the same on every platform, so it may be stored. It detects damage, not tampering.
std::uint64_t Hash(std::span<const std::byte> bytes, std::uint64_t seed = 0);

inline std::uint64_t Hash(std::string_view text, std::uint64_t seed = 0) {
    return Hash(std::as_bytes(std::span(text)), seed);
}

} // namespace dihedral
