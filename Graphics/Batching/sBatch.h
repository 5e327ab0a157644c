#pragma once

#include "../Types/sDrawCommand.h"
#include "cDrawQueue.h"

#include <Dihedral/Engine/Shaders/sShaderPackage.h>

namespace dihedral::Internal {

// Commands that share all their state.
struct sBatch {
    cBatchKey key;
    std::uint32_t firstCommand = 0;
    std::uint32_t commandCount = 0;
    std::uint32_t objects = 0;
    sCounts counts;
    bool keptItsPlace = false;
    bool isMixed = false; // its objects have several materials, and the key names their leader

    std::uint32_t Rows() const { return ShaderLimits::objectRows + key.ConstantRows(); }
};

// What batching gives: each batch's commands are a stretch of `commands`.
struct sBatches {
    std::span<const sBatch> batches;
    std::span<const sDrawCommand> commands;
};

} // namespace dihedral::Internal
