#pragma once

#include "Pictures.h"
#include "Results.h"
#include "cScratchFolder.h"

namespace dihedral::tests {

/// An OBJ quad that fills clip space from its left edge to x = `right`.
inline std::string QuadObj(int right, std::string_view header = {}) {
    return Concat(header, "v -1 -1 0\nv ", right, " -1 0\nv ", right,
                  " 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
}

/// A square of RGBA8Srgb.
inline sImage PaintImage(int size, const Painter& painter) {
    sImage image{{static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(size)}};
    for (int i = 0; i < size * size; ++i) {
        const glm::vec4 stored = EncodeSrgb(painter(i % size, i / size));
        for (int channel = 0; channel < 4; ++channel)
            image.bytes.push_back(static_cast<std::byte>(static_cast<int>(stored[channel] * 255.5f)));
    }
    return image;
}

inline void WritePicture(const std::filesystem::path& path, int size, const Painter& painter) {
    REQUIRE(WritePng(path, PaintImage(size, painter)));
}

} // namespace dihedral::tests
