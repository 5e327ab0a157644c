#pragma once

#include <Dihedral/Engine/Images/sImage.h>

#include <cstdint>

namespace dihedral {

/// How two pictures differ. A pixel's difference is that of its most different channel, alpha included.
struct sImageComparison {
    std::uint32_t largestDifference = 0; ///< 0 to 255.
    std::uint64_t pixelsBeyondTolerance = 0;
    double shareWithinTolerance = 0; ///< 0 to 1.
    /// RGBA8Srgb. Black where equal, blue within the tolerance, and red rising to yellow beyond it.
    sImage heatMap{};
};

/// Compares the stored bytes of the first mip and layer. Both images must have the same width, height and number of
/// channels, and 8 bits a channel. A difference equal to `tolerance` is within it. On failure `comparison` is
/// unchanged.
cResult CompareImages(const sImage& first, const sImage& second, std::uint32_t tolerance, sImageComparison& comparison);

} // namespace dihedral
