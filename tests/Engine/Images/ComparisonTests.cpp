#include "ImageBytes.h"

#include <Dihedral/Engine/Images/Comparison.h>

namespace dihedral::tests {

TEST_CASE("A comparison judges each pixel by its most different channel", "[images]") {
    const sImage first = ImageOf({2, 2}, PackBytes({9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 255}));
    const sImage second =
        ImageOf({2, 2, eFormat::RGBA8}, PackBytes({9, 9, 9, 9, 7, 11, 9, 9, 9, 9, 12, 9, 9, 9, 9, 55}));
    sImageComparison comparison;
    REQUIRE(CompareImages(first, second, 2, comparison));
    CHECK(comparison.largestDifference == 200);
    CHECK(comparison.pixelsBeyondTolerance == 2);
    CHECK(comparison.shareWithinTolerance == 0.5);
    CHECK(comparison.heatMap ==
          ImageOf({2, 2}, PackBytes({0, 0, 0, 255, 0, 0, 160, 255, 255, 3, 0, 255, 255, 200, 0, 255})));

    REQUIRE(CompareImages(first, first, 0, comparison));
    CHECK(comparison.largestDifference == 0);
    CHECK(comparison.shareWithinTolerance == 1);
}

TEST_CASE("Images that cannot be compared are refused", "[images]") {
    const sImage wide = ImageOf({2, 1}, NoiseBytes(8));
    const auto refused = [&](const sImage& other, std::initializer_list<std::string_view> words) {
        sImageComparison comparison;
        CheckFailure(CompareImages(wide, other, 0, comparison), eResult::InvalidArgument, words);
    };
    refused(ImageOf({1, 2}, NoiseBytes(8)), {"2x1", "1x2"});
    refused(ImageOf({2, 1, eFormat::R8}, NoiseBytes(2)), {"RGBA8Srgb", "2x1 R8"});
    refused(ImageOf({2, 1, eFormat::RGB10A2}, NoiseBytes(8)), {"second image", "RGB10A2"});
    refused(ImageOf({2, 1}, NoiseBytes(7)), {"7 bytes", "8"});
}

} // namespace dihedral::tests
