#include "../../Engine/FileContents.h"
#include "../../Engine/Images/Codecs.h"
#include "../Engine/Images/sDdsFile.h"
#include "Readers.h"

#include <Dihedral/Engine/Hash.h>

#include <algorithm>

namespace dihedral::fuzz {
namespace {

constexpr std::string_view ddsSignature = "DDS ";

// A texture is uploaded one mip of one layer at a time.
void CheckMipsFillImage(const sImage& image) {
    std::uint64_t end = 0;
    for (std::uint32_t layer = 0; layer < image.shape.Layers(); ++layer) {
        for (std::uint32_t mip = 0; mip < image.shape.mips; ++mip) {
            Require(image.shape.Offset(mip, layer) == end && image.shape.MipBytes(mip) > 0, "mips follow each other");
            end += image.shape.MipBytes(mip);
        }
    }
    Require(end == image.bytes.size(), "the mips fill the image");
}

void CheckSurvivesAsDds(const sImage& image) {
    const sImageShape& shape = image.shape;
    const tests::sDdsFile header{.width = shape.width,
                                 .height = shape.height,
                                 .depth = shape.depth,
                                 .mips = shape.mips,
                                 .dxgiFormat = Describe(shape.format).dxgiFormat,
                                 .dimension = shape.type == eTextureType::Texture3D ? 4u : 3u,
                                 .miscFlags = shape.type == eTextureType::Cube ? 4u : 0u,
                                 .arraySize = shape.type == eTextureType::Array ? shape.depth : 1};
    const std::string file = header.With(std::string(AsText(image.bytes)));
    sImage again;
    Require(DecodeImage(AsBytes(file), eImageContent::Data, again), "a saved image opens");
    Require(again == image, "a saved image is the same");
}

} // namespace

bool CheckDds(std::string_view file) {
    // Anything else goes to stb.
    if (!file.starts_with(ddsSignature))
        return false;
    const eImageContent content = Hash(file) % 2 == 0 ? eImageContent::Color : eImageContent::Data;
    sImage image;
    if (const cResult result = DecodeImage(AsBytes(file), content, image); !result) {
        CheckRefusal(result, "");
        Require(image == sImage{}, "a refusal changes nothing");
        return false;
    }
    Require(CheckDdsStart(AsBytes(file.substr(0, 148)), file.size(), content), "a good file starts well");
    Require(ValidateImage(image), "an image is valid");
    Require(image.bytes.size() <= 4 * file.size(), "an image is in proportion to its file");
    CheckMipsFillImage(image);
    const sImageShape& shape = image.shape;
    image.Pixel(shape.width - 1, shape.height - 1, std::max(shape.depth, shape.Layers()) - 1);
    CheckSurvivesAsDds(image);
    Require(DecompressBlocks(image), "any blocks can be decompressed");
    CheckMipsFillImage(image);
    return true;
}

void SealDds(std::span<char> file) {
    ddsSignature.copy(file.data(), file.size());
}

} // namespace dihedral::fuzz
