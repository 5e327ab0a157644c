// Gets images ready to be textures.

#include "../Engine/Images/Codecs.h"
#include "../Engine/Images/Maps.h"
#include "../Engine/Images/Pixels.h"
#include "Device/Calls.h"

#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Shaders/DecompressToBytes.h>
#include <Dihedral/Shaders/DecompressToFloats.h>

namespace dihedral {

using namespace Internal;

namespace {

eFormat DecompressedFormat(eFormat format) {
    using enum eFormat;
    if (format == BC4Signed || format == BC5Signed || format == BC6H || format == BC6HSigned)
        return RGBA16Float;
    return Describe(format).isSrgb ? RGBA8Srgb : RGBA8;
}

// sRGB values pass through as they are stored.
cResult DecompressMip(cFrame& frame, cMaterial& decoder, eFormat format, glm::uvec2 size, cBytes bytes, sImage& plain) {
    const sFormatInfo& info = Describe(format);
    cTexture blocks;
    cTexture pixels;
    DIHEDRAL_TRY(blocks.Initialize({.name = "Compressed image",
                                    .width = info.RowCount(size.x) * info.blockSize,
                                    .height = info.RowCount(size.y) * info.blockSize,
                                    .format = LinearTwin(format),
                                    .pixels = bytes}));
    DIHEDRAL_TRY(pixels.Initialize({.name = "Decompressed image",
                                    .width = size.x,
                                    .height = size.y,
                                    .format = LinearTwin(DecompressedFormat(format)),
                                    .storage = true}));
    DIHEDRAL_TRY(decoder.SetTexture("blocks", blocks));
    DIHEDRAL_TRY(decoder.SetImage("pixels", pixels));
    DIHEDRAL_TRY(frame.Act().DispatchOutsideFrame(sAccess::State<cMaterialState>(decoder)->Current(),
                                                  {info.RowCount(size.x), info.RowCount(size.y), 1}));
    return pixels.Read(plain);
}

cResult DecompressImage(cFrame& frame, sImage& image) {
    const sImageShape& shape = image.shape;
    DIHEDRAL_TRY(ValidateImage(image));
    sImage plain{shape, {}};
    plain.shape.format = DecompressedFormat(shape.format);
    DIHEDRAL_TRY(plain.shape.Validate());
    plain.bytes.reserve(static_cast<std::size_t>(plain.shape.Bytes()));

    cEffect effect;
    cMaterial decoder;
    DIHEDRAL_TRY(effect.Initialize(
        {.shader = IsRgba8(plain.shape.format) ? Shaders::DecompressToBytes : Shaders::DecompressToFloats}));
    DIHEDRAL_TRY(decoder.Initialize(effect));
    std::span<const std::byte> rest = image.bytes;
    for (std::uint32_t layer = 0; layer < shape.Layers(); ++layer) {
        for (std::uint32_t mip = 0; mip < shape.mips; ++mip) {
            const glm::uvec3 mipSize = shape.MipSize(mip);
            const auto size = static_cast<std::size_t>(shape.MipBytes(mip) / mipSize.z);
            for (std::uint32_t slice = 0; slice < mipSize.z; ++slice, rest = rest.subspan(size)) {
                sImage part;
                DIHEDRAL_TRY(DecompressMip(frame, decoder, shape.format, mipSize, rest.first(size), part));
                plain.bytes.insert(plain.bytes.end(), part.bytes.begin(), part.bytes.end());
            }
        }
    }
    KeepChannels(plain, Describe(shape.format).channels);
    image = std::move(plain);
    return {};
}

} // namespace

cResult Extension::Decompress(sImage& image) {
    return WithDeviceOnAnyThread("Extension::Decompress", [&](sDevice& device) -> cResult {
        if (!Describe(image.shape.format).IsCompressed())
            return {};
        const auto decompress = [&] { return DecompressImage(device.frame, image); };
        return IsFrameThread() ? decompress() : device.uploads.RunOnFrameThread(decompress).Within("decompressing it");
    });
}

cResult Extension::FitToContent(sImage& image, eImageContent content) {
    return WithDeviceOnAnyThread("Extension::FitToContent", [&](sDevice&) -> cResult {
        if (content == eImageContent::Normals)
            return MakeNormalMap(image, Decompress);
        const sFormatInfo& format = Describe(image.shape.format);
        if (!IsColor(content) || format.channels != 1 || format.scalar != eScalar::Float || format.isDepth)
            return {};
        DIHEDRAL_TRY(Decompress(image));
        return SpreadGrey(image);
    });
}

} // namespace dihedral
