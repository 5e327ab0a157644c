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

/// A square PNG.
inline void WritePicture(const std::filesystem::path& path, int size, const Painter& painter) {
    sImage image{{static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(size)}};
    for (int i = 0; i < size * size * 4; ++i)
        image.bytes.push_back(
            static_cast<std::byte>(static_cast<int>(EncodeSrgb(painter(i / 4 % size, i / 4 / size))[i % 4] * 255.5f)));
    REQUIRE(WritePng(path, image));
}

} // namespace dihedral::tests
