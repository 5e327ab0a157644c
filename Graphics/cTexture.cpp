#include "../Engine/Images/Codecs.h"
#include "../Engine/Images/Maps.h"
#include "Device/Calls.h"
#include "Uploads/Uploads.h"

#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/cReadback.h>

namespace dihedral {

using namespace Internal;

namespace {

cGeneratedMips::Reader FirstMipReader(const cTexture& texture) {
    return [&texture](std::uint32_t layer, sImage& image) { return texture.Read(image, 0, layer); };
}

// The same for later, when the cTexture may have moved.
cGeneratedMips::Reader FirstMipReader(std::weak_ptr<sTextureState> state) {
    return [state = std::move(state)](std::uint32_t layer, sImage& image) {
        cTexture texture;
        sAccess::Assign(texture, state.lock());
        return texture.Read(image, 0, layer);
    };
}

cResult InitializeFromFile(sImage& image, std::string_view name, eImageContent content, eAlpha alpha,
                           cTexture& texture) {
    DIHEDRAL_TRY(FitToContent(image, content).Within(LabelOf("texture", name)));
    return texture.Initialize(image, name, alpha == eAlpha::Automatic && IsColor(content) ? eAlpha::Opacity : alpha);
}

cResult ReadTexture(const std::filesystem::path& path, eImageContent content, eAlpha alpha, cTexture& texture) {
    sImage image;
    DIHEDRAL_TRY(ReadImage(path, image, content));
    return InitializeFromFile(image, ToUtf8(path.filename()), content, alpha, texture);
}

cResult ReloadTexture(const std::filesystem::path& path, eImageContent content, eAlpha alpha, sTextureState& texture) {
    texture.FinishUploads();
    DIHEDRAL_TRY(CheckUsable(&texture, "texture"));
    cTexture fresh;
    DIHEDRAL_TRY(ReadTexture(path, content, alpha, fresh));
    sTextureState& state = *sAccess::State<sTextureState>(fresh);
    if (state.shape.type != texture.shape.type || state.isRenderTarget || texture.isRenderTarget ||
        Describe(state.shape.format).scalar != Describe(texture.shape.format).scalar)
        return cResult::Failure(eResult::InvalidFile, path, ": is now ", NameOf(state.shape.type), " of ",
                                Describe(state.shape.format).name, ", which takes a restart");
    texture.TakeContentsOf(state);
    return {};
}

cResult CopyTexture(cFrame& frame, const cTexture& source, const sTextureRegion& from, const cTexture& destination,
                    const sTextureRegion& to, std::optional<eFilter> scaling) {
    sTextureCopy copy{.from = from, .to = to, .scaling = scaling};
    DIHEDRAL_TRY(Usable(source, "source texture", copy.source));
    DIHEDRAL_TRY(Usable(destination, "texture", copy.destination));
    DIHEDRAL_TRY(frame.Act().Copy(copy));
    if (!copy.destination->generatedMips)
        return {};
    return copy.destination->generatedMips->FollowCopy(copy.destination->native.Change(), to.mip,
                                                       FirstMipReader(destination));
}

} // namespace

cResult cTexture::Initialize(const sTextureDescriptor& descriptor) {
    return WithDeviceOnAnyThread("cTexture::Initialize", [&](sDevice& device) -> cResult {
        std::shared_ptr<sTextureState> state;
        if (IsFrameThread()) {
            device.collector.CollectAfterLists();
            DIHEDRAL_TRY(device.textures.Create(descriptor, state));
        } else {
            DIHEDRAL_TRY(Uploads::CreateTexture(device.uploads, device.textures, descriptor, state));
        }
        sAccess::Assign(*this, state);
        return {};
    });
}

cResult cTexture::Initialize(const sImage& image, std::string_view name, eAlpha alpha) {
    return WithDeviceOnAnyThread("cTexture::Initialize", [&](sDevice& device) -> cResult {
        const sImageShape& shape = image.shape;
        if (!CanStayCompressed(shape)) {
            sImage plain = image;
            DIHEDRAL_TRY(DecompressBlocks(plain).Within(LabelOf("texture", name)));
            return Initialize(plain, name, alpha);
        }
        const bool getsMips = shape.mips == 1 && device.textures.Support(shape.format).generateMips;
        return Initialize({.name = name,
                           .width = shape.width,
                           .height = shape.height,
                           .format = shape.format,
                           .type = shape.type,
                           .depth = shape.depth,
                           .mips = getsMips ? allMips : shape.mips,
                           .pixels = image.bytes,
                           .alpha = alpha});
    });
}

cResult cTexture::Load(const std::filesystem::path& path, eImageContent content, eAlpha alpha) {
    return WithDeviceOnAnyThread("cTexture::Load", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(ReadTexture(path, content, alpha, *this));
        const auto state = sAccess::Share<sTextureState>(*this);
        return Extension::WatchFiles(
            state, {Anchor(path)},
            [&texture = *state, &materials = device.materials, content, alpha](cReloader::Files& files) {
                materials.Invalidate(); // it may need another page
                return ReloadTexture(files[0], content, alpha, texture);
            });
    });
}

cResult cTexture::LoadFromMemory(cBytes file, std::string_view name, eImageContent content, eAlpha alpha) {
    return WithDeviceOnAnyThread("cTexture::LoadFromMemory", [&](sDevice&) -> cResult {
        sImage image;
        DIHEDRAL_TRY(ParseImage(file, PathFromUtf8(name), image, content));
        return InitializeFromFile(image, name, content, alpha, *this);
    });
}

cResult cTexture::Update(cBytes pixels, const sTextureRegion& region) {
    return WithDeviceOnAnyThread("cTexture::Update", [&](sDevice& device) -> cResult {
        sTextureState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "texture", state));
        if (IsFrameThread())
            return state->Update(region, pixels.Span(), FirstMipReader(*this));
        const auto shared = sAccess::Share<sTextureState>(*this);
        return Uploads::UpdateTexture(device.uploads, *device.backend, shared, region, pixels.Span(),
                                      FirstMipReader(shared));
    });
}

cResult cTexture::Copy(const cTexture& source, const sTextureRegion& from, const sTextureRegion& to) {
    return WithDevice("cTexture::Copy",
                      [&](sDevice& device) { return CopyTexture(device.frame, source, from, *this, to, {}); });
}

cResult cTexture::CopyScaled(const cTexture& source, const sTextureRegion& from, const sTextureRegion& to,
                             eFilter filter) {
    return WithDevice("cTexture::CopyScaled",
                      [&](sDevice& device) { return CopyTexture(device.frame, source, from, *this, to, filter); });
}

cResult cTexture::GenerateMips() {
    return WithDevice("cTexture::GenerateMips", [&](sDevice& device) -> cResult {
        sTextureState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "texture", state));
        if (state->shape.mips == 1)
            return {};
        if (!state->generatesMips)
            return cResult::Failure(Checks::formatSupport, state->Label(), ": mips cannot be generated for ",
                                    Describe(state->shape.format).name);
        if (device.frame.Encoder().DrawsInto(*state))
            return cResult::Failure(Checks::targetInUse, state->Label(),
                                    ": generate mips after the pass that draws into it has ended");
        iTexture* native = nullptr;
        DIHEDRAL_TRY(state->OpenForWriting(native));
        state->lastWriters.NoteMips(1, state->shape.mips);
        return state->generatedMips->Generate(*native, FirstMipReader(*this));
    });
}

cResult cTexture::Read(sImage& image, std::uint32_t mip, std::uint32_t layer) const {
    cReadback readback;
    DIHEDRAL_TRY(readback.Request(*this, mip, layer));
    return readback.Read(image);
}

sImageShape cTexture::Shape() const {
    return IsInitialized() ? sAccess::State<sTextureState>(*this)->shape : sImageShape{};
}

} // namespace dihedral
