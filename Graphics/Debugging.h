#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sFrameStatistics.h>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

/// Ways to look into a frame, and to change a running game. Graphics.h includes this.
namespace dihedral::Graphics {

/// With batching off, each Draw is its own API call, in the same order, so the picture is the same. It starts off if
/// the environment sets DIHEDRAL_BATCHING=0.
void SetBatching(bool batching);
bool IsBatching();
/// Named markers for capture tools, nested up to 56 deep. Draws are not batched across their ends. A scope ends in the
/// pass and the frame where it began.
void BeginScope(std::string_view name);
void EndScope();
/// Has RenderDoc capture the next whole frame, and copies its file to `path`. The RenderFrame that ends it reports any
/// failure. Unsupported unless the program was started under RenderDoc.
cResult CaptureNextFrame(const std::filesystem::path& path);

/// While it is on, a change to a shader's source, or to a file that was given to a Load, takes effect between two
/// frames. A change that fails is logged, and the old version stays. It starts on if the environment sets
/// DIHEDRAL_HOT_RELOAD=1.
/// Since RenderFrame then changes loaded meshes and models, other threads must leave those alone while it runs.
void SetHotReload(bool reloads);
/// The messages of the changes that have failed and are not mended yet, or nothing.
std::string HotReloadErrors();

/// Of the frame that RenderFrame last finished.
const sFrameStatistics& Statistics();
/// As of now. It visits every resource.
sMemoryStatistics Memory();
/// While timing is on, PassTimes gives the GPU time of each pass and dispatch of a recent frame, without waiting. It is
/// empty for the first few frames. Draws outside any pass count as "Window".
void SetGpuTiming(bool timing);
std::span<const sPassTime> PassTimes();

} // namespace dihedral::Graphics
