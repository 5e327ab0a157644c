#include "cStream.h"

#include <algorithm>
#include <cstring>

namespace dihedral::Internal {

cResult cStream::Map(std::size_t size, std::byte*& memory) {
    constexpr std::uint64_t smallestRing = 256 << 10;
    // A frame that is larger still wraps several times, which bounds the memory.
    constexpr std::uint64_t largestRing = 32 << 20;

    size = RoundUp(size, m_alignment);
    m_frameBytes += size;
    if (size > m_capacity - m_end) {
        if (size > m_capacity || std::min(m_frameBytes, largestRing) > m_capacity) {
            const std::uint64_t roomy = std::clamp(m_frameBytes + m_frameBytes / 2, smallestRing, largestRing);
            const std::size_t capacity = RoundUp(std::max(size, static_cast<std::size_t>(roomy)), m_alignment);
            DIHEDRAL_TRY(m_backend.CreateStream(m_use, capacity, m_name, m_native).Within(m_name));
            m_capacity = capacity;
        }
        m_end = 0;
    }
    DIHEDRAL_TRY(m_native->Map(m_end, size, memory));
    m_offset = m_end;
    m_end += size;
    return {};
}

void cStream::EndFrame() {
    if (m_peak.HasFallen(std::exchange(m_frameBytes, 0))) {
        m_native.reset();
        m_capacity = m_end = 0;
    }
}

cResult cStream::Write(std::span<const std::byte> bytes) {
    std::byte* memory = nullptr;
    DIHEDRAL_TRY(Map(bytes.size(), memory));
    std::memcpy(memory, bytes.data(), bytes.size());
    Unmap();
    return {};
}

} // namespace dihedral::Internal
