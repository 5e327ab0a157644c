#pragma once

#include <Dihedral/Engine/cResult.h>

#include <cstdint>

/// Meshes, textures, buffers, effects, materials and models may be made and changed on any thread. Such a call does its
/// checks and its work there, and leaves an upload, which a later RenderFrame gives to the GPU. See docs/threads.md.
namespace dihedral::Graphics {

/// Whether this thread initialised Graphics.
bool IsFrameThread();
/// The time after which RenderFrame starts no further step of an upload: at first, 0.001. It always takes one step.
void SetUploadBudget(double seconds);
/// Does every upload that is waiting, and frees what other threads have destroyed, as a loading screen might. Only the
/// frame's thread may call it.
cResult FinishUploads();
/// The memory that waiting uploads hold. Any thread may ask.
std::uint64_t WaitingUploadBytes();

} // namespace dihedral::Graphics
