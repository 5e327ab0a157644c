#include "Pictures.h"

#include "Results.h"

#include <Dihedral/Engine/Images/Comparison.h>

#include <catch2/interfaces/catch_interfaces_capture.hpp>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

namespace dihedral::tests {
namespace {

std::string ColorText(const glm::vec4& color) {
    return Concat('(', color.r, ", ", color.g, ", ", color.b, ", ", color.a, ')');
}

sImage ToEightBits(const sImageShape& shape, const Painter& stored) {
    sImage image{{.width = shape.width, .height = shape.height}, {}};
    for (int y = 0; y < static_cast<int>(shape.height); ++y) {
        for (int x = 0; x < static_cast<int>(shape.width); ++x) {
            const glm::vec4 color = stored(x, y);
            for (int channel = 0; channel < 4; ++channel)
                image.bytes.push_back(static_cast<std::byte>(std::lround(std::clamp(color[channel], 0.f, 1.f) * 255)));
        }
    }
    return image;
}

Painter StoredIn(const sImage& image) {
    return [&image](int x, int y) { return image.Pixel(x, y); };
}

std::string WriteEvidence(const sImage& actual, const Painter& expected, float tolerance) {
    static int failures = 0;
    std::string stem = Catch::getResultCapture().getCurrentTestName().substr(0, 60);
    std::replace_if(
        stem.begin(), stem.end(), [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
    const std::filesystem::path folder = std::filesystem::absolute("PictureFailures");
    std::filesystem::create_directories(folder);
    stem += Concat('-', ++failures);

    const sImage shown = ToEightBits(actual.shape, StoredIn(actual));
    const sImage wanted = ToEightBits(actual.shape, expected);
    sImageComparison comparison;
    REQUIRE(CompareImages(wanted, shown, static_cast<std::uint32_t>(tolerance * 255), comparison));
    std::string names;
    const auto write = [&](const char* suffix, const sImage& image) {
        const std::filesystem::path path = folder / (stem + suffix);
        CHECK(WritePng(path, image));
        names += Concat('\n', path);
    };
    write("-expected.png", wanted);
    write("-actual.png", shown);
    write("-heat.png", comparison.heatMap);
    return names;
}

// What each pixel must store. Where that is left open, it is what the pixel does store.
Painter Completed(const sImage& actual, const Painter& expected) {
    const sFormatInfo& format = Describe(actual.shape.format);
    // Most pixels are like the one before, and encoding is slow.
    return [&, last = nothing, stored = nothing](int x, int y) mutable {
        if (const glm::vec4 wanted = expected(x, y); std::exchange(last, wanted) != wanted)
            stored = format.isSrgb ? EncodeSrgb(wanted) : wanted;
        glm::vec4 color = stored;
        for (int channel = 0; channel < 4; ++channel) {
            if (channel >= static_cast<int>(format.channels) || std::isinf(color[channel]))
                color[channel] = actual.Pixel(x, y)[channel];
        }
        return color;
    };
}

// Describes the first wrong pixel, if there is one.
std::string FindDifference(const sImage& actual, const Painter& stored, float tolerance) {
    for (int y = 0; y < static_cast<int>(actual.shape.height); ++y) {
        for (int x = 0; x < static_cast<int>(actual.shape.width); ++x) {
            const glm::vec4 shown = actual.Pixel(x, y);
            const glm::vec4 wanted = stored(x, y);
            if (!glm::all(glm::lessThanEqual(glm::abs(shown - wanted), glm::vec4(tolerance))))
                return Concat("pixel (", x, ", ", y, ") holds ", ColorText(shown), ", not ", ColorText(wanted));
        }
    }
    return {};
}

void CheckStored(const sImage& actual, const Painter& stored, float tolerance) {
    REQUIRE_FALSE(actual.bytes.empty());
    if (const std::string difference = FindDifference(actual, stored, tolerance); !difference.empty()) {
        const std::string files = WriteEvidence(actual, stored, tolerance);
        FAIL_CHECK(difference << files);
    }
}

} // namespace

Painter Plain(const glm::vec4& color) {
    return [color](int, int) { return color; };
}

glm::vec4 EncodeSrgb(glm::vec4 color) {
    for (int channel = 0; channel < 3; ++channel) {
        float& value = color[channel];
        value = value <= 0.0031308f ? value * 12.92f : 1.055f * std::pow(value, 1 / 2.4f) - 0.055f;
    }
    return color;
}

glm::vec4 DecodeSrgb(glm::vec4 color) {
    for (int channel = 0; channel < 3; ++channel) {
        float& value = color[channel];
        value = value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
    }
    return color;
}

void CheckPicture(const sImage& actual, const Painter& expected, float tolerance) {
    CheckStored(actual, Completed(actual, expected), tolerance);
}

bool IsPicture(const sImage& actual, const Painter& expected, float tolerance) {
    return FindDifference(actual, Completed(actual, expected), tolerance).empty();
}

void CheckSamePicture(const sImage& actual, const sImage& expected, float tolerance) {
    REQUIRE(actual.shape.width == expected.shape.width);
    REQUIRE(actual.shape.height == expected.shape.height);
    CheckStored(actual, StoredIn(expected), tolerance);
}

} // namespace dihedral::tests
