#include "../Engine/Images/Codecs.h"
#include "Device/Calls.h"

#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/cReadback.h>

namespace dihedral {

using namespace Internal;

namespace {

cGeneratedMips::Reader FirstMipReader(const cTexture& texture) {
    return [&texture](std::uint32_t layer, sImage& image) { return texture.Read(image, 0, layer); };
}

cResult InitializeFromFile(sImage& image, std::string_view name, eImageContent content, eAlpha alpha,
                           cTexture& texture) {
    DIHEDRAL_TRY(Extension::FitToContent(image, content).Within(LabelOf("texture", name)));
    return texture.Initialize(image, name, alpha == eAlpha::Automatic && IsColor(content) ? eAlpha::Opacity : alpha);
}

cResult ReadTexture(const std::filesystem::path& path, eImageContent content, eAlpha alpha, cTexture& texture) {
    sImage image;
    DIHEDRAL_TRY(ReadImage(path, image, content));
    return InitializeFromFile(image, ToUtf8(path.filename()), content, alpha, texture);
}

cResult ReloadTexture(const std::filesystem::path& path, eImageContent content, eAlpha alpha, sTextureState& texture) {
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

} // namespace

cResult cTexture::Initialize(const sTextureDescriptor& descriptor) {
    return WithDevice("cTexture::Initialize", [&](sDevice& device) -> cResult {
        device.collector.CollectAfterLists();
        std::shared_ptr<sTextureState> state;
        DIHEDRAL_TRY(device.textures.Create(descriptor, state));
        sAccess::Assign(*this, state);
        return {};
    });
}

cResult cTexture::Initialize(const sImage& image, std::string_view name, eAlpha alpha) {
    return WithDevice("cTexture::Initialize", [&](sDevice& device) -> cResult {
        const sImageShape& shape = image.shape;
        if (!IsWholeBlocks(shape)) {
            sImage plain = image;
            DIHEDRAL_TRY(Extension::Decompress(plain).Within(LabelOf("texture", name)));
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
    return WithDevice("cTexture::Load", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(ReadTexture(path, content, alpha, *this));
        sTextureState& state = *sAccess::State<sTextureState>(*this);
        device.reloader.Watch(
            sAccess::Share<sTextureState>(*this), [file = Anchor(path)] { return cReloader::Files{file}; },
            [&state, &materials = device.materials, content, alpha](cReloader::Files& files) {
                materials.Invalidate(); // it may need another page
                return ReloadTexture(files[0], content, alpha, state);
            });
        return {};
    });
}

cResult cTexture::LoadFromMemory(cBytes file, std::string_view name, eImageContent content, eAlpha alpha) {
    return WithDevice("cTexture::LoadFromMemory", [&](sDevice&) -> cResult {
        sImage image;
        DIHEDRAL_TRY(ParseImage(file, PathFromUtf8(name), image, content));
        return InitializeFromFile(image, name, content, alpha, *this);
    });
}

cResult cTexture::Update(cBytes pixels, const sTextureRegion& region) {
    return WithDevice("cTexture::Update", [&](sDevice&) -> cResult {
        sTextureState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "texture", state));
        return state->Update(region, pixels.Span(), FirstMipReader(*this));
    });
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
