#include <Dihedral/Engine/Hash.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace dihedral {

std::uint64_t Hash(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace dihedral
