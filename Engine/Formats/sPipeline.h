#pragma once

#include <Dihedral/Engine/cResult.h>

#include <functional>

namespace dihedral {

/// Items pass through three stages, each in one of `slots` places that the caller keeps.
struct sPipeline {
    unsigned threads = 1;
    std::size_t slots = 1;
    std::function<cResult(std::size_t slot, bool& isLast)> read; ///< One at a time, in order.
    std::function<void(std::size_t slot)> process;               ///< Several at once.
    std::function<cResult(std::size_t slot)> commit;             ///< One at a time, in order.
    std::function<void()> afterCallersItem;
};

/// Stops at the failure of the earliest item, so the result does not depend on the threads.
cResult RunPipeline(const sPipeline& pipeline);

} // namespace dihedral
