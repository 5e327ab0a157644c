#pragma once

#include <Dihedral/Engine/Images/sImage.h>
#include <Dihedral/Engine/cBytes.h>
#include <Dihedral/Graphics/cResource.h>
#include <Dihedral/Graphics/sSampler.h>
#include <Dihedral/Graphics/sTextureDescriptor.h>

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace dihedral {

/// An image on the GPU. Its sampler is given where it is set, on a material or for the frame.
class cTexture : public cUploadableResource {
public:
    cTexture() = default;

    /// Refuses a shape past sLimits, a use of the format that Graphics::Support does not list, and a compressed format
    /// with sides that are not multiples of 4, or in 3D unless it is BC6H or BC7.
    cResult Initialize(const sTextureDescriptor& descriptor);
    /// An image without mips gets them, where its format allows. A compressed one that the above would refuse is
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
    /// Copies a region of `source` on the GPU, to the place where `to` starts. Another format is converted, as a shader
    /// would, unless one of the two holds integers or this one is compressed. The two mips or layers must differ.
    cResult Copy(const cTexture& source, const sTextureRegion& from = {}, const sTextureRegion& to = {});
    /// The same, stretched to fill `to`. It takes no 3D texture.
    cResult CopyScaled(const cTexture& source, const sTextureRegion& from = {}, const sTextureRegion& to = {},
                       eFilter filter = eFilter::Linear);
    /// Fills the smaller mips from the first. Not for compressed, integer or depth formats.
    cResult GenerateMips();
    /// One mip of one layer, or of a whole 3D texture. It waits for the GPU, which cReadback does not.
    cResult Read(sImage& image, std::uint32_t mip = 0, std::uint32_t layer = 0) const;

    /// 0x0 unless initialised.
    sImageShape Shape() const;
};

} // namespace dihedral
