#pragma once

#include "../Backend/Natives.h"
#include "cResourceState.h"

namespace dihedral::Internal {

// Behind a cReadback.
struct sReadbackState final : cResourceState {
    using cResourceState::cResourceState;

    std::size_t Size() const { return ReadbackBytes(shape); }
    // Waits for the GPU.
    cResult Read(std::span<std::byte> output) const;
    void Release() override { native.reset(); }

    sImageShape shape;
    bool isFrame = false;
    std::unique_ptr<iReadback> native;
};

} // namespace dihedral::Internal
