#pragma once

#include <Dihedral/Engine/Images/sImage.h>

#include <span>

namespace dihedral {

/// The largest image, and room for its header.
inline constexpr std::uint64_t imageFileLimit = (std::uint64_t{2} << 30) + 1024;

inline bool IsColor(eImageContent content) {
    return content == eImageContent::Color || content == eImageContent::SrgbColor;
}

/// ReadImage over a file's bytes. The message does not name a file.
cResult DecodeImage(std::span<const std::byte> file, eImageContent content, sImage& image);

// The rest may throw std::bad_alloc, and may change their output when they fail. The two Check functions refuse a
// file of `fileSize` bytes whose first bytes already show a fault.
cResult CheckDdsStart(std::span<const std::byte> start, std::uint64_t fileSize, eImageContent content);
cResult DecodeDds(std::span<const std::byte> file, eImageContent content, sImage& image);
cResult CheckStbStart(std::span<const std::byte> start, std::uint64_t fileSize, eImageContent content);
cResult DecodeWithStb(std::span<const std::byte> file, eImageContent content, sImage& image);
/// `image` is valid and has one byte a channel.
void EncodePng(const sImage& image, std::vector<std::byte>& file);
/// `image` is one valid picture of RGBA8 or RGBA8Srgb, and `format` is BC1, BC3, BC5 or an sRGB twin.
sImage CompressBlocks(const sImage& image, eFormat format);
/// Gives a compressed image a plain format with the same channels, and leaves any other as it is.
cResult DecompressBlocks(sImage& image);
/// Makes blocks of BC4Signed or BC5Signed unsigned ones, in which -1 to 1 has become 0 to 1.
void ShiftSignedBlocks(std::span<std::byte> blocks);

/// `format`, or its sRGB twin if it has one and `content` is colour.
eFormat FormatForContent(eFormat format, eImageContent content);

/// Refuses an image whose shape is invalid or whose bytes do not fill it.
cResult ValidateImage(const sImage& image);

} // namespace dihedral
