#include "Device/Calls.h"
#include "Uploads/Uploads.h"

#include <Dihedral/Graphics/cReadback.h>

namespace dihedral {

using namespace Internal;

cResult cBuffer::Initialize(const sBufferDescriptor& descriptor) {
    return WithDeviceOnAnyThread("cBuffer::Initialize", [&](sDevice& device) -> cResult {
        const std::span<const std::byte> contents = descriptor.contents.Span();
        const std::size_t size = descriptor.size != 0 ? descriptor.size : contents.size();
        const auto state = device.resources.Make<sBufferState>("buffer", descriptor.name, device.waitingDraws, size);
        DIHEDRAL_TRY(state->CheckSize(device.backend->Info().limits, contents.size()));
        if (IsFrameThread()) {
            device.collector.CollectAfterLists();
            DIHEDRAL_TRY(state->Initialize(*device.backend, contents));
        } else {
            DIHEDRAL_TRY(Uploads::CreateBuffer(device.uploads, *device.backend, state, contents));
        }
        sAccess::Assign(*this, state);
        return {};
    });
}

cResult cBuffer::Update(cBytes contents, std::size_t offset) {
    return WithDeviceOnAnyThread("cBuffer::Update", [&](sDevice& device) -> cResult {
        sBufferState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "buffer", state));
        DIHEDRAL_TRY(state->CheckRange(offset, contents.Size()));
        if (contents.Size() == 0)
            return {};
        if (!IsFrameThread())
            return Uploads::UpdateBuffer(device.uploads, *device.backend, sAccess::Share<sBufferState>(*this), offset,
                                         contents.Span());
        state->native.Change().Write(offset, contents.Span());
        return {};
    });
}

cResult cBuffer::Copy(const cBuffer& source, std::size_t from, std::size_t to, std::size_t size) {
    return WithDevice("cBuffer::Copy", [&](sDevice&) -> cResult {
        sBufferState* state = nullptr;
        sBufferState* sourceState = nullptr;
        DIHEDRAL_TRY(Usable(*this, "buffer", state));
        DIHEDRAL_TRY(Usable(source, "source buffer", sourceState));
        if (state == sourceState)
            return cResult::Failure(Checks::writeHazard, state->Label(), " cannot be copied into itself");
        const std::size_t count = size != 0 ? size : sourceState->size - std::min(from, sourceState->size);
        DIHEDRAL_TRY(sourceState->CheckRange(from, count));
        DIHEDRAL_TRY(state->CheckRange(to, count));
        if (count != 0)
            state->native.Change().Copy(to, sourceState->native.Get(), from, count);
        return {};
    });
}

cResult cBuffer::Read(std::span<std::byte> output, std::size_t offset) const {
    if (output.empty())
        return WithDevice("cBuffer::Read", [&](sDevice&) -> cResult {
            sBufferState* state = nullptr;
            DIHEDRAL_TRY(Usable(*this, "buffer", state));
            return state->CheckRange(offset, 0);
        });
    cReadback readback;
    DIHEDRAL_TRY(readback.Request(*this, offset, output.size()));
    return readback.Read(output);
}

std::size_t cBuffer::Size() const {
    return IsInitialized() ? sAccess::State<sBufferState>(*this)->size : 0;
}

} // namespace dihedral
