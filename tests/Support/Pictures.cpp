#include "Pictures.h"

#include "Results.h"

#include <Dihedral/Engine/Images/Comparison.h>

#include <catch2/interfaces/catch_interfaces_capture.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>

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

void CheckStored(const sImage& actual, const Painter& stored, float tolerance) {
    const int channels = static_cast<int>(Describe(actual.shape.format).channels);
    const Painter expected = [&](int x, int y) {
        const glm::vec4 wanted = stored(x, y);
        glm::vec4 color = actual.Pixel(x, y);
        for (int channel = 0; channel < channels; ++channel)
            color[channel] = std::isinf(wanted[channel]) ? color[channel] : wanted[channel];
        return color;
    };
    REQUIRE_FALSE(actual.bytes.empty());
    int wrongPixels = 0;
    std::string report;
    for (int y = 0; y < static_cast<int>(actual.shape.height); ++y) {
        for (int x = 0; x < static_cast<int>(actual.shape.width); ++x) {
            const glm::vec4 shown = actual.Pixel(x, y);
            const glm::vec4 wanted = expected(x, y);
            bool isRight = true;
            for (int channel = 0; channel < channels; ++channel)
                isRight = isRight && std::abs(shown[channel] - wanted[channel]) <= tolerance;
            if (!isRight && wrongPixels++ == 0)
                report = Concat("pixel (", x, ", ", y, ") holds ", ColorText(shown), ", not ", ColorText(wanted));
        }
    }
    if (wrongPixels != 0)
        report += WriteEvidence(actual, expected, tolerance);
    INFO(report);
    CHECK(wrongPixels == 0);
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
    const Painter encoded = [&](int x, int y) { return EncodeSrgb(expected(x, y)); };
    CheckStored(actual, Describe(actual.shape.format).isSrgb ? encoded : expected, tolerance);
}

void CheckSamePicture(const sImage& actual, const sImage& expected, float tolerance) {
    REQUIRE(actual.shape.width == expected.shape.width);
    REQUIRE(actual.shape.height == expected.shape.height);
    CheckStored(actual, StoredIn(expected), tolerance);
}

} // namespace dihedral::tests
