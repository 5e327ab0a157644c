#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {
namespace {

class cSampler final : public iSampler {
public:
    explicit cSampler(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(const sSampler& settings, bool compares) {
        constexpr std::array wraps{D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_MIRROR,
                                   D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_BORDER};
        constexpr std::array<std::array<int, 2>, 2> filters{
            {{D3D11_FILTER_MIN_MAG_MIP_POINT, D3D11_FILTER_MIN_MAG_POINT_MIP_LINEAR},
             {D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT, D3D11_FILTER_MIN_MAG_MIP_LINEAR}}};
        const int filter = settings.anisotropy > 1 ? D3D11_FILTER_ANISOTROPIC
                                                   : Translate(Translate(filters, settings.filter), settings.mipFilter);
        const D3D11_SAMPLER_DESC description{
            static_cast<D3D11_FILTER>(filter | (compares ? D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT : 0)),
            Translate(wraps, settings.wrap),
            Translate(wraps, settings.wrapV),
            Translate(wraps, settings.wrapW),
            settings.mipBias,
            settings.anisotropy,
            ComparisonOf(compares ? settings.compare : eCompare::Never),
            {settings.border.r, settings.border.g, settings.border.b, settings.border.a},
            settings.firstMip,
            settings.lastMip};
        return m_backend.Check(m_backend.Device().CreateSamplerState(&description, &m_state), "CreateSamplerState");
    }

    ID3D11SamplerState* State() const { return m_state.Get(); }

private:
    cBackend& m_backend;
    ComPtr<ID3D11SamplerState> m_state;
};

} // namespace

sPixelFormat PixelFormatOf(eFormat format) {
    const auto typed = static_cast<DXGI_FORMAT>(Describe(format).dxgiFormat);
    switch (format) {
    // A pass in display space views it as a plain target. Wine copies quickly only between equal formats, so all have
    // it.
    case eFormat::RGBA8Srgb: return {DXGI_FORMAT_R8G8B8A8_TYPELESS, typed, typed};
    case eFormat::Depth16: return {DXGI_FORMAT_R16_TYPELESS, typed, DXGI_FORMAT_R16_UNORM};
    case eFormat::Depth24Stencil8: return {DXGI_FORMAT_R24G8_TYPELESS, typed, DXGI_FORMAT_R24_UNORM_X8_TYPELESS};
    case eFormat::Depth32Float: return {DXGI_FORMAT_R32_TYPELESS, typed, DXGI_FORMAT_R32_FLOAT};
    case eFormat::Depth32FloatStencil8:
        return {DXGI_FORMAT_R32G8X24_TYPELESS, typed, DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS};
    default: return {typed, typed, typed};
    }
}

cResult cTexture::Initialize(const sTextureSpecification& specification, std::string_view name, bool isStaging) {
    m_specification = specification;
    m_formats = PixelFormatOf(specification.shape.format);
    DIHEDRAL_TRY(CreateResource(isStaging));
    SetName(m_resource.Get(), name);
    return isStaging ? cResult{} : CreateViews();
}

cResult cTexture::CreateResource(bool isStaging) {
    const sImageShape& shape = Shape();
    UINT bindings = isStaging ? 0 : D3D11_BIND_SHADER_RESOURCE;
    if (m_specification.isRenderTarget || m_specification.generatesMips)
        bindings |= Describe(shape.format).isDepth ? D3D11_BIND_DEPTH_STENCIL : D3D11_BIND_RENDER_TARGET;
    if (m_specification.isStorage)
        bindings |= D3D11_BIND_UNORDERED_ACCESS;
    const UINT options = (m_specification.generatesMips ? D3D11_RESOURCE_MISC_GENERATE_MIPS : 0) |
                         (shape.HasCubes() ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0);
    const D3D11_USAGE usage = isStaging ? D3D11_USAGE_STAGING : D3D11_USAGE_DEFAULT;
    const UINT access = isStaging ? D3D11_CPU_ACCESS_READ : 0;
    const DXGI_FORMAT format = m_formats.resource;

    if (shape.type == eTextureType::Texture3D) {
        const D3D11_TEXTURE3D_DESC description{shape.width, shape.height, shape.depth, shape.mips, format,
                                               usage,       bindings,     access,      options};
        ComPtr<ID3D11Texture3D> texture;
        DIHEDRAL_TRY(
            m_backend.Check(m_backend.Device().CreateTexture3D(&description, nullptr, &texture), "CreateTexture3D"));
        m_resource = texture.Get();
        return {};
    }
    const D3D11_TEXTURE2D_DESC description{
        shape.width, shape.height, shape.mips, shape.Layers(), format, {m_specification.samples, 0},
        usage,       bindings,     access,     options};
    ComPtr<ID3D11Texture2D> texture;
    DIHEDRAL_TRY(
        m_backend.Check(m_backend.Device().CreateTexture2D(&description, nullptr, &texture), "CreateTexture2D"));
    m_resource = texture.Get();
    return {};
}

cResult cTexture::CreateReadView(const sViewShape& shape, ComPtr<ID3D11ShaderResourceView>& view) const {
    constexpr std::array dimensions{D3D11_SRV_DIMENSION_TEXTURE2D, D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                    D3D11_SRV_DIMENSION_TEXTURECUBE, D3D11_SRV_DIMENSION_TEXTURE3D,
                                    D3D11_SRV_DIMENSION_TEXTURECUBEARRAY};
    D3D11_SHADER_RESOURCE_VIEW_DESC read{
        m_formats.sampled, IsMultisampled() ? D3D11_SRV_DIMENSION_TEXTURE2DMS : Translate(dimensions, shape.type), {}};
    // The other dimensions' members lie in the same places.
    read.Texture2DArray = {shape.mip, shape.mips, shape.layer,
                           shape.layers / (shape.type == eTextureType::CubeArray ? 6 : 1)};
    return m_backend.Check(m_backend.Device().CreateShaderResourceView(Resource(), &read, &view),
                           "CreateShaderResourceView");
}

cResult cTexture::CreateViews() {
    const sImageShape& shape = Shape();
    const DXGI_FORMAT format = m_formats.sampled;
    const sTextureView whole{0, shape.mips, 0, shape.Layers()};
    DIHEDRAL_TRY(CreateReadView({whole, shape.type}, m_readView));
    // Wine generates no mips through a cube view, and every driver does through an array of the faces.
    if (shape.HasCubes() && m_specification.generatesMips)
        DIHEDRAL_TRY(CreateReadView({whole, eTextureType::Array}, m_facesView));

    for (UINT mip = 0; m_specification.isStorage && mip < shape.mips; ++mip) {
        D3D11_UNORDERED_ACCESS_VIEW_DESC write{format, D3D11_UAV_DIMENSION_TEXTURE2D, {}};
        if (shape.type == eTextureType::Texture3D) {
            write.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE3D;
            write.Texture3D = {mip, 0, shape.MipSize(mip).z};
        } else if (shape.type == eTextureType::Array) {
            write.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2DARRAY;
            write.Texture2DArray = {mip, 0, shape.Layers()};
        } else {
            write.Texture2D = {mip};
        }
        DIHEDRAL_TRY(m_backend.Check(
            m_backend.Device().CreateUnorderedAccessView(Resource(), &write, &m_writeViews.emplace_back()),
            "CreateUnorderedAccessView"));
    }
    return {};
}

// A compressed mip is stored in whole blocks, even where it is smaller than one. Wine refuses a box that is larger than
// the mip, so a whole one goes without.
const D3D11_BOX* cTexture::BoxOf(const sTextureRegion& region, D3D11_BOX& box) const {
    const std::uint32_t blockSize = Describe(Shape().format).blockSize;
    box = {region.x,
           region.y,
           region.z,
           region.x + RoundUp(region.width, blockSize),
           region.y + RoundUp(region.height, blockSize),
           region.z + region.depth};
    return glm::uvec3(region.width, region.height, region.depth) == Shape().MipSize(region.mip) ? nullptr : &box;
}

void cTexture::Write(const sTextureRegion& region, std::span<const std::byte> pixels) {
    const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
    const sFormatInfo& format = Describe(Shape().format);
    const auto rowBytes = static_cast<UINT>(format.RowBytes(region.width));
    D3D11_BOX box{};
    m_backend.Context().UpdateSubresource(Resource(), Subresource(region.mip, region.layer), BoxOf(region, box),
                                          pixels.data(), rowBytes, rowBytes * format.RowCount(region.height));
}

void cTexture::Copy(const sTextureRegion& to, const iTexture& source, const sTextureRegion& from) {
    const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
    D3D11_BOX box{};
    m_backend.Context().CopySubresourceRegion(Resource(), Subresource(to.mip, to.layer), to.x, to.y, to.z,
                                              Of(source).Resource(), Of(source).Subresource(from.mip, from.layer),
                                              Of(source).BoxOf(from, box));
}

void cTexture::GenerateMips() {
    const cLoan loan(*m_backend.Sharing(), eReach::Everything);
    m_backend.Context().OMSetRenderTargets(0, nullptr, nullptr);
    m_backend.Context().GenerateMips(m_facesView ? m_facesView.Get() : m_readView.Get());
}

void cTexture::CopyLayers(std::uint32_t layer, const iTexture& source, std::uint32_t sourceLayer, std::uint32_t count) {
    const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
    for (UINT part = 0; part < count * Shape().mips; ++part)
        m_backend.Context().CopySubresourceRegion(Resource(), Subresource(0, layer) + part, 0, 0, 0,
                                                  Of(source).Resource(), Subresource(0, sourceLayer) + part, nullptr);
}

cResult cTexture::CreateView(const sViewShape& shape, std::unique_ptr<iTexture>& view) const {
    auto made = std::make_unique<cTexture>(m_backend);
    DIHEDRAL_TRY(CreateReadView(shape, made->m_readView));
    view = std::move(made);
    return {};
}

sFormatSupport cBackend::Support(eFormat format) const {
    const DXGI_FORMAT typed = PixelFormatOf(format).target;
    UINT uses = 0;
    if (FAILED(m_device->CheckFormatSupport(typed, &uses)))
        return {};
    sFormatSupport support{.texture = (uses & D3D11_FORMAT_SUPPORT_TEXTURE2D) != 0,
                           .renderTarget =
                               (uses & (D3D11_FORMAT_SUPPORT_RENDER_TARGET | D3D11_FORMAT_SUPPORT_DEPTH_STENCIL)) != 0,
                           .storage = (uses & D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW) != 0,
                           .generateMips = (uses & D3D11_FORMAT_SUPPORT_MIP_AUTOGEN) != 0};
    for (UINT samples = 2; samples <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT; samples *= 2) {
        if (UINT qualities = 0;
            SUCCEEDED(m_device->CheckMultisampleQualityLevels(typed, samples, &qualities)) && qualities != 0)
            support.sampleCounts |= samples;
    }
    return support;
}

cResult cBackend::CreateTexture(const sTextureSpecification& specification, std::string_view name,
                                std::unique_ptr<iTexture>& texture) {
    return CreateNative<cTexture>(texture, *this, specification, name);
}

cResult cBackend::CreateSampler(const sSampler& settings, bool compares, std::unique_ptr<iSampler>& sampler) {
    return CreateNative<cSampler>(sampler, *this, settings, compares);
}

void cBackend::BindReadView(UINT slot, ID3D11ShaderResourceView* view) {
    if (m_isCompute)
        return m_context->CSSetShaderResources(slot, 1, &view);
    m_context->VSSetShaderResources(slot, 1, &view);
    m_context->PSSetShaderResources(slot, 1, &view);
    m_readViewCount = std::max(m_readViewCount, slot + 1);
}

void cBackend::BindWriteView(UINT slot, ID3D11UnorderedAccessView* view) {
    if (m_isCompute)
        return m_context->CSSetUnorderedAccessViews(slot, 1, &view, nullptr);
    m_pixelWrites[m_pixelWrites.size() - 1 - slot] = view;
    m_pixelWriteCount = std::max(m_pixelWriteCount, slot + 1);
    BindPixelWrites();
}

// The call clears every register that it is not given.
void cBackend::BindPixelWrites() {
    const UINT first = ShaderLimits::storageSlots - m_pixelWriteCount;
    m_context->OMSetRenderTargetsAndUnorderedAccessViews(D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, nullptr, nullptr,
                                                         first, m_pixelWriteCount, &m_pixelWrites[first], nullptr);
}

void cBackend::SeparateWrites() {
    UnbindViews();
}

void cBackend::UnbindViews() {
    constexpr std::array<ID3D11ShaderResourceView*, ShaderLimits::recordSlot + 1> noReads{};
    constexpr std::array<ID3D11UnorderedAccessView*, ShaderLimits::storageSlots> noWrites{};
    if (const UINT count = std::exchange(m_readViewCount, 0); count != 0) {
        m_context->VSSetShaderResources(0, count, noReads.data());
        m_context->PSSetShaderResources(0, count, noReads.data());
    }
    if (m_pixelWriteCount != 0) {
        m_pixelWrites = {};
        BindPixelWrites();
        m_pixelWriteCount = 0;
    }
    if (std::exchange(m_isCompute, false)) {
        m_context->CSSetShaderResources(0, static_cast<UINT>(noReads.size()), noReads.data());
        m_context->CSSetUnorderedAccessViews(0, static_cast<UINT>(noWrites.size()), noWrites.data(), nullptr);
    }
}

void cBackend::BindTexture(std::uint32_t slot, const iTexture& texture) {
    BindReadView(slot, cTexture::Of(texture).ReadView());
}

void cBackend::BindSampler(std::uint32_t slot, const iSampler& sampler) {
    ID3D11SamplerState* state = static_cast<const cSampler&>(sampler).State();
    if (m_isCompute)
        return m_context->CSSetSamplers(slot, 1, &state);
    m_context->VSSetSamplers(slot, 1, &state);
    m_context->PSSetSamplers(slot, 1, &state);
}

void cBackend::BindImage(std::uint32_t slot, const iTexture& texture, std::uint32_t mip) {
    BindWriteView(slot, cTexture::Of(texture).WriteView(mip));
}

} // namespace dihedral::Internal::Direct3D
