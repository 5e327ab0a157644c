#pragma once

#include <Dihedral/Engine/Images/sImage.h>

// Gets images ready to be textures. Call these on the device's thread; they may throw std::bad_alloc.
namespace dihedral::Internal {

// Direct3D 11 has no compressed texture of another size.
bool IsWholeBlocks(const sImageShape& shape);

// Gives a compressed image a plain format with the same channels, and leaves any other as it is. The GPU has the only
// decoder that is needed, so this waits for it.
cResult Decompress(sImage& image);

// Makes an image that was read as `content` mean the same to a shader, whatever its format.
cResult FitToContent(sImage& image, eImageContent content);

} // namespace dihedral::Internal
