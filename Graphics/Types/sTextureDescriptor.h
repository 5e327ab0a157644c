#pragma once

#include <Dihedral/Engine/Images/sImage.h>
#include <Dihedral/Engine/cBytes.h>

#include <cstdint>
#include <string_view>

namespace dihedral {

/// As `mips`: the whole chain, down to one pixel, or to about 8x8 for a cut-out.
constexpr std::uint32_t allMips = 0;

/// The width and the height are required. Initialize copies the pixels.
struct sTextureDescriptor {
    std::string_view name{};
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    eFormat format = eFormat::RGBA8Srgb;
    eTextureType type = eTextureType::Texture2D;
    std::uint32_t depth = 1; ///< The slices of a 3D texture, or the layers or cubes of an array.
    std::uint32_t mips = 1;
    /// Laid out as sImageShape says, top row first: either every mip, or only the first of each layer, from which the
    /// rest are generated. With none, colour starts at 0 and depth at 1.
    cBytes pixels{};
    bool renderTarget = false;        ///< Lets a cRenderTarget draw into it. Depth textures always allow that.
    bool storage = false;             ///< Lets shaders use it as an image.
    eAlpha alpha = eAlpha::Automatic; ///< Always Independent for a render target or a storage image.
};

/// A box within one mip. A size of 0 reaches to the edge.
struct sTextureRegion {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t mip = 0;
    std::uint32_t layer = 0; ///< Of an array, or the eCubeFace of a cube, plus 6 for each cube before it.
    std::uint32_t z = 0;     ///< Of a 3D texture.
    std::uint32_t depth = 0;
};

/// The mips and layers that a shader sees, which it counts from 0. A count of 0 reaches to the end. Some of the layers
/// of a cube or of an array of cubes are an array, for a sampler2DArray.
struct sTextureView {
    std::uint32_t mip = 0;
    std::uint32_t mips = 0;
    std::uint32_t layer = 0;
    std::uint32_t layers = 0;

    bool operator==(const sTextureView&) const = default;
};

} // namespace dihedral
