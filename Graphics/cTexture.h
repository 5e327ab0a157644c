#pragma once

#include <Dihedral/Engine/Images/sImage.h>
#include <Dihedral/Engine/cBytes.h>
#include <Dihedral/Graphics/cResource.h>

#include <cstdint>
#include <filesystem>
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
    std::uint32_t depth = 1; ///< The slices of a 3D texture or the layers of an array.
    std::uint32_t mips = 1;
    /// Laid out as sImageShape says, top row first: either every mip, or only the first of each layer, from which the
    /// rest are generated. With none, colour starts at 0 and depth at 1.
    cBytes pixels{};
    bool renderTarget = false;        ///< Lets a cRenderTarget draw into it. Depth textures always allow that.
    bool storage = false;             ///< Lets compute shaders use it as an image.
    eAlpha alpha = eAlpha::Automatic; ///< Always Independent for a render target or a storage image.
};

/// A box within one mip. A size of 0 reaches to the edge.
struct sTextureRegion {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t mip = 0;
    std::uint32_t layer = 0; ///< Of an array, or the eCubeFace of a cube.
    std::uint32_t z = 0;     ///< Of a 3D texture.
    std::uint32_t depth = 0;
};

/// An image on the GPU. Its sampler is given where it is set, on a material or for the frame.
class cTexture : public cResource {
public:
    /// Refuses a shape past sLimits, a use of the format that Graphics::Support does not list, and a compressed format
    /// with sides that are not multiples of 4.
    cResult Initialize(const sTextureDescriptor& descriptor);
    /// An image without mips gets them, where its format allows. A compressed one whose sides are not multiples of 4 is
    /// decompressed.
    cResult Initialize(const sImage& image, std::string_view name = {}, eAlpha alpha = eAlpha::Automatic);
    /// ReadImage, then Initialize. It also makes colour of one channel grey, and converts eImageContent::Normals.
    cResult Load(const std::filesystem::path& path, eImageContent content = eImageContent::Color,
                 eAlpha alpha = eAlpha::Automatic);
    /// The same for a file's bytes.
    cResult LoadFromMemory(cBytes file, std::string_view name, eImageContent content = eImageContent::Color,
                           eAlpha alpha = eAlpha::Automatic);

    /// Replaces a region with tightly packed rows. Draws recorded earlier see the old pixels.
    /// Generated mips follow the first, until one of them is itself updated; not so in a render target or storage
    /// image.
    cResult Update(cBytes pixels, const sTextureRegion& region = {});
    /// Fills the smaller mips from the first. Not for compressed, integer or depth formats.
    cResult GenerateMips();
    /// One mip of one layer, or of a whole 3D texture. It waits for the GPU, which cReadback does not.
    cResult Read(sImage& image, std::uint32_t mip = 0, std::uint32_t layer = 0) const;

    /// 0x0 unless initialised.
    sImageShape Shape() const;
};

} // namespace dihedral
