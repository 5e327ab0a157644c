#pragma once

#include <cstdint>
#include <string>

namespace dihedral {

/// Why batches began. Each counts under the first reason that applies.
struct sBatchBreaks {
    std::uint32_t flush = 0; ///< A pass, camera, viewport, update, dispatch or the like came between.
    std::uint32_t order = 0; ///< The draws had to keep their order.
    std::uint32_t effect = 0;
    std::uint32_t material = 0; ///< Another sampler or buffer, or a texture that is not in the same page.
    std::uint32_t geometry = 0; ///< Another vertex layout, index size or primitive, or a mirroring transform.
};

/// The work of one frame, over all of its passes.
struct sFrameStatistics {
    std::uint64_t objects = 0;       ///< Sent to the GPU.
    std::uint64_t culledObjects = 0; ///< Dropped as outside the view.
    std::uint32_t batches = 0;       ///< Runs of objects with no state change between them.
    std::uint32_t drawCalls = 0;     ///< Made to the API.
    std::uint32_t dispatches = 0;
    sBatchBreaks breaks{};
    std::uint64_t uploadedBytes = 0; ///< Of per-object data and constants.
    double batchingSeconds = 0;      ///< On the CPU, to group the draws and write their data.
};

/// The bytes that Dihedral has asked the GPU for.
struct sMemoryStatistics {
    std::uint64_t meshBuffers = 0;
    std::uint64_t meshBuffersInUse = 0; ///< The part of those that holds meshes.
    std::uint64_t textures = 0;         ///< Render targets and the window's too.
    std::uint64_t buffers = 0;          ///< Storage buffers and retained lists.
    std::uint64_t streams = 0;          ///< The rings for per-object data and constants.
};

/// The GPU's time for one pass or dispatch.
struct sPassTime {
    std::string name{};
    double seconds = 0;
};

} // namespace dihedral
