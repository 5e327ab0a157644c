#pragma once

#include "../Backend/iBackend.h"
#include "cRangeAllocator.h"
#include "cScratchArray.h"

namespace dihedral::Internal {

// A vertex or index buffer that many meshes share, measured in units of one vertex or of four bytes of indices. New
// contents wait in memory, so that neighbouring ranges reach the GPU in one upload.
class cArena {
public:
    cArena(iBackend& backend, eBufferUse use, std::uint32_t unitBytes)
        : m_backend(backend), m_use(use), m_unitBytes(unitBytes) {}

    bool Holds(eBufferUse use, std::uint32_t unitBytes) const { return m_use == use && m_unitBytes == unitBytes; }
    const iBuffer* Buffer() const { return m_buffer.get(); }
    std::uint64_t Bytes() const { return std::uint64_t{m_ranges.Capacity()} * m_unitBytes; }
    std::uint64_t BytesInUse() const { return std::uint64_t{m_ranges.Used()} * m_unitBytes; }

    // Grows the buffer if it must. `offset` stays empty if that would make it too large to share.
    cResult Allocate(std::uint32_t units, std::optional<std::uint32_t>& offset);
    void Free(std::uint32_t offset, std::uint32_t units) { m_ranges.Free(offset, units); }
    // Where to write a range's contents, at once.
    std::byte* Stage(std::uint32_t offset, std::uint32_t units);
    void Upload();
    // Gives back large memory that has gone unused for a while.
    void EndFrame();

private:
    struct sUpload {
        std::size_t offset;
        std::size_t size;
    };

    cResult Grow(std::uint32_t capacity);

    iBackend& m_backend;
    eBufferUse m_use;
    std::uint32_t m_unitBytes;
    std::unique_ptr<iBuffer> m_buffer;
    cRangeAllocator m_ranges;
    cScratchArray<std::byte> m_staged;
    std::vector<sUpload> m_uploads;
    std::uint32_t m_idleFrames = 0;
};

} // namespace dihedral::Internal
