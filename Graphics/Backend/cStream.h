#pragma once

#include "../Types/cPeakWatch.h"
#include "iBackend.h"

namespace dihedral::Internal {

// A ring for data that the GPU reads once. It grows until one frame fits, so a steady frame wraps at most once,
// and starts again when frames have become smaller.
class cStream {
public:
    cStream(iBackend& backend, eBufferUse use, std::string_view name, std::size_t alignment)
        : m_backend(backend), m_use(use), m_name(name), m_alignment(alignment) {}

    // Whatever reads the last mapped bytes must have been issued by now. `size` is not 0.
    cResult Map(std::size_t size, std::byte*& memory);
    void Unmap() { m_native->Unmap(); }
    cResult Write(std::span<const std::byte> bytes);
    void EndFrame();

    // Where the last mapped bytes are.
    const iBuffer& Buffer() const { return m_native->Buffer(); }
    std::uint32_t Offset() const { return static_cast<std::uint32_t>(m_offset); }
    std::uint64_t Bytes() const { return m_native ? std::uint64_t{m_capacity} * m_native->Copies() : 0; }

private:
    iBackend& m_backend;
    eBufferUse m_use;
    std::string_view m_name;
    std::size_t m_alignment;
    std::unique_ptr<iStream> m_native;
    std::size_t m_capacity = 0;
    std::size_t m_offset = 0;
    std::size_t m_end = 0;
    std::uint64_t m_frameBytes = 0;
    cPeakWatch m_peak;
};

} // namespace dihedral::Internal
