#include "sBufferState.h"

#include "Slices.h"

namespace dihedral::Internal {

cResult sBufferState::CheckSize(const sLimits& limits, std::size_t contentBytes) const {
    if (size > limits.bufferBytes)
        return cResult::Failure(Checks::limit, Label(), ": it has ", size, " bytes, and the limit is ",
                                limits.bufferBytes);
    if (size == 0 || size % 4 != 0 || contentBytes % 4 != 0 || contentBytes > size)
        return cResult::Failure(
            Checks::bufferRange, Label(), ": it has ", size, " bytes and ", contentBytes,
            " of contents; the size must be a multiple of 4 above 0, and the contents a multiple of 4 that fits");
    return {};
}

cResult sBufferState::Initialize(iBackend& backend, std::span<const std::byte> contents) {
    std::unique_ptr<iBuffer> buffer;
    DIHEDRAL_TRY(backend.CreateBuffer(eBufferUse::Storage, size, Name(), buffer).Within(Label()));
    if (!contents.empty())
        buffer->Write(0, contents);
    for (std::size_t offset = contents.size(); offset < size; offset += sliceBytes)
        buffer->Write(offset, ZeroSlice(std::min(sliceBytes, size - offset)));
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
