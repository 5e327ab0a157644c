#include "../Drivers.h"
#include "cDirect3DGame.h"

#include <Dihedral/Graphics/Direct3DInterop.h>

namespace dihedral::tests {
namespace {

constexpr UINT drawnAndSampled = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE;

ComPtr<ID3D11Texture2D> OnDihedralsDevice(DXGI_FORMAT format, UINT bindings, D3D11_USAGE usage = D3D11_USAGE_DEFAULT) {
    return MakeDirect3DTexture(*Direct3DInterop::Device(), format, bindings, 1, usage);
}

ULONG ReferencesOf(IUnknown& object) {
    object.AddRef();
    return object.Release();
}

} // namespace

TEST_CASE_METHOD(cSharingTest, "A BGRA texture is drawn into, sampled and copied in its own order", "[direct3d]") {
    constexpr glm::vec4 orange{1, 0.5f, 0, 1};
    const auto native = OnDihedralsDevice(DXGI_FORMAT_B8G8R8A8_TYPELESS, drawnAndSampled);
    cTexture texture;
    REQUIRE(Direct3DInterop::WrapTexture(texture, native.Get()));
    CHECK(texture.Shape().format == eFormat::RGBA8Srgb);
    const cRenderTarget target = MakeTarget({.colors = {{.texture = &texture}}});
    Graphics::BeginPass({.target = &target, .clearColor = orange});
    Graphics::EndPass();
    if (const cNativeScope scope; scope)
        CheckPicture(game->Read(reinterpret_cast<std::uintptr_t>(native.Get())), Plain(EncodeSrgb({0, 0.5f, 1, 1})));

    cTexture copy = MakeTexture({.width = side, .height = side});
    REQUIRE(copy.Copy(texture));
    CheckPicture(ReadTexture(copy), Plain(orange));
    sImage image;
    CheckFailure(texture.Read(image), eResult::Unsupported, {"blue first"});
    CheckFailure(texture.Update(std::array{0u}, {0, 0, 1, 1}), eResult::Unsupported, {"blue first"});
}

TEST_CASE_METHOD(cGuestTest, "A target that is cleaned up leaves no reference to the game's views", "[direct3d]") {
    REQUIRE(game->StartGuest());
    const auto native = OnDihedralsDevice(DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_RENDER_TARGET);
    ComPtr<ID3D11RenderTargetView> view;
    REQUIRE(Direct3DInterop::Device()->CreateRenderTargetView(native.Get(), nullptr, &view) == S_OK);
    const ULONG references = ReferencesOf(*native.Get());
    cRenderTarget target;
    REQUIRE(Direct3DInterop::WrapTarget(target, {.colors = {view.Get()}}));
    CHECK(ReferencesOf(*native.Get()) > references);
    BindState({});
    CheckPicture(DrawInto(target, [] { MakeMesh().Draw(Covering(topHalf), green); }),
                 Rectangles(nothing, {{topHalf, green}}));
    target.CleanUp();
    CHECK(ReferencesOf(*native.Get()) == references);
}

TEST_CASE_METHOD(cGuestTest, "A flip-model back buffer is drawn into as sRGB, and can then be resized", "[direct3d]") {
    REQUIRE(game->StartGuest());
    ID3D11Device& device = *Direct3DInterop::Device();
    const std::unique_ptr<HWND__, decltype(&DestroyWindow)> hidden(
        CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, side, side, nullptr, nullptr, nullptr, nullptr),
        &DestroyWindow);
    DXGI_SWAP_CHAIN_DESC description{{side, side, {}, DXGI_FORMAT_R8G8B8A8_UNORM},
                                     {1, 0},
                                     DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                     2,
                                     hidden.get(),
                                     TRUE,
                                     DXGI_SWAP_EFFECT_FLIP_DISCARD};
    ComPtr<IDXGIDevice> dxgi;
    ComPtr<IDXGIAdapter> adapter;
    ComPtr<IDXGIFactory> factory;
    ComPtr<IDXGISwapChain> swapChain;
    ComPtr<ID3D11Texture2D> backBuffer;
    REQUIRE(device.QueryInterface(IID_PPV_ARGS(&dxgi)) == S_OK);
    REQUIRE(dxgi->GetAdapter(&adapter) == S_OK);
    REQUIRE(adapter->GetParent(IID_PPV_ARGS(&factory)) == S_OK);
    REQUIRE(factory->CreateSwapChain(&device, &description, &swapChain) == S_OK);
    REQUIRE(swapChain->GetBuffer(0, IID_PPV_ARGS(&backBuffer)) == S_OK);

    cTexture texture;
    REQUIRE(Direct3DInterop::WrapTexture(texture, backBuffer.Get(), {.format = eFormat::RGBA8Srgb}));
    BindState({});
    const sImage image = DrawInto(MakeTarget({.colors = {{.texture = &texture}}}),
                                  [] { MakeMesh().Draw(glm::mat4(1), glm::vec4(0.5f)); });
    texture.CleanUp();
    backBuffer.Reset();
    CHECK(swapChain->ResizeBuffers(0, 2 * side, side, DXGI_FORMAT_UNKNOWN, 0) == S_OK);
    SkipOn(eDriver::WineD3d, "an sRGB view of a flip-model back buffer does not encode");
    CheckPicture(image, Plain(glm::vec4(0.5f)));
}

TEST_CASE_METHOD(cSharingTest, "Direct3D objects that cannot work are refused", "[direct3d]") {
    cTexture texture;
    cRenderTarget target;
    const auto wrap = [&](const ComPtr<ID3D11Texture2D>& native, eFormat format = eFormat::None) {
        return Direct3DInterop::WrapTexture(texture, native.Get(), {"Theirs", format});
    };
    constexpr DXGI_FORMAT plain = DXGI_FORMAT_R8G8B8A8_UNORM;
    CheckFailure(wrap(MakeDirect3DTexture(*MakeDirect3DDevice().Get(), plain, drawnAndSampled)),
                 eResult::InvalidArgument, {"'Theirs'", "another Direct3D device"});
    CheckFailure(wrap(OnDihedralsDevice(plain, 0, D3D11_USAGE_STAGING)), eResult::InvalidArgument, {"bind flags"});
    CheckFailure(wrap(OnDihedralsDevice(DXGI_FORMAT_R32_TYPELESS, drawnAndSampled)), eResult::Unsupported,
                 {"name the format"});
    CHECK(wrap(OnDihedralsDevice(DXGI_FORMAT_R32_TYPELESS, drawnAndSampled), eFormat::R32Float));
    CheckFailure(wrap(OnDihedralsDevice(DXGI_FORMAT_R32_TYPELESS, drawnAndSampled), eFormat::RGBA8),
                 eResult::Unsupported, {"no view"});
    CheckFailure(wrap(OnDihedralsDevice(plain, drawnAndSampled), eFormat::RGBA8Srgb), eResult::Unsupported,
                 {"make it typeless"});
    CheckFailure(Direct3DInterop::WrapTarget(target, {.colors = {nullptr}}), eResult::InvalidArgument, {"is null"});
    CheckFailure(Direct3DInterop::WrapTarget(target, {}), eResult::InvalidArgument, {"neither"});

    REQUIRE(wrap(OnDihedralsDevice(plain, D3D11_BIND_SHADER_RESOURCE, D3D11_USAGE_IMMUTABLE)));
    CheckFailure(texture.Update(std::array{0u}, {0, 0, 1, 1}), eResult::InvalidArgument, {"allow no writing"});
    CheckFailure(target.Initialize({.colors = {{.texture = &texture}}}), eResult::InvalidArgument,
                 {"allow no drawing"});

    REQUIRE(wrap(OnDihedralsDevice(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, D3D11_BIND_RENDER_TARGET)));
    REQUIRE(target.Initialize({.colors = {{.texture = &texture}}}));
    Graphics::BeginPass({.target = &target, .colorSpace = eColorSpace::Display});
    Graphics::EndPass();
    CheckFailure(Graphics::RenderFrame(), eResult::Unsupported, {"always encodes sRGB"});
    BindTexture(texture);
    Fill(everywhere, white);
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"'Theirs'", "allow no sampling"});
}

TEST_CASE_METHOD(cOwnDeviceTest, "A guest needs a Direct3D device of feature level 11_0", "[direct3d]") {
    CheckFailure(Direct3DInterop::Initialize(nullptr), eResult::InvalidArgument, {"needs a device"});
    CheckFailure(Direct3DInterop::Initialize(MakeDirect3DDevice(D3D_FEATURE_LEVEL_10_1).Get()), eResult::Unsupported,
                 {"feature level 10_1"});
    CHECK_FALSE(Graphics::IsInitialized());
}

} // namespace dihedral::tests
