#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace dihedral {

/// Hash, for bytes that come in pieces. Making one may throw std::bad_alloc.
class cRunningHash {
public:
    cRunningHash();
    ~cRunningHash();

    void Add(std::span<const std::byte> bytes);
    std::uint64_t Value() const;

private:
    struct sState;
    std::unique_ptr<sState> m_state;
};

} // namespace dihedral
