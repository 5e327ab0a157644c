#pragma once

#include "View.h"

// The view that a draw list, on any thread, can expect to be submitted under. A wrong guess costs only time.
namespace dihedral::Internal {

void NoteSubmittedCamera(const sCameraSettings& camera);
void NoteSubmittedList(const cDrawListState& list, const sRecordingView& view);
// By default, the camera that was last submitted. It does nothing to a list that has draws.
void ExpectCamera(cDrawListState& list, const std::optional<sCameraSettings>& camera = {});

} // namespace dihedral::Internal
