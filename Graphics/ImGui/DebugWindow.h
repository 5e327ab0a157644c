#pragma once

namespace dihedral {

/// Between cImGui::BeginFrame and EndFrame: a window with the frame time, objects against API calls, why batches broke,
/// memory, the batching switch and, while Graphics::SetGpuTiming is on, the GPU time of each pass.
void ShowDebugWindow();

/// The same for Graphics::HotReloadErrors. It shows nothing while there are none.
void ShowHotReloadErrors();

} // namespace dihedral
