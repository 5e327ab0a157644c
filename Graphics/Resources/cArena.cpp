#include "cArena.h"

namespace dihedral::Internal {
namespace {

constexpr std::uint32_t smallestArenaBytes = 256 << 10;
// Every Direct3D 11 device can make a buffer of this size. A larger mesh gets a buffer of its own.
constexpr std::uint32_t largestSharedArenaBytes = 128 << 20;
// Staged bytes are uploaded while they are still in the cache.
constexpr std::size_t stagingBytes = 512 << 10;
constexpr std::uint32_t framesBeforeTrimming = 8;

} // namespace

cResult cArena::Allocate(std::uint32_t units, std::optional<std::uint32_t>& offset) {
    offset = m_ranges.Allocate(units);
    if (offset)
        return {};
    const std::uint32_t largest = largestSharedArenaBytes / m_unitBytes;
    const std::uint32_t needed = m_ranges.Capacity() - m_ranges.FreeAtEnd() + units;
    if (needed > largest && m_ranges.Used() != 0)
        return {};
    DIHEDRAL_TRY(
        Grow(std::max(needed, std::clamp(m_ranges.Capacity() * 2, smallestArenaBytes / m_unitBytes, largest))));
    offset = m_ranges.Allocate(units);
    return {};
}

cResult cArena::Grow(std::uint32_t capacity) {
    std::unique_ptr<iBuffer> buffer;
    DIHEDRAL_TRY(m_backend.CreateBuffer(m_use, std::size_t{capacity} * m_unitBytes,
                                        m_use == eBufferUse::Indices ? "Mesh indices" : "Mesh vertices", buffer));
    Upload();
    if (m_ranges.Used() != 0)
        buffer->Copy(0, *m_buffer, 0, std::size_t{m_ranges.Capacity() - m_ranges.FreeAtEnd()} * m_unitBytes);
    m_ranges.Grow(capacity);
    m_buffer = std::move(buffer);
    return {};
}

std::byte* cArena::Stage(std::uint32_t offset, std::uint32_t units) {
    const sUpload upload{std::size_t{offset} * m_unitBytes, std::size_t{units} * m_unitBytes};
    if (m_staged.size() + upload.size > stagingBytes)
        Upload();
    // Allocating first keeps the two lists in step if memory runs out.
    m_staged.Reserve(m_staged.size() + upload.size, m_staged.size());
    if (!m_uploads.empty() && m_uploads.back().offset + m_uploads.back().size == upload.offset)
        m_uploads.back().size += upload.size;
    else
        m_uploads.push_back(upload);
    m_idleFrames = 0;
    return m_staged.Extend(upload.size);
}

void cArena::Upload() {
    const std::byte* staged = m_staged.data();
    for (const sUpload& upload : m_uploads) {
        m_buffer->Write(upload.offset, {staged, upload.size});
        staged += upload.size;
    }
    m_uploads.clear();
    m_staged.Clear();
}

void cArena::EndFrame() {
    Upload();
    if (m_idleFrames < framesBeforeTrimming) {
        ++m_idleFrames;
        return;
    }
    if (m_staged.Capacity() > 2 * stagingBytes)
        m_staged = {};
    if (m_ranges.Used() == 0 && Bytes() > smallestArenaBytes) {
        m_buffer.reset();
        m_ranges = {};
    }
}

} // namespace dihedral::Internal
