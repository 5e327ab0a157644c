#include "Device/Calls.h"

#include <Dihedral/Graphics/cReadback.h>

namespace dihedral {

using namespace Internal;

cResult cBuffer::Initialize(const sBufferDescriptor& descriptor) {
    return WithDevice("cBuffer::Initialize", [&](sDevice& device) -> cResult {
        device.collector.CollectAfterLists();
        const auto state = device.resources.Make<sBufferState>("buffer", descriptor.name, device.waitingDraws);
        const std::size_t size = descriptor.size != 0 ? descriptor.size : descriptor.contents.Size();
        DIHEDRAL_TRY(state->Initialize(*device.backend, size, descriptor.contents.Span()).Within(state->Label()));
        sAccess::Assign(*this, state);
        return {};
    });
}

cResult cBuffer::Update(cBytes contents, std::size_t offset) {
    return WithDevice("cBuffer::Update", [&](sDevice&) -> cResult {
        sBufferState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "buffer", state));
        DIHEDRAL_TRY(state->CheckRange(offset, contents.Size()));
        if (contents.Size() != 0)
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
