#include "sBufferState.h"

namespace dihedral::Internal {

cResult sBufferState::Initialize(iBackend& backend, std::size_t byteCount, std::span<const std::byte> contents) {
    if (const std::uint32_t limit = backend.Info().limits.bufferBytes; byteCount > limit)
        return cResult::Failure(Checks::limit, "it has ", byteCount, " bytes, and the limit is ", limit);
    if (byteCount == 0 || byteCount % 4 != 0 || contents.size() % 4 != 0 || contents.size() > byteCount)
        return cResult::Failure(
            Checks::bufferRange, "it has ", byteCount, " bytes and ", contents.size(),
            " of contents; the size must be a multiple of 4 above 0, and the contents a multiple of 4 that fits");
    std::unique_ptr<iBuffer> buffer;
    DIHEDRAL_TRY(backend.CreateBuffer(eBufferUse::Storage, byteCount, Name(), buffer));
    if (!contents.empty())
        buffer->Write(0, contents);
    const std::vector<std::byte> zeros(std::min<std::size_t>(byteCount - contents.size(), 1 << 20));
    for (std::size_t offset = contents.size(); offset < byteCount; offset += zeros.size())
        buffer->Write(offset, std::span(zeros).first(std::min(zeros.size(), byteCount - offset)));
    size = byteCount;
    native.Reset(std::move(buffer));
    return {};
}

cResult sBufferState::CheckRange(std::size_t offset, std::size_t count) const {
    if (offset > size || count > size - offset)
        return cResult::Failure(Checks::bufferRange, Label(), ": ", count, " bytes at offset ", offset,
                                " reach past its ", size);
    if (offset % 4 != 0 || count % 4 != 0)
        return cResult::Failure(Checks::bufferRange, Label(), ": the offset ", offset, " and the size ", count,
                                " must be multiples of 4");
    return {};
}

} // namespace dihedral::Internal
