#include "Uploads.h"
#include "cSlicedBytes.h"
#include "cSlicedPixels.h"

namespace dihedral::Internal {
namespace {

// Who makes a texture's smaller mips.
enum class eMipMaker : std::uint8_t { Nobody, Worker, Gpu };

struct sTextureCreation {
    cTextureFactory& factory;
    sTextureState& texture;
    cSlicedPixels pixels{};
    eMipMaker mipMaker = eMipMaker::Nobody;
    bool hasClearPixels = false;
    std::unique_ptr<iTexture> native{};

    std::optional<cResult> Step() {
        if (!native) {
            DIHEDRAL_TRY(factory.CreateNativeFor(texture, native));
            if (pixels.IsEmpty())
                DIHEDRAL_TRY(factory.Clear(texture, *native).Within(texture.Label()));
            return std::nullopt;
        }
        pixels.WriteNext(*native);
        if (!pixels.IsEmpty())
            return std::nullopt;
        if (mipMaker == eMipMaker::Worker)
            texture.generatedMips->Adopt(hasClearPixels);
        else if (mipMaker == eMipMaker::Gpu)
            texture.generatedMips->GenerateFrom(*native, {});
        texture.native.Reset(std::move(native));
        return cResult{};
    }
};

// Fills a spare texture, which the GPU then copies, so that no draw sees half an update.
struct sLargeTextureUpdate {
    iBackend& backend;
    sTextureState& texture;
    sImageShape expectedShape;
    sTextureRegion region;
    sImageShape spareShape;
    cSlicedPixels pixels{};
    bool hasClearPixels = false;
    std::unique_ptr<iTexture> spare{};

    std::optional<cResult> Step() {
        if (!spare) {
            DIHEDRAL_TRY(backend.CreateTexture({spareShape}, texture.Name(), spare).Within(texture.Label()));
            return std::nullopt;
        }
        if (!pixels.IsEmpty()) {
            pixels.WriteNext(*spare);
            return std::nullopt;
        }
        if (texture.shape != expectedShape)
            return cResult::Failure(Checks::textureRange, texture.Label(),
                                    " was reloaded in another shape before its update");
        iTexture* own = nullptr;
        DIHEDRAL_TRY(texture.OpenForWriting(own));
        texture.lastWriters.Note(region.mip, region.layer, cLastWriters::noTarget);
        own->Copy(region, *spare, WholeMip(spareShape, 0, 0));
        if (texture.generatedMips)
            texture.generatedMips->FollowUpload(*own, region, hasClearPixels,
                                                spareShape.mips > 1 ? spare.get() : nullptr);
        return cResult{};
    }
};

} // namespace

cResult Uploads::CreateTexture(cUploadQueue& queue, cTextureFactory& factory, const sTextureDescriptor& descriptor,
                               std::shared_ptr<sTextureState>& texture) {
    DIHEDRAL_TRY(factory.Plan(descriptor, texture));
    const sImageShape& shape = texture->shape;
    const std::span<const std::byte> given = descriptor.pixels.Span();
    sTextureCreation upload{factory, *texture};
    if (!given.empty()) {
        std::uint32_t givenMips = 0;
        DIHEDRAL_TRY(CountGivenMips(*texture, given.size(), givenMips).Within(texture->Label()));
        if (givenMips < shape.mips) {
            upload.mipMaker = cGeneratedMips::IsPicture(*texture) ? eMipMaker::Worker : eMipMaker::Gpu;
            upload.hasClearPixels = texture->generatedMips->Alpha() != eAlpha::Independent && HasClearPixels(given);
        }
        ForEachGivenMip(shape, givenMips, given, [&](const sTextureRegion& region, std::span<const std::byte> mip) {
            upload.pixels.Add(shape.format, region, mip);
            if (upload.mipMaker == eMipMaker::Worker)
                upload.pixels.AddMips(shape, texture->generatedMips->Alpha(), region.layer, mip);
        });
    } else if (!texture->isRenderTarget) {
        for (std::uint32_t part = 0; part < shape.Layers() * shape.mips; ++part)
            upload.pixels.Add(shape.format, WholeMip(shape, part % shape.mips, part / shape.mips), {});
    }
    const std::size_t bytes = upload.pixels.HeldBytes();
    return queue.Add(texture, cUploadQueue::eRole::Creates, bytes, StepOf(std::move(upload)));
}

cResult Uploads::UpdateTexture(cUploadQueue& queue, iBackend& backend, const std::shared_ptr<sTextureState>& texture,
                               sTextureRegion region, std::span<const std::byte> pixels, cGeneratedMips::Reader read) {
    std::unique_lock lock(ReloadMutex());
    DIHEDRAL_TRY(texture->CompleteUpdate(region, pixels.size()));
    const sTextureSpecification specification = *texture;
    const bool feedsMips = texture->generatedMips && region.mip == 0;
    const eAlpha alpha = feedsMips ? texture->generatedMips->Alpha() : eAlpha::Independent;
    lock.unlock();

    const sImageShape& shape = specification.shape;
    const bool isWhole = pixels.size() == shape.MipBytes(region.mip);
    const eTextureType type = shape.type == eTextureType::Texture3D ? shape.type : eTextureType::Texture2D;
    sImageShape spareShape{region.width, region.height, shape.format, type, region.depth};
    // The mips of a part depend on the pixels around it, which only the frame's thread has.
    const bool needsNeighbours = alpha != eAlpha::Independent && !isWhole;
    const bool makesMips = feedsMips && isWhole && cGeneratedMips::IsPicture(specification);
    if ((pixels.size() <= sliceBytes && !makesMips) || needsNeighbours || !CanStayCompressed(spareShape)) {
        return queue.Add(texture, cUploadQueue::eRole::Changes, pixels.size(),
                         [&state = *texture, region, copy = std::vector(pixels.begin(), pixels.end()),
                          read = std::move(read)] { return state.Update(region, copy, read); });
    }

    spareShape.mips = makesMips ? shape.mips : 1;
    sLargeTextureUpdate upload{backend, *texture, shape, region, spareShape};
    upload.hasClearPixels = alpha != eAlpha::Independent && HasClearPixels(pixels);
    upload.pixels.Add(shape.format, WholeMip(spareShape, 0, 0), pixels);
    if (makesMips)
        upload.pixels.AddMips(spareShape, alpha, 0, pixels);
    const std::size_t bytes = upload.pixels.HeldBytes();
    return queue.Add(texture, cUploadQueue::eRole::Changes, bytes, StepOf(std::move(upload)));
}

} // namespace dihedral::Internal
