#include "Uploads.h"
#include "cSlicedBytes.h"

namespace dihedral::Internal {
namespace {

// Fills a new native buffer, which then becomes the buffer's own or is copied into it. So no draw sees half an update.
struct sBufferUpload {
    iBackend& backend;
    sBufferState& buffer;
    std::optional<std::size_t> updatedOffset;
    std::size_t size;
    cSlicedBytes contents;
    std::unique_ptr<iBuffer> native{};
    std::size_t written = 0;

    std::optional<cResult> Step() {
        if (!native)
            DIHEDRAL_TRY(backend.CreateBuffer(eBufferUse::Storage, size, buffer.Name(), native).Within(buffer.Label()));
        const auto append = [&](std::size_t offset, std::span<const std::byte> bytes) {
            native->Write(offset, bytes);
            written = offset + bytes.size();
        };
        if (contents.IsEmpty())
            append(written, ZeroSlice(std::min(sliceBytes, size - written)));
        else
            contents.WriteNext(append);
        if (written < size)
            return std::nullopt;
        if (updatedOffset)
            buffer.native.Change().Copy(*updatedOffset, *native, 0, size);
        else
            buffer.native.Reset(std::move(native));
        return cResult{};
    }
};

} // namespace

cResult Uploads::CreateBuffer(cUploadQueue& queue, iBackend& backend, const std::shared_ptr<sBufferState>& buffer,
                              std::span<const std::byte> contents) {
    return queue.Add(buffer, cUploadQueue::eRole::Creates, contents.size(),
                     StepOf(sBufferUpload{backend, *buffer, {}, buffer->size, cSlicedBytes(contents)}));
}

cResult Uploads::UpdateBuffer(cUploadQueue& queue, iBackend& backend, const std::shared_ptr<sBufferState>& buffer,
                              std::size_t offset, std::span<const std::byte> contents) {
    if (contents.size() > sliceBytes)
        return queue.Add(buffer, cUploadQueue::eRole::Changes, contents.size(),
                         StepOf(sBufferUpload{backend, *buffer, offset, contents.size(), cSlicedBytes(contents)}));
    return queue.Add(buffer, cUploadQueue::eRole::Changes, contents.size(),
                     [&state = *buffer, offset, bytes = std::vector(contents.begin(), contents.end())] {
                         state.native.Change().Write(offset, bytes);
                         return cResult{};
                     });
}

} // namespace dihedral::Internal
