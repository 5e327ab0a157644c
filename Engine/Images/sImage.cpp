#include "Pixels.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace dihedral {
namespace {

constexpr std::uint32_t imageSideLimit = 16384;
constexpr std::uint32_t volumeSideLimit = 2048;
constexpr std::uint32_t imageLayerLimit = 2048;
constexpr std::uint64_t imageByteLimit = std::uint64_t{2} << 30;
constexpr std::uint32_t longestMipChain = 32;

std::uint64_t BytesBeforeMip(const sImageShape& shape, std::uint32_t mip) {
    std::uint64_t bytes = 0;
    for (std::uint32_t level = 0; level < std::min(mip, longestMipChain); ++level)
        bytes += shape.MipBytes(level);
    return bytes;
}

} // namespace

std::uint32_t sImageShape::Layers() const {
    // Past the limit, the count only has to stay there.
    if (HasCubes())
        return type == eTextureType::Cube ? 6 : 6 * std::min(depth, imageLayerLimit);
    return type == eTextureType::Array ? depth : 1;
}

std::uint32_t sImageShape::FullMipCount() const {
    const glm::uvec3 size = MipSize(0);
    return static_cast<std::uint32_t>(std::bit_width(std::max({size.x, size.y, size.z})));
}

glm::uvec3 sImageShape::MipSize(std::uint32_t mip) const {
    const auto shrink = [mip](std::uint32_t side) {
        return std::max(mip < longestMipChain ? side >> mip : 0, std::min(side, 1u));
    };
    return {shrink(width), shrink(height), type == eTextureType::Texture3D ? shrink(depth) : 1};
}

std::uint64_t sImageShape::MipBytes(std::uint32_t mip) const {
    const sFormatInfo& info = Describe(format);
    const glm::uvec3 size = MipSize(mip);
    return info.RowBytes(size.x) * info.RowCount(size.y) * size.z;
}

std::uint64_t sImageShape::Offset(std::uint32_t mip, std::uint32_t layer) const {
    return layer * BytesBeforeMip(*this, mips) + BytesBeforeMip(*this, mip);
}

std::uint64_t sImageShape::Bytes() const {
    return Offset(0, Layers());
}

cResult sImageShape::Validate() const {
    const sFormatInfo& info = Describe(format);
    const bool isVolume = type == eTextureType::Texture3D;
    const auto refuse = [&](eResult code, const auto&... reason) {
        return cResult::Failure(code, "the size is ", width, 'x', height, depth == 1 ? "" : Concat('x', depth),
                                ", but ", reason...);
    };

    if (info.bytesPerBlock == 0)
        return cResult::Failure(eResult::InvalidArgument, "the format is None");
    if (type > eTextureType::CubeArray)
        return cResult::Failure(eResult::InvalidArgument, "the type, ", static_cast<int>(type), ", is no eTextureType");
    if (width == 0 || height == 0 || depth == 0)
        return refuse(eResult::InvalidArgument, "an image cannot be empty");
    if (depth != 1 && !isVolume && type != eTextureType::Array && type != eTextureType::CubeArray)
        return refuse(eResult::InvalidArgument, "only an array or a 3D image has a depth other than 1");
    if (isVolume && std::max({width, height, depth}) > volumeSideLimit)
        return refuse(eResult::LimitExceeded, "the limit in 3D is ", volumeSideLimit, " pixels a side");
    if (std::max(width, height) > imageSideLimit)
        return refuse(eResult::LimitExceeded, "the limit is ", imageSideLimit, " pixels a side");
    if (Layers() > imageLayerLimit)
        return refuse(eResult::LimitExceeded, "the limit is ", imageLayerLimit, " layers");
    if (HasCubes() && width != height)
        return refuse(eResult::InvalidArgument, "a cube's faces must be square");
    if (mips == 0 || mips > FullMipCount())
        return refuse(eResult::InvalidArgument, "that allows 1 to ", FullMipCount(), " mips, not ", mips);
    if (isVolume && info.isDepth)
        return cResult::Failure(eResult::InvalidArgument, "a 3D image cannot have the format ", info.name);
    if (Bytes() > imageByteLimit)
        return refuse(eResult::LimitExceeded, "as ", info.name, " that takes ", Bytes(), " bytes; the limit is 2 GiB");
    return {};
}

glm::vec4 sImage::Pixel(std::uint32_t x, std::uint32_t y, std::uint32_t layerOrSlice) const {
    const sFormatInfo& info = Describe(shape.format);
    const bool isVolume = shape.type == eTextureType::Texture3D;
    const glm::vec4 nothing{std::numeric_limits<float>::quiet_NaN()};
    if (info.IsCompressed() || !shape.Validate() || x >= shape.width || y >= shape.height ||
        layerOrSlice >= (isVolume ? shape.depth : shape.Layers()))
        return nothing;

    const std::uint64_t row = info.RowBytes(shape.width);
    const std::uint64_t plane = isVolume ? layerOrSlice * row * shape.height : shape.Offset(0, layerOrSlice);
    const std::uint64_t offset = plane + y * row + info.RowBytes(x);
    if (offset + info.bytesPerBlock > bytes.size())
        return nothing;
    return UnpackPixel(shape.format, &bytes[static_cast<std::size_t>(offset)]);
}

} // namespace dihedral
