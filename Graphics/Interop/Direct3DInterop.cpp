#include "../Device/Start.h"
#include "SharedTextures.h"

#include <Dihedral/Graphics/Direct3DInterop.h>

#include <deque>

namespace dihedral {

using namespace Internal;

namespace {

template <typename Function>
cResult WithDirect3D(std::string_view call, Function function) {
    return WithSharing<iDirect3DSharing>(eApi::Direct3D11, call, function);
}

const iDirect3DSharing* RunningDirect3D() {
    sDevice* device = OwnDevice();
    return device != nullptr && device->backend->Info().api == eApi::Direct3D11
               ? static_cast<const iDirect3DSharing*>(device->backend->Sharing())
               : nullptr;
}

cResult DescribeViews(sDevice& device, iDirect3DSharing& sharing, const Direct3DInterop::sViews& views,
                      std::deque<cTexture>& textures, sRenderTargetDescriptor& descriptor) {
    const auto attach = [&](const sViewedPlace& place, const std::string& name, sAttachment& attachment) -> cResult {
        cTexture& texture = textures.emplace_back();
        DIHEDRAL_TRY(WrapGameTexture(device, sharing, place.texture, {name, place.format}, texture));
        attachment = {.texture = &texture, .mip = place.mip, .layer = place.layer};
        descriptor.samples = sAccess::State<sTextureState>(texture)->samples;
        return {};
    };
    sViewedPlace place;
    for (std::size_t i = 0; i < views.colors.size(); ++i) {
        if (views.colors[i] == nullptr)
            return cResult::Failure(Checks::nativeObject, "the view of colour ", i, " is null");
        DIHEDRAL_TRY(sharing.DescribeColorView(reinterpret_cast<std::uintptr_t>(views.colors[i]), place));
        if (i == 0 && views.colorFormat != eFormat::None)
            place.format = views.colorFormat;
        DIHEDRAL_TRY(attach(place, Concat(views.name, " colour ", i), descriptor.colors.emplace_back()));
    }
    if (views.depth == nullptr)
        return {};
    DIHEDRAL_TRY(sharing.DescribeDepthView(reinterpret_cast<std::uintptr_t>(views.depth), place));
    descriptor.readOnlyDepth = place.isReadOnly;
    return attach(place, Concat(views.name, " depth"), descriptor.depth);
}

} // namespace

cResult Direct3DInterop::Initialize(ID3D11Device* device, const sGuestDescriptor& descriptor) {
    if (device == nullptr)
        return cResult::Failure(Checks::nativeObject, "Direct3DInterop::Initialize needs a device");
    return StartAsGuest(eApi::Direct3D11, device, descriptor.debug, descriptor.shaderCache);
}

ID3D11Device* Direct3DInterop::Device() {
    const iDirect3DSharing* sharing = RunningDirect3D();
    return sharing != nullptr ? reinterpret_cast<ID3D11Device*>(sharing->DeviceHandle()) : nullptr;
}

ID3D11DeviceContext* Direct3DInterop::Context() {
    const iDirect3DSharing* sharing = RunningDirect3D();
    return sharing != nullptr ? reinterpret_cast<ID3D11DeviceContext*>(sharing->ContextHandle()) : nullptr;
}

cResult Direct3DInterop::GetTexture(const cTexture& texture, sNativeTexture& native) {
    return WithDirect3D("Direct3DInterop::GetTexture", [&](sDevice& device, iDirect3DSharing& sharing) -> cResult {
        const iTexture* own = nullptr;
        DIHEDRAL_TRY(ShareTexture(device, texture, own));
        native = {reinterpret_cast<ID3D11Resource*>(sharing.HandleOf(*own)),
                  reinterpret_cast<ID3D11ShaderResourceView*>(sharing.ReadViewOf(*own))};
        return {};
    });
}

cResult Direct3DInterop::WrapTexture(cTexture& texture, ID3D11Resource* resource, const sWrapDescriptor& descriptor) {
    return WithDirect3D("Direct3DInterop::WrapTexture", [&](sDevice& device, iDirect3DSharing& sharing) {
        return WrapGameTexture(device, sharing, reinterpret_cast<std::uintptr_t>(resource), descriptor, texture);
    });
}

cResult Direct3DInterop::WrapTarget(cRenderTarget& target, const sViews& views) {
    return WithDirect3D("Direct3DInterop::WrapTarget", [&](sDevice& device, iDirect3DSharing& sharing) -> cResult {
        std::deque<cTexture> textures;
        sRenderTargetDescriptor descriptor{.name = views.name};
        DIHEDRAL_TRY(
            DescribeViews(device, sharing, views, textures, descriptor).Within(LabelOf("render target", views.name)));
        return target.Initialize(descriptor);
    });
}

} // namespace dihedral
