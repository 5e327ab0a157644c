#include <Dihedral/Engine/Images/Comparison.h>

#include "Codecs.h"

#include <algorithm>
#include <cstdlib>

namespace dihedral {
namespace {

cResult ValidateComparable(const sImage& image) {
    DIHEDRAL_TRY(ValidateImage(image));
    const sFormatInfo& info = Describe(image.shape.format);
    if (info.bytesPerBlock != info.channels || image.shape.format == eFormat::RGB10A2)
        return cResult::Failure(eResult::InvalidArgument, info.name, " does not have 8 bits a channel");
    return {};
}

void PaintHeat(std::uint32_t difference, std::uint32_t tolerance, std::byte* rgba) {
    if (difference > tolerance) {
        rgba[0] = std::byte{255};
        rgba[1] = static_cast<std::byte>(difference);
    } else if (difference > 0) {
        rgba[2] = std::byte{160};
    }
    rgba[3] = std::byte{255};
}

} // namespace

cResult CompareImages(const sImage& first, const sImage& second, std::uint32_t tolerance,
                      sImageComparison& comparison) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(ValidateComparable(first).Within("the first image"));
        DIHEDRAL_TRY(ValidateComparable(second).Within("the second image"));
        const sImageShape& a = first.shape;
        const sImageShape& b = second.shape;
        const std::size_t channels = Describe(a.format).channels;
        if (a.width != b.width || a.height != b.height || channels != Describe(b.format).channels)
            return cResult::Failure(eResult::InvalidArgument, "cannot compare ", a.width, 'x', a.height, ' ',
                                    Describe(a.format).name, " with ", b.width, 'x', b.height, ' ',
                                    Describe(b.format).name);

        const std::size_t pixels = std::size_t{a.width} * a.height;
        sImageComparison found{.heatMap = {{.width = a.width, .height = a.height}, std::vector<std::byte>(pixels * 4)}};
        for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
            std::uint32_t difference = 0;
            for (std::size_t byte = pixel * channels; byte < (pixel + 1) * channels; ++byte) {
                const int change = std::to_integer<int>(first.bytes[byte]) - std::to_integer<int>(second.bytes[byte]);
                difference = std::max(difference, static_cast<std::uint32_t>(std::abs(change)));
            }
            found.largestDifference = std::max(found.largestDifference, difference);
            found.pixelsBeyondTolerance += difference > tolerance ? 1 : 0;
            PaintHeat(difference, tolerance, &found.heatMap.bytes[pixel * 4]);
        }
        found.shareWithinTolerance =
            static_cast<double>(pixels - found.pixelsBeyondTolerance) / static_cast<double>(pixels);
        comparison = std::move(found);
        return {};
    });
}

} // namespace dihedral
