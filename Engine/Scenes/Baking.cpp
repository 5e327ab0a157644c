#include "../Geometry/VertexCache.h"
#include "../Images/Codecs.h"
#include "../Images/cMipChain.h"
#include "../Parallel.h"

#include <Dihedral/Engine/Hash.h>
#include <Dihedral/Engine/Scenes/SceneOperations.h>

#include <cstring>

namespace dihedral {
namespace {

// Alpha that no map reads must not weigh on the colours of the mips.
sImage FirstMipAsBytes(const sSceneImage& source) {
    sImage image = source.pixels;
    if (!IsRgba8(image.shape.format)) {
        const eFormat format = image.shape.format;
        image.shape.format = eFormat::RGBA8;
        image.bytes.resize(static_cast<std::size_t>(image.shape.Bytes()));
        for (std::size_t i = 0; i < image.bytes.size() / 4; ++i) {
            const Rgba8 pixel =
                PackRgba8(UnpackPixel(format, &source.pixels.bytes[i * Describe(format).bytesPerBlock]));
            std::memcpy(&image.bytes[4 * i], pixel.data(), 4);
        }
    }
    for (std::size_t i = 3; source.alpha == eAlpha::Independent && i < image.bytes.size(); i += 4)
        image.bytes[i] = std::byte{255};
    return image;
}

void AddMips(sImage& image, eAlpha alpha) {
    sImageShape& shape = image.shape;
    const std::size_t firstBytes = image.bytes.size();
    const bool isCutOut = alpha == eAlpha::CutOut && HasClearPixels(image.bytes);
    shape.mips = isCutOut ? CutOutMipCount(shape) : shape.FullMipCount();
    image.bytes.resize(static_cast<std::size_t>(shape.Bytes()));
    cMipChain::Make(shape, isCutOut ? eAlpha::CutOut : eAlpha::Opacity, std::span(image.bytes).first(firstBytes),
                    [&](std::uint32_t mip, const cMipChain::sArea&, std::span<const std::byte> pixels) {
                        std::memcpy(image.bytes.data() + shape.Offset(mip, 0), pixels.data(), pixels.size());
                    });
}

void BakeImage(sSceneImage& image, bool compresses) {
    const sImageShape shape = image.pixels.shape;
    if (image.pixels.bytes.empty() || !(IsRgba8(shape.format) || (shape.format == eFormat::RGBA16 && shape.mips == 1)))
        return;
    sImage baked = FirstMipAsBytes(image);
    if (image.wantsMips && shape.mips == 1)
        AddMips(baked, image.alpha);
    if (compresses && shape.width % 4 == 0 && shape.height % 4 == 0) {
        const eFormat format = image.content == eImageContent::Normals ? eFormat::BC5
                               : HasClearPixels(baked.bytes)           ? eFormat::BC3
                                                                       : eFormat::BC1;
        baked = CompressBlocks(baked, FormatForContent(format, image.content));
    }
    image.key = Hash(baked.bytes, Hash(Concat(shape.width, Describe(baked.shape.format).name, baked.shape.mips)));
    image.pixels = std::move(baked);
}

// Blended triangles show in the order that the artist gave them.
void BakePrimitive(sPrimitiveData& primitive, const sPbrMaterial& material) {
    if (primitive.topology != eTopology::Triangles || material.alphaMode == eAlphaMode::Blend)
        return;
    std::vector<std::uint32_t> indices = primitive.indices;
    OrderForVertexCache(indices, primitive.vertices.size(), {0, indices.size()});
    primitive.indices = std::move(indices);
}

} // namespace

cResult BakeScene(sSceneData& scene, bool compressesImages) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(CheckScene(scene));
        for (sPrimitiveData& primitive : scene.primitives)
            BakePrimitive(primitive, scene.materials[primitive.material]);
        return RunJobs(scene.images.size(), 0, [&](std::size_t image) {
            BakeImage(scene.images[image], compressesImages);
            return cResult{};
        });
    });
}

} // namespace dihedral
