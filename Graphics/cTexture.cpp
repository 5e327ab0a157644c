#include "../Engine/Images/Codecs.h"
#include "Device/sDevice.h"
#include "TextureImages.h"

#include <Dihedral/Graphics/cReadback.h>

namespace dihedral {

using namespace Internal;

namespace {

cResult CheckAgainstDevice(sDevice& device, const sTextureSpecification& texture) {
    const sImageShape& shape = texture.shape;
    DIHEDRAL_TRY(shape.Validate());
    if (!IsWholeBlocks(shape))
        return cResult::Failure(Checks::textureRange, "it is ", shape.width, 'x', shape.height, ", but ",
                                Describe(shape.format).name,
                                " needs sides that are multiples of 4, unless it is given as an sImage");
    const sLimits& limits = device.backend->Info().limits;
    const glm::uvec3 size = shape.MipSize(0);
    const std::uint32_t largestSide = shape.type == eTextureType::Texture3D ? limits.textureSize3D : limits.textureSize;
    if (std::max({size.x, size.y, size.z}) > largestSide || shape.Layers() > limits.textureLayers)
        return cResult::Failure(Checks::limit, "it is ", shape.width, 'x', shape.height, 'x', shape.depth,
                                ", and this device allows ", largestSide, " pixels a side and ", limits.textureLayers,
                                " layers");

    const sFormatSupport support = SupportOf(device, shape.format);
    const auto unsupported = [&](const auto&... use) {
        return cResult::Failure(Checks::formatSupport, Describe(shape.format).name, " is not supported ", use...);
    };
    if (!support.texture)
        return unsupported("by this device");
    if (texture.isRenderTarget && !support.renderTarget)
        return unsupported("as a render target");
    if (texture.isStorage && (!support.storage || shape.type == eTextureType::Cube))
        return unsupported("as a storage image that is ", NameOf(shape.type));
    if (texture.samples != 1 && !support.AllowsSamples(texture.samples))
        return unsupported("with ", texture.samples, " samples");
    return {};
}

sTextureRegion WholeMip(const sImageShape& shape, std::uint32_t mip, std::uint32_t layer) {
    const glm::uvec3 size = shape.MipSize(mip);
    return {.width = size.x, .height = size.y, .mip = mip, .layer = layer, .depth = size.z};
}

cResult ClearNewTexture(sDevice& device, const sTextureState& texture) {
    const sImageShape& shape = texture.shape;
    const std::vector<std::byte> zeros(texture.isRenderTarget ? 0 : static_cast<std::size_t>(shape.MipBytes(0)));
    for (std::uint32_t mip = 0; mip < shape.mips; ++mip) {
        const std::uint32_t parts = shape.Layers() * (texture.isRenderTarget ? shape.MipSize(mip).z : 1);
        for (std::uint32_t part = 0; part < parts; ++part) {
            if (!texture.isRenderTarget) {
                texture.native->Write(WholeMip(shape, mip, part),
                                      std::span(zeros).first(static_cast<std::size_t>(shape.MipBytes(mip))));
                continue;
            }
            const sSubresource place{texture.native.get(), mip, part};
            const bool isDepth = Describe(shape.format).isDepth;
            std::unique_ptr<iTarget> target;
            DIHEDRAL_TRY(device.backend->CreateTarget({isDepth ? std::vector<sSubresource>() : std::vector{place},
                                                       {},
                                                       isDepth ? place : sSubresource{},
                                                       shape.MipSize(mip)},
                                                      texture.Name(), target));
            target->Clear(initialContents);
        }
    }
    return {};
}

// How many mips of each layer `pixels` holds.
cResult CountGivenMips(const sTextureSpecification& texture, std::size_t byteCount, std::uint32_t& mips) {
    const sImageShape& shape = texture.shape;
    const std::string_view format = Describe(shape.format).name;
    if (Describe(shape.format).isDepth)
        return cResult::Failure(Checks::textureRange, "only drawing can fill a ", format, " texture");
    const std::uint64_t firstMips = shape.MipBytes(0) * shape.Layers();
    mips = byteCount == shape.Bytes() ? shape.mips : 1;
    if (byteCount == shape.Bytes() || (byteCount == firstMips && texture.generatesMips))
        return {};
    return cResult::Failure(Checks::textureRange, byteCount, " bytes were given, but ", shape.width, 'x', shape.height,
                            'x', shape.Layers() * shape.MipSize(0).z, " pixels of ", format, " in ", shape.mips,
                            " mips take ", shape.Bytes(),
                            texture.generatesMips ? Concat(", or ", firstMips, " for the first mip alone") : "");
}

cResult CompleteRegion(const sTextureState& texture, std::size_t byteCount, sTextureRegion& region) {
    DIHEDRAL_TRY(texture.CheckSubresource(region.mip, region.layer));
    const sFormatInfo& format = Describe(texture.shape.format);
    const glm::uvec3 whole = texture.shape.MipSize(region.mip);
    const glm::uvec3 start(region.x, region.y, region.z);
    glm::uvec3 size(region.width, region.height, region.depth);
    const auto refuse = [&](const auto&... why) {
        return cResult::Failure(Checks::textureRange, texture.Label(), ": the region of ", size.x, 'x', size.y, 'x',
                                size.z, " at (", start.x, ", ", start.y, ", ", start.z, ") ", why...);
    };
    for (int axis = 0; axis < 3; ++axis) {
        if (start[axis] >= whole[axis] || size[axis] > whole[axis] - start[axis])
            return refuse("reaches outside mip ", region.mip, ", which is ", whole.x, 'x', whole.y, 'x', whole.z);
        if (size[axis] == 0)
            size[axis] = whole[axis] - start[axis];
        const std::uint32_t end = start[axis] + size[axis];
        if (start[axis] % format.blockSize != 0 || (end % format.blockSize != 0 && end != whole[axis]))
            return refuse("splits the 4x4 blocks of ", format.name);
    }
    if (format.isDepth)
        return refuse("is ", format.name, ", which only drawing can fill");
    if (const std::uint64_t needed = format.RowBytes(size.x) * format.RowCount(size.y) * size.z; byteCount != needed)
        return refuse("takes ", needed, " bytes of ", format.name, ", but ", byteCount, " were given");
    region = {start.x, start.y, size.x, size.y, region.mip, region.layer, start.z, size.z};
    return {};
}

cGeneratedMips::Reader FirstMipReader(const cTexture& texture) {
    return [&texture](std::uint32_t layer, sImage& image) { return texture.Read(image, 0, layer); };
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

// In place, so that every material that holds the texture sees the change.
cResult ReloadTexture(const std::filesystem::path& path, eImageContent content, eAlpha alpha, sTextureState& texture) {
    cTexture fresh;
    DIHEDRAL_TRY(ReadTexture(path, content, alpha, fresh));
    sTextureState& state = *sAccess::State<sTextureState>(fresh);
    if (state.shape.type != texture.shape.type || state.isRenderTarget || texture.isRenderTarget ||
        Describe(state.shape.format).scalar != Describe(texture.shape.format).scalar)
        return cResult::Failure(eResult::InvalidFile, path, ": is now ", NameOf(state.shape.type), " of ",
                                Describe(state.shape.format).name, ", which takes a restart");
    static_cast<sTextureSpecification&>(texture) = state;
    texture.generatedMips = std::move(state.generatedMips);
    texture.native = std::move(state.native);
    return {};
}

} // namespace

std::string_view Internal::NameOf(eTextureType type) {
    return Translate(std::array{"a 2D texture", "an array", "a cube map", "a 3D texture"}, type);
}

sFormatSupport Internal::SupportOf(sDevice& device, eFormat format) {
    if (format == eFormat::None || format >= eFormat::Count)
        return {};
    std::optional<sFormatSupport>& known = device.formats[static_cast<std::size_t>(format)];
    if (known)
        return *known;
    const sFormatInfo& info = Describe(format);
    sFormatSupport& support = known.emplace(device.backend->Support(format));
    support.renderTarget &= !info.IsCompressed();
    support.storage &= !info.IsCompressed() && !info.isDepth && !info.isSrgb;
    support.generateMips &= support.renderTarget && !info.isDepth && info.scalar == eScalar::Float;
    // Direct3D has up to 32 samples, and cannot resolve integers.
    support.sampleCounts &= 63;
    support.sampleCounts = !support.renderTarget ? 0 : info.scalar == eScalar::Float ? support.sampleCounts | 1 : 1;
    return support;
}

cResult sTextureState::CheckSubresource(std::uint32_t mip, std::uint32_t layer) const {
    if (mip >= shape.mips || layer >= shape.Layers())
        return cResult::Failure(Checks::textureRange, Label(), " has ", shape.mips, " mips and ", shape.Layers(),
                                " layers, so no mip ", mip, " of layer ", layer);
    return {};
}

cResult Internal::CreateBlankTexture(sDevice& device, const sTextureSpecification& specification, std::string_view name,
                                     std::shared_ptr<sTextureState>& texture) {
    auto state = MakeState<sTextureState>(device, "texture", name);
    static_cast<sTextureSpecification&>(*state) = specification;
    DIHEDRAL_TRY(CheckAgainstDevice(device, specification).Within(state->Label()));
    DIHEDRAL_TRY(device.backend->CreateTexture(specification, state->Name(), state->native).Within(state->Label()));
    texture = std::move(state);
    return {};
}

cResult Internal::CreateTexture(sDevice& device, const sTextureDescriptor& descriptor,
                                std::shared_ptr<sTextureState>& texture) {
    sTextureSpecification specification{
        {descriptor.width, descriptor.height, descriptor.format, descriptor.type, descriptor.depth, descriptor.mips}};
    sImageShape& shape = specification.shape;
    specification.isRenderTarget = descriptor.renderTarget || Describe(shape.format).isDepth;
    specification.isStorage = descriptor.storage;
    if (descriptor.mips == allMips) {
        const bool isCutOut = cGeneratedMips::Resolve(specification, descriptor.alpha) == eAlpha::CutOut;
        shape.mips = isCutOut ? CutOutMipCount(shape) : shape.FullMipCount();
    }
    specification.generatesMips = shape.mips > 1 && SupportOf(device, shape.format).generateMips;

    std::shared_ptr<sTextureState> state;
    DIHEDRAL_TRY(CreateBlankTexture(device, specification, descriptor.name, state));
    if (specification.generatesMips)
        state->generatedMips = std::make_unique<cGeneratedMips>(specification, *state->native, descriptor.alpha);
    std::span<const std::byte> pixels = descriptor.pixels.Span();
    std::uint32_t givenMips = 0;
    DIHEDRAL_TRY(
        (pixels.empty() ? ClearNewTexture(device, *state) : CountGivenMips(specification, pixels.size(), givenMips))
            .Within(state->Label()));
    for (std::uint32_t layer = 0; layer < shape.Layers(); ++layer) {
        for (std::uint32_t mip = 0; mip < givenMips; ++mip) {
            const auto size = static_cast<std::size_t>(shape.MipBytes(mip));
            state->native->Write(WholeMip(shape, mip, layer), pixels.first(size));
            pixels = pixels.subspan(size);
        }
    }
    if (givenMips != 0 && givenMips < shape.mips)
        state->generatedMips->GenerateFrom(descriptor.pixels.Span());
    texture = std::move(state);
    return {};
}

cResult cTexture::Initialize(const sTextureDescriptor& descriptor) {
    return WithDevice("cTexture::Initialize", [&](sDevice& device) -> cResult {
        std::shared_ptr<sTextureState> state;
        DIHEDRAL_TRY(CreateTexture(device, descriptor, state));
        sAccess::Assign(*this, state);
        return {};
    });
}

cResult cTexture::Initialize(const sImage& image, std::string_view name, eAlpha alpha) {
    return WithDevice("cTexture::Initialize", [&](sDevice& device) -> cResult {
        const sImageShape& shape = image.shape;
        if (!IsWholeBlocks(shape)) {
            sImage plain = image;
            DIHEDRAL_TRY(Decompress(plain).Within(LabelOf("texture", name)));
            return Initialize(plain, name, alpha);
        }
        const bool getsMips = shape.mips == 1 && SupportOf(device, shape.format).generateMips;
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
            [&state, content, alpha](cReloader::Files& files) {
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
    return WithDevice("cTexture::Update", [&](sDevice& device) -> cResult {
        sTextureState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "texture", state));
        sTextureRegion complete = region;
        DIHEDRAL_TRY(CompleteRegion(*state, pixels.Size(), complete));
        Flush(device);
        if (state->generatedMips)
            return state->generatedMips->Write(complete, pixels.Span(), FirstMipReader(*this));
        state->native->Write(complete, pixels.Span());
        return {};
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
        if (device.frame.pass.target && device.frame.pass.target->DrawsInto(state))
            return cResult::Failure(Checks::targetInUse, state->Label(),
                                    ": generate mips after the pass that draws into it has ended");
        Flush(device);
        return state->generatedMips->Generate(FirstMipReader(*this));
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
