#pragma once

#include <Dihedral/Engine/Images/sImage.h>

// Turns valid images of any format into the maps that shaders read. All of these may throw std::bad_alloc.
namespace dihedral {

/// Keeps the first `channels` of each pixel, if the image has more and a format has only those.
void KeepChannels(sImage& image, std::uint32_t channels);

/// For a 2D image, or an empty one.
void KeepFirstMip(sImage& image);

/// Makes a plain image of one channel grey: RGBA8Srgb, unless it holds floats, which are linear.
cResult SpreadGrey(sImage& image);

/// Reads 8- and 16-bit integers as fractions of their range, so that they can be filtered.
void NormaliseIntegers(sImage& image);

/// Makes an image that was read as `content` mean the same to a shader whatever its format. A colour of one channel
/// becomes grey. A normal's x and y run from 0 to 1, and grey normals are heights: white is a hundredth of the image's
/// width above black.
cResult FitToContent(sImage& image, eImageContent content);

/// Gives each pixel of `color` the opacity at its place in `mask`, which is that image's alpha channel if it uses one,
/// and otherwise its grey. Both are plain, and an empty `color` starts white. It ends as one mip of RGBA8 or RGBA8Srgb,
/// with the larger of the two sizes.
cResult TakeOpacity(const sImage& mask, sImage& color);

} // namespace dihedral
