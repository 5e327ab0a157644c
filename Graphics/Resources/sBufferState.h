#pragma once

#include "../Backend/iBackend.h"
#include "cResourceState.h"
#include "cWaitingDraws.h"

namespace dihedral::Internal {

// Behind a cBuffer.
struct sBufferState final : cResourceState {
    sBufferState(const sResourceOrigin& origin, cWaitingDraws& draws, std::size_t byteCount)
        : cResourceState(origin), size(byteCount), native(draws) {}

    cResult CheckSize(const sLimits& limits, std::size_t contentBytes) const;
    // Whatever `contents` does not cover starts at 0.
    cResult Initialize(iBackend& backend, std::span<const std::byte> contents);
    // Whether [offset, offset + count) lies within the buffer, on multiples of 4.
    cResult CheckRange(std::size_t offset, std::size_t count) const;
    void Measure(sMemoryStatistics& memory) const override { memory.buffers += size; }
    void Release() override { native.Reset(); }

    const std::size_t size;
    cGuarded<iBuffer> native;
};

// Where an indirect draw or dispatch finds its counts.
struct sIndirectArguments {
    std::shared_ptr<sBufferState> buffer;
    std::size_t offset = 0;
};

} // namespace dihedral::Internal
