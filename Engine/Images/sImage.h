#pragma once

#include <Dihedral/Engine/Images/eFormat.h>
#include <Dihedral/Engine/cBytes.h>
#include <Dihedral/Engine/cResult.h>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace dihedral {

/// An Array is of 2D images, and a Cube has six, in the order of eCubeFace. A CubeArray has six for each cube.
enum class eTextureType : std::uint8_t { Texture2D, Array, Cube, Texture3D, CubeArray };

/// The shape of an image or texture, and of its bytes: each layer in turn holds its mips from the largest down,
/// and each mip holds tightly packed rows, top row first. That is also the order in a DDS file.
struct sImageShape {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    eFormat format = eFormat::RGBA8Srgb;
    eTextureType type = eTextureType::Texture2D;
    std::uint32_t depth = 1; ///< The slices of a 3D image, or the images or cubes of an array.
    std::uint32_t mips = 1;

    bool operator==(const sImageShape&) const = default;

    std::uint32_t Layers() const; ///< Each face of a cube counts. A 3D image has one.
    bool HasCubes() const { return type == eTextureType::Cube || type == eTextureType::CubeArray; }
    std::uint32_t FullMipCount() const;              ///< The length of the chain that ends in one pixel.
    glm::uvec3 MipSize(std::uint32_t mip) const;     ///< z is 1 unless the image is 3D.
    std::uint64_t MipBytes(std::uint32_t mip) const; ///< Of one layer.
    /// Where a mip of a layer starts, in bytes.
    std::uint64_t Offset(std::uint32_t mip, std::uint32_t layer) const;
    /// Of every mip of every layer.
    std::uint64_t Bytes() const;

    /// Refuses what either API could not hold: a zero size, more than 16,384 pixels a side (2,048 in 3D), more than
    /// 2,048 layers or 2 GiB, a cube that is not square, too many mips, and a 3D depth image. The
    /// message gives the values.
    cResult Validate() const;
};

/// Pixels on the CPU. `bytes` is laid out as sImageShape says.
struct sImage {
    sImageShape shape;
    std::vector<std::byte> bytes;

    bool operator==(const sImage&) const = default;

    /// One pixel of the first mip, as stored: normalised formats give 0 to 1, and sRGB is not decoded. Depth is x and
    /// stencil is y. Missing channels are (0, 0, 0, 1). A compressed image or a place outside it gives NaN.
    glm::vec4 Pixel(std::uint32_t x, std::uint32_t y, std::uint32_t layerOrSlice = 0) const;
};

/// What an image file holds, which few formats say.
enum class eImageContent : std::uint8_t {
    Color,     ///< sRGB, unless a DDS header names a linear format that has an sRGB twin. One channel is grey.
    Data,      ///< Linear, and as the file stores it.
    SrgbColor, ///< Color, for a DDS file that holds sRGB although its header says linear, as older tools write.
    Normals, ///< Data, which a cTexture turns into the normal map that Shaders::Lit reads, from heights if it is grey.
    Grey,    ///< Data of one channel, such as a mask or heights, which a shader reads as red. Of a colour, red is kept.
};

/// What a texture's alpha means, which decides how its mips are made. It concerns RGBA8 and RGBA8Srgb, but not in 3D.
enum class eAlpha : std::uint8_t {
    Automatic,  ///< Opacity for an sRGB texture or a file that is loaded as colour, and otherwise Independent.
    Opacity,    ///< A pixel's colour counts as much as its alpha, so clear pixels do not bleed into the others.
    CutOut,     ///< Opacity to test against one half. Each mip lets the same share pass, if `mipFilter` is Nearest.
    Independent ///< Each channel is averaged alone, as premultiplied colour or a gloss in alpha needs.
};

/// Reads a PNG, JPEG, TGA, BMP, GIF, HDR or DDS file. 8-bit files give RGBA8Srgb or RGBA8, and HDR gives RGBA32Float.
/// 16-bit PNG and grey DDS files keep their bits as data, and give RGBA8Srgb as colour. A file that is cut short, or
/// of a variant that would be misread, is refused. On failure `image` is unchanged.
cResult ReadImage(const std::filesystem::path& path, sImage& image, eImageContent content = eImageContent::Color);
/// The same from memory. `name` stands for the file in messages.
cResult ParseImage(cBytes file, const std::filesystem::path& name, sImage& image,
                   eImageContent content = eImageContent::Color);

/// Writes the first mip and layer of an R8, RGBA8 or RGBA8Srgb image. The old file stays whole on failure.
cResult WritePng(const std::filesystem::path& path, const sImage& image);

} // namespace dihedral
