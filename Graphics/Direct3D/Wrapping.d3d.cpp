// Textures that the game made.

#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {
namespace {

// The same formats with blue first, which have no eFormat of their own.
constexpr std::array<std::pair<DXGI_FORMAT, DXGI_FORMAT>, 3> rgbaAndBgra{
    {{DXGI_FORMAT_R8G8B8A8_TYPELESS, DXGI_FORMAT_B8G8R8A8_TYPELESS},
     {DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_B8G8R8A8_UNORM},
     {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, DXGI_FORMAT_B8G8R8A8_UNORM_SRGB}}};

DXGI_FORMAT RedFirst(DXGI_FORMAT format) {
    const auto found = std::ranges::find_if(rgbaAndBgra, [&](const auto& pair) { return pair.second == format; });
    return found != rgbaAndBgra.end() ? found->first : format;
}

DXGI_FORMAT BlueFirst(DXGI_FORMAT format) {
    const auto found = std::ranges::find_if(rgbaAndBgra, [&](const auto& pair) { return pair.first == format; });
    return found != rgbaAndBgra.end() ? found->second : format;
}

// The format that has `native` in that role, or None.
eFormat FormatWith(DXGI_FORMAT sPixelFormat::*role, DXGI_FORMAT native) {
    for (int i = 1; i < static_cast<int>(eFormat::Count); ++i) {
        if (PixelFormatOf(static_cast<eFormat>(i)).*role == RedFirst(native))
            return static_cast<eFormat>(i);
    }
    return eFormat::None;
}

// Each typeless format is followed by those that it can be viewed as.
bool IsViewOf(DXGI_FORMAT typeless, DXGI_FORMAT view) {
    constexpr std::array families{
        DXGI_FORMAT_R32G32B32A32_TYPELESS, DXGI_FORMAT_R16G16B16A16_TYPELESS, DXGI_FORMAT_R32G32_TYPELESS,
        DXGI_FORMAT_R32G8X24_TYPELESS,     DXGI_FORMAT_R10G10B10A2_TYPELESS,  DXGI_FORMAT_R8G8B8A8_TYPELESS,
        DXGI_FORMAT_R16G16_TYPELESS,       DXGI_FORMAT_R32_TYPELESS,          DXGI_FORMAT_R24G8_TYPELESS,
        DXGI_FORMAT_R8G8_TYPELESS,         DXGI_FORMAT_R16_TYPELESS,          DXGI_FORMAT_R8_TYPELESS,
        DXGI_FORMAT_BC1_TYPELESS,          DXGI_FORMAT_BC2_TYPELESS,          DXGI_FORMAT_BC3_TYPELESS,
        DXGI_FORMAT_BC4_TYPELESS,          DXGI_FORMAT_BC5_TYPELESS,          DXGI_FORMAT_BC6H_TYPELESS,
        DXGI_FORMAT_BC7_TYPELESS};
    return view != DXGI_FORMAT_R11G11B10_FLOAT &&
           *std::prev(std::ranges::upper_bound(families, view)) == RedFirst(typeless);
}

bool IsBackBuffer(ID3D11Resource& resource) {
    ComPtr<IDXGIResource> dxgi;
    DXGI_USAGE usage = 0;
    return SUCCEEDED(resource.QueryInterface(IID_PPV_ARGS(&dxgi))) && SUCCEEDED(dxgi->GetUsage(&usage)) &&
           (usage & DXGI_USAGE_BACK_BUFFER) != 0;
}

cResult NoView(DXGI_FORMAT native, eFormat format) {
    return cResult::Failure(Checks::formatSupport, "Direct3D has no view of its DXGI format, ",
                            static_cast<int>(native), ", as ", Describe(format).name,
                            "; make it typeless, or give it that format");
}

// A 3D texture is described as a 2D one, with its slices for layers.
cResult DescribeResource(ID3D11Resource& resource, D3D11_TEXTURE2D_DESC& description, sImageShape& shape) {
    ComPtr<ID3D11Texture2D> flat;
    ComPtr<ID3D11Texture3D> volume;
    if (SUCCEEDED(resource.QueryInterface(IID_PPV_ARGS(&flat)))) {
        flat->GetDesc(&description);
        const bool hasCubes = (description.MiscFlags & D3D11_RESOURCE_MISC_TEXTURECUBE) != 0;
        shape.depth = description.ArraySize / (hasCubes ? 6 : 1);
        shape.type = hasCubes          ? (shape.depth > 1 ? eTextureType::CubeArray : eTextureType::Cube)
                     : shape.depth > 1 ? eTextureType::Array
                                       : eTextureType::Texture2D;
    } else if (SUCCEEDED(resource.QueryInterface(IID_PPV_ARGS(&volume)))) {
        D3D11_TEXTURE3D_DESC solid{};
        volume->GetDesc(&solid);
        description = {solid.Width, solid.Height, solid.MipLevels, 1, solid.Format,
                       {1, 0},      solid.Usage,  solid.BindFlags, 0, solid.MiscFlags};
        shape.depth = solid.Depth;
        shape.type = eTextureType::Texture3D;
    } else {
        return cResult::Failure(Checks::nativeObject, "the resource is neither a 2D nor a 3D texture");
    }
    shape.width = description.Width;
    shape.height = description.Height;
    shape.mips = description.MipLevels;
    if (description.SampleDesc.Count > 1 && (shape.depth > 1 || description.SampleDesc.Quality != 0))
        return cResult::Failure(Checks::formatSupport, "a multisampled texture needs one layer and a quality of 0");
    if ((description.BindFlags & (D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET | D3D11_BIND_DEPTH_STENCIL)) ==
        0)
        return cResult::Failure(Checks::nativeObject, "its bind flags allow neither sampling it nor drawing into it");
    return {};
}

// `typed` is None for a typeless texture.
cResult ChooseFormat(const D3D11_TEXTURE2D_DESC& description, bool isBackBuffer, eFormat typed, eFormat& format) {
    const bool isDepthBuffer = (description.BindFlags & D3D11_BIND_DEPTH_STENCIL) != 0;
    if (format == eFormat::None) {
        const eFormat own = FormatWith(&sPixelFormat::resource, description.Format);
        format = typed != eFormat::None ? typed : Describe(own).isDepth == isDepthBuffer ? own : eFormat::None;
    }
    if (format == eFormat::None)
        return cResult::Failure(Checks::formatSupport, "no eFormat matches its DXGI format, ",
                                static_cast<int>(description.Format), "; if that is typeless, name the format");
    const bool addsEncoding = isBackBuffer && typed == eFormat::RGBA8 && format == eFormat::RGBA8Srgb;
    if (typed == eFormat::None ? !IsViewOf(description.Format, PixelFormatOf(format).target)
                               : typed != format && !addsEncoding)
        return NoView(description.Format, format);
    if (Describe(format).isDepth != isDepthBuffer)
        return cResult::Failure(Checks::formatSupport, "it ", isDepthBuffer ? "has" : "lacks",
                                " D3D11_BIND_DEPTH_STENCIL, so it cannot be ", Describe(format).name);
    return {};
}

// The dimensions of a view that can show one image.
template <typename Dimension>
struct sFlatDimensions {
    Dimension plain, array, multisampled;
};

template <typename Description, typename Dimension>
cResult DescribeView(ID3D11View& view, const Description& description, const sFlatDimensions<Dimension>& flat,
                     sViewedPlace& place) {
    ComPtr<ID3D11Resource> resource; // the view keeps it alive
    view.GetResource(&resource);
    place = {reinterpret_cast<std::uintptr_t>(resource.Get()), FormatWith(&sPixelFormat::target, description.Format)};
    if (description.ViewDimension == flat.plain) {
        place.mip = description.Texture2D.MipSlice;
    } else if (description.ViewDimension == flat.array && description.Texture2DArray.ArraySize == 1) {
        place.mip = description.Texture2DArray.MipSlice;
        place.layer = description.Texture2DArray.FirstArraySlice;
    } else if (description.ViewDimension != flat.multisampled) {
        return cResult::Failure(Checks::nativeObject, "a view must show one layer of a 2D texture");
    }
    if (place.format == eFormat::None)
        return cResult::Failure(Checks::formatSupport, "no eFormat matches a view's DXGI format, ",
                                static_cast<int>(description.Format));
    return {};
}

constexpr sFlatDimensions<D3D11_RTV_DIMENSION> flatColorViews{
    D3D11_RTV_DIMENSION_TEXTURE2D, D3D11_RTV_DIMENSION_TEXTURE2DARRAY, D3D11_RTV_DIMENSION_TEXTURE2DMS};
constexpr sFlatDimensions<D3D11_DSV_DIMENSION> flatDepthViews{
    D3D11_DSV_DIMENSION_TEXTURE2D, D3D11_DSV_DIMENSION_TEXTURE2DARRAY, D3D11_DSV_DIMENSION_TEXTURE2DMS};

} // namespace

cResult cTexture::Wrap(ID3D11Resource& resource, eFormat format, sTextureSpecification& specification,
                       sTextureAbilities& abilities) {
    ComPtr<ID3D11Device> device;
    resource.GetDevice(&device);
    if (device.Get() != &m_backend.Device())
        return cResult::Failure(Checks::nativeObject, "it belongs to another Direct3D device");
    D3D11_TEXTURE2D_DESC description{};
    DIHEDRAL_TRY(DescribeResource(resource, description, specification.shape));
    const eFormat typed = FormatWith(&sPixelFormat::target, description.Format);
    DIHEDRAL_TRY(ChooseFormat(description, IsBackBuffer(resource), typed, format));

    const auto allows = [&](UINT uses) { return (description.BindFlags & uses) != 0; };
    const bool isTypeless = typed == eFormat::None;
    abilities.isBgra = RedFirst(description.Format) != description.Format;
    abilities.isSampled = allows(D3D11_BIND_SHADER_RESOURCE) && (isTypeless || typed == format);
    abilities.isWritten =
        description.Usage == D3D11_USAGE_DEFAULT && (!abilities.isBgra || allows(D3D11_BIND_RENDER_TARGET));
    abilities.canSkipEncoding = typed != eFormat::RGBA8Srgb;
    specification.shape.format = format;
    specification.samples = description.SampleDesc.Count;
    specification.isRenderTarget = allows(D3D11_BIND_RENDER_TARGET | D3D11_BIND_DEPTH_STENCIL);
    specification.isStorage = abilities.isSampled && allows(D3D11_BIND_UNORDERED_ACCESS) && !abilities.isBgra &&
                              !specification.shape.HasCubes() && !Describe(format).isSrgb;
    specification.generatesMips =
        abilities.isSampled && (description.MiscFlags & D3D11_RESOURCE_MISC_GENERATE_MIPS) != 0;

    m_specification = specification;
    m_resource = &resource;
    m_formats = PixelFormatOf(format);
    if (abilities.isBgra)
        m_formats = {description.Format, BlueFirst(m_formats.target), BlueFirst(m_formats.sampled)};

    if (abilities.isSampled)
        return CreateViews();
    if (isTypeless || typed == format)
        return {};
    // Only a back buffer of the flip model has an sRGB view, and only the driver knows the model.
    std::unique_ptr<iTarget> target;
    cResult viewed = m_backend.CreateTarget({.colors = {{this}}}, {}, target);
    return viewed.Code() == eResult::DriverError ? NoView(description.Format, format) : viewed;
}

std::uintptr_t cSharing::HandleOf(const iTexture& texture) const {
    return reinterpret_cast<std::uintptr_t>(cTexture::Of(texture).Resource());
}

std::uintptr_t cSharing::ReadViewOf(const iTexture& texture) const {
    return reinterpret_cast<std::uintptr_t>(cTexture::Of(texture).ReadView());
}

cResult cSharing::WrapTexture(std::uintptr_t handle, eFormat format, sWrappedTexture& texture) {
    if (handle == 0)
        return cResult::Failure(Checks::nativeObject, "the resource is null");
    auto made = std::make_unique<cTexture>(m_backend);
    DIHEDRAL_TRY(
        made->Wrap(*reinterpret_cast<ID3D11Resource*>(handle), format, texture.specification, texture.abilities));
    texture.native = std::move(made);
    return {};
}

cResult cSharing::DescribeColorView(std::uintptr_t view, sViewedPlace& place) const {
    auto& color = *reinterpret_cast<ID3D11RenderTargetView*>(view);
    D3D11_RENDER_TARGET_VIEW_DESC description{};
    color.GetDesc(&description);
    return DescribeView(color, description, flatColorViews, place);
}

cResult cSharing::DescribeDepthView(std::uintptr_t view, sViewedPlace& place) const {
    auto& depth = *reinterpret_cast<ID3D11DepthStencilView*>(view);
    D3D11_DEPTH_STENCIL_VIEW_DESC description{};
    depth.GetDesc(&description);
    DIHEDRAL_TRY(DescribeView(depth, description, flatDepthViews, place));
    place.isReadOnly = description.Flags != 0;
    return {};
}

} // namespace dihedral::Internal::Direct3D
