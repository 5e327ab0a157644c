#pragma once

#include "../../../Engine/Images/Codecs.h"
#include "Results.h"

#include <random>
#include <string>

namespace dihedral::tests {

/// Each value as a little-endian number of `size` bytes.
inline std::string PackLittle(int size, std::initializer_list<std::uint32_t> values) {
    std::string bytes;
    for (const std::uint32_t value : values)
        for (int byte = 0; byte < size; ++byte)
            bytes += static_cast<char>(value >> (8 * byte));
    return bytes;
}

inline std::string PackBytes(std::initializer_list<std::uint32_t> values) {
    return PackLittle(1, values);
}

inline std::string NoiseBytes(std::uint64_t count) {
    std::minstd_rand random(7);
    std::string bytes;
    while (bytes.size() < count)
        bytes += static_cast<char>(random() >> 8);
    return bytes;
}

inline sImage ImageOf(const sImageShape& shape, std::string_view bytes) {
    const auto view = std::as_bytes(std::span(bytes));
    return {shape, {view.begin(), view.end()}};
}

inline cResult DecodeBytes(std::string_view file, sImage& image, eImageContent content = eImageContent::Color) {
    // A copy of the exact size lets the address sanitiser see a read past the end.
    return DecodeImage(ImageOf({}, file).bytes, content, image);
}

inline sImage DecodedImage(std::string_view file, eImageContent content = eImageContent::Color) {
    sImage image;
    REQUIRE(DecodeBytes(file, image, content));
    return image;
}

inline void CheckImageRefused(std::string_view file, eResult code, std::initializer_list<std::string_view> words) {
    const sImage before = ImageOf({1, 1}, "kept");
    sImage image = before;
    CheckFailure(DecodeBytes(file, image), code, words);
    CHECK(image == before);
}

} // namespace dihedral::tests
