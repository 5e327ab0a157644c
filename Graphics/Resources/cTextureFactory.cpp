#include "cTextureFactory.h"

#include "../Backend/Scopes.h"

namespace dihedral::Internal {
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

bool CanStayCompressed(const sImageShape& shape) {
    const std::uint32_t blockSize = Describe(shape.format).blockSize;
    const bool allowsVolumes = blockSize == 1 || (shape.format >= eFormat::BC6H && shape.format <= eFormat::BC7Srgb);
    return shape.width % blockSize == 0 && shape.height % blockSize == 0 &&
           (allowsVolumes || shape.type != eTextureType::Texture3D);
}

sTargetSpecification TargetOf(const sTextureSpecification& texture, const sSubresource& place) {
    const bool isDepth = Describe(texture.shape.format).isDepth;
    return {.colors = isDepth ? std::vector<sSubresource>() : std::vector{place},
            .depth = isDepth ? place : sSubresource{},
            .size = texture.shape.MipSize(place.mip)};
}

cTextureFactory::cTextureFactory(iBackend& backend, cResourceList& resources, cWaitingDraws& draws)
    : m_backend(backend), m_resources(resources), m_draws(draws) {
    for (std::size_t format = 1; format < m_formats.size(); ++format)
        m_formats[format] = AskSupport(static_cast<eFormat>(format));
}

sFormatSupport cTextureFactory::AskSupport(eFormat format) const {
    const sFormatInfo& info = Describe(format);
    sFormatSupport support = m_backend.Support(format);
    support.renderTarget &= !info.IsCompressed();
    support.storage &= !info.IsCompressed() && !info.isDepth && !info.isSrgb;
    support.generateMips &= support.renderTarget && !info.isDepth && info.scalar == eScalar::Float;
    // Direct3D has up to 32 samples, and cannot resolve integers.
    support.sampleCounts &= 63;
    support.sampleCounts = !support.renderTarget ? 0 : info.scalar == eScalar::Float ? support.sampleCounts | 1 : 1;
    return support;
}

cResult cTextureFactory::Plan(const sTextureDescriptor& descriptor, std::shared_ptr<sTextureState>& texture) const {
    sTextureSpecification specification{
        {descriptor.width, descriptor.height, descriptor.format, descriptor.type, descriptor.depth, descriptor.mips}};
    sImageShape& shape = specification.shape;
    specification.isRenderTarget = descriptor.renderTarget || Describe(shape.format).isDepth;
    specification.isStorage = descriptor.storage;
    if (descriptor.mips == allMips) {
        const bool isCutOut = cGeneratedMips::Resolve(specification, descriptor.alpha) == eAlpha::CutOut;
        shape.mips = isCutOut ? CutOutMipCount(shape) : shape.FullMipCount();
    }
    specification.generatesMips = shape.mips > 1 && Support(shape.format).generateMips;

    texture = m_resources.Make<sTextureState>("texture", descriptor.name, specification, m_draws);
    DIHEDRAL_TRY(CheckAgainstDevice(specification).Within(texture->Label()));
    if (specification.generatesMips)
        texture->generatedMips = std::make_unique<cGeneratedMips>(specification, descriptor.alpha);
    return {};
}

cResult cTextureFactory::Create(const sTextureDescriptor& descriptor, std::shared_ptr<sTextureState>& texture) {
    std::shared_ptr<sTextureState> state;
    std::unique_ptr<iTexture> native;
    DIHEDRAL_TRY(Plan(descriptor, state));
    DIHEDRAL_TRY(CreateNativeFor(*state, native));
    const std::span<const std::byte> pixels = descriptor.pixels.Span();
    DIHEDRAL_TRY((pixels.empty() ? Clear(*state, *native) : Fill(*state, *native, pixels)).Within(state->Label()));
    state->native.Reset(std::move(native));
    texture = std::move(state);
    return {};
}

cResult cTextureFactory::CreateBlank(const sTextureSpecification& specification, std::string_view name,
                                     std::shared_ptr<sTextureState>& texture) {
    auto state = m_resources.Make<sTextureState>("texture", name, specification, m_draws);
    std::unique_ptr<iTexture> native;
    DIHEDRAL_TRY(CheckAgainstDevice(specification).Within(state->Label()));
    DIHEDRAL_TRY(CreateNativeFor(*state, native));
    state->native.Reset(std::move(native));
    texture = std::move(state);
    return {};
}

cResult cTextureFactory::CreateNativeFor(const sTextureState& texture, std::unique_ptr<iTexture>& native) {
    return m_backend.CreateTexture(texture, texture.Name(), native).Within(texture.Label());
}

cResult cTextureFactory::Fill(sTextureState& texture, iTexture& native, std::span<const std::byte> pixels) {
    std::uint32_t givenMips = 0;
    DIHEDRAL_TRY(CountGivenMips(texture, pixels.size(), givenMips));
    ForEachGivenMip(texture.shape, givenMips, pixels,
                    [&](const sTextureRegion& region, std::span<const std::byte> mip) { native.Write(region, mip); });
    if (givenMips < texture.shape.mips)
        texture.generatedMips->GenerateFrom(native, pixels);
    return {};
}

cResult cTextureFactory::CheckAgainstDevice(const sTextureSpecification& texture) const {
    const sImageShape& shape = texture.shape;
    DIHEDRAL_TRY(shape.Validate());
    if (!CanStayCompressed(shape))
        return cResult::Failure(
            Checks::textureRange, "it is ", shape.width, 'x', shape.height, ", but ", Describe(shape.format).name,
            " needs sides that are multiples of 4, and in 3D must be BC6H or BC7, unless it is given as an sImage");
    const sLimits& limits = m_backend.Info().limits;
    const glm::uvec3 size = shape.MipSize(0);
    const std::uint32_t largestSide = shape.type == eTextureType::Texture3D ? limits.textureSize3D : limits.textureSize;
    if (std::max({size.x, size.y, size.z}) > largestSide || shape.Layers() > limits.textureLayers)
        return cResult::Failure(Checks::limit, "it is ", shape.width, 'x', shape.height, 'x', shape.depth,
                                ", and this device allows ", largestSide, " pixels a side and ", limits.textureLayers,
                                " layers");

    const sFormatSupport support = Support(shape.format);
    const auto unsupported = [&](const auto&... use) {
        return cResult::Failure(Checks::formatSupport, Describe(shape.format).name, " is not supported ", use...);
    };
    if (!support.texture)
        return unsupported("by this device");
    if (texture.isRenderTarget && !support.renderTarget)
        return unsupported("as a render target");
    if (texture.isStorage && (!support.storage || shape.HasCubes()))
        return unsupported("as a storage image that is ", NameOf(shape.type));
    if (texture.samples != 1 && !support.AllowsSamples(texture.samples))
        return unsupported("with ", texture.samples, " samples");
    return {};
}

cResult cTextureFactory::Clear(const sTextureState& texture, iTexture& native) {
    const sImageShape& shape = texture.shape;
    const std::vector<std::byte> zeros(texture.isRenderTarget ? 0 : static_cast<std::size_t>(shape.MipBytes(0)));
    for (std::uint32_t mip = 0; mip < shape.mips; ++mip) {
        const std::uint32_t parts = shape.Layers() * (texture.isRenderTarget ? shape.MipSize(mip).z : 1);
        for (std::uint32_t part = 0; part < parts; ++part) {
            if (!texture.isRenderTarget) {
                native.Write(WholeMip(shape, mip, part),
                             std::span(zeros).first(static_cast<std::size_t>(shape.MipBytes(mip))));
                continue;
            }
            std::unique_ptr<iTarget> target;
            DIHEDRAL_TRY(m_backend.CreateTarget(TargetOf(texture, {&native, mip, part}), texture.Name(), target));
            ClearTarget(m_backend, *target, initialContents);
        }
    }
    return {};
}

} // namespace dihedral::Internal
