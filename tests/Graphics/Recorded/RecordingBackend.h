#pragma once

#include "../../../Graphics/Backend/iBackend.h"

#include <string>

namespace dihedral::tests {

/// One call of iBackend::Draw, with what was bound for it.
struct sRecordedDraw {
    std::vector<Internal::sDrawCommand> commands;
    Internal::sPipelineSpecification pipeline;
    /// The red of each object's colour, in the order in which the GPU would draw them.
    std::vector<float> reds;
};

/// What the recording back end has been asked to do.
struct sRecording {
    /// Such as "BeginPass Window" or "Write Bones". Markers and the making of objects are left out.
    std::vector<std::string> calls;
    std::vector<sRecordedDraw> draws;
    std::size_t pipelinesMade = 0;
    std::uint64_t copiedBytes = 0; ///< From buffer to buffer.
    /// Calls that iBackend's contract does not allow where they came.
    std::vector<std::string> violations;
    std::vector<std::string> pacing{}; ///< Each Present and WaitForRoom, after its window's handle.
};

/// A back end that needs no GPU: it draws nothing, and notes its calls in `recording`, which outlives it.
std::unique_ptr<Internal::iBackend> MakeRecordingBackend(sRecording& recording);

} // namespace dihedral::tests
