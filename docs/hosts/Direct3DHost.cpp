// A plain Direct3D 11 program, with its own window, device and HLSL, that hands one pass to Dihedral. All that concerns
// Dihedral is in DrawFrames and Run.

#include "cRun.h"

#include <Dihedral/Graphics/Direct3DInterop.h>

#include <glm/ext/matrix_clip_space.hpp>

#include <d3d11.h>
#include <d3dcompiler.h>
#include <wrl/client.h>

using namespace example;
using Microsoft::WRL::ComPtr;

namespace {

constexpr std::string_view hlsl = R"(
    cbuffer Camera : register(b0) { float4x4 viewProjection; };
    struct Varyings { float4 position : SV_Position; float3 color : COLOR; };
    Varyings Place(float3 position : POSITION, float3 color : COLOR) {
        Varyings result = {mul(viewProjection, float4(position, 1)), color};
        return result;
    }
    float4 Shade(Varyings input) : SV_Target { return float4(input.color, 1); })";

cResult Check(HRESULT result, const char* call) {
    return SUCCEEDED(result) ? cResult{} : cResult::Failure(eResult::DriverError, call, " failed with ", result);
}

LRESULT CALLBACK OnMessage(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message != WM_CLOSE)
        return DefWindowProcW(window, message, first, second);
    PostQuitMessage(0);
    return 0;
}

class cGameWindow {
public:
    cGameWindow() {
        WNDCLASSW kind{};
        kind.lpfnWndProc = OnMessage;
        kind.lpszClassName = L"Direct3DHost";
        RegisterClassW(&kind);
        handle = CreateWindowExW(0, kind.lpszClassName, L"Direct3D 11 host", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 40, 40,
                                 firstSize.x, firstSize.y, nullptr, nullptr, nullptr, nullptr);
        SetSize(firstSize);
    }
    cGameWindow(const cGameWindow&) = delete;
    cGameWindow& operator=(const cGameWindow&) = delete;
    ~cGameWindow() { DestroyWindow(handle); }

    static bool Poll() {
        MSG message{};
        while (PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) && message.message != WM_QUIT)
            DispatchMessageW(&message);
        return message.message != WM_QUIT;
    }

    glm::ivec2 Size() const {
        RECT client{};
        GetClientRect(handle, &client);
        return glm::max(glm::ivec2(client.right, client.bottom), 1);
    }

    void SetSize(glm::ivec2 size) const {
        RECT outer{};
        GetWindowRect(handle, &outer);
        size += glm::ivec2(outer.right - outer.left, outer.bottom - outer.top) - Size();
        SetWindowPos(handle, nullptr, 0, 0, size.x, size.y, SWP_NOMOVE | SWP_NOZORDER);
    }

    HWND handle = nullptr;
};

struct sRenderer {
    cResult Initialize(HWND window) {
        const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
        DXGI_SWAP_CHAIN_DESC chain{};
        chain.BufferDesc.Format = DXGI_FORMAT_B8G8R8A8_UNORM_SRGB;
        chain.SampleDesc.Count = 1;
        chain.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
        chain.BufferCount = 1;
        chain.OutputWindow = window;
        chain.Windowed = TRUE;
        chain.SwapEffect = DXGI_SWAP_EFFECT_DISCARD;
        DIHEDRAL_TRY(
            Check(D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, &level, 1,
                                                D3D11_SDK_VERSION, &chain, &swapChain, &device, nullptr, &context),
                  "D3D11CreateDeviceAndSwapChain"));
        DIHEDRAL_TRY(SetShaders());
        return SetGeometry();
    }

    // The game sets these once and never again, so the picture shows that Dihedral leaves them as they were.
    cResult SetShaders() const {
        ComPtr<ID3DBlob> place;
        ComPtr<ID3DBlob> shade;
        ComPtr<ID3D11VertexShader> vertexShader;
        ComPtr<ID3D11PixelShader> pixelShader;
        ComPtr<ID3D11InputLayout> layout;
        const auto compile = [](const char* function, const char* profile, ID3DBlob** code) {
            return D3DCompile(hlsl.data(), hlsl.size(), nullptr, nullptr, nullptr, function, profile, 0, 0, code,
                              nullptr);
        };
        const std::array<D3D11_INPUT_ELEMENT_DESC, 2> inputs{
            {{"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 0}, {"COLOR", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 12}}};
        DIHEDRAL_TRY(Check(compile("Place", "vs_5_0", &place), "D3DCompile"));
        DIHEDRAL_TRY(Check(compile("Shade", "ps_5_0", &shade), "D3DCompile"));
        DIHEDRAL_TRY(
            Check(device->CreateVertexShader(place->GetBufferPointer(), place->GetBufferSize(), nullptr, &vertexShader),
                  "CreateVertexShader"));
        DIHEDRAL_TRY(
            Check(device->CreatePixelShader(shade->GetBufferPointer(), shade->GetBufferSize(), nullptr, &pixelShader),
                  "CreatePixelShader"));
        DIHEDRAL_TRY(Check(
            device->CreateInputLayout(inputs.data(), 2, place->GetBufferPointer(), place->GetBufferSize(), &layout),
            "CreateInputLayout"));
        context->VSSetShader(vertexShader.Get(), nullptr, 0);
        context->PSSetShader(pixelShader.Get(), nullptr, 0);
        context->IASetInputLayout(layout.Get());
        return {};
    }

    cResult SetGeometry() {
        const D3D11_BUFFER_DESC corners{static_cast<UINT>(GameCorners().size_bytes()), D3D11_USAGE_IMMUTABLE,
                                        D3D11_BIND_VERTEX_BUFFER};
        const D3D11_SUBRESOURCE_DATA data{GameCorners().data()};
        const D3D11_BUFFER_DESC matrix{sizeof(glm::mat4), D3D11_USAGE_DEFAULT, D3D11_BIND_CONSTANT_BUFFER};
        D3D11_RASTERIZER_DESC culling{D3D11_FILL_SOLID, D3D11_CULL_BACK, TRUE};
        culling.DepthClipEnable = TRUE;
        ComPtr<ID3D11Buffer> vertices;
        ComPtr<ID3D11RasterizerState> rasterizer;
        DIHEDRAL_TRY(Check(device->CreateBuffer(&corners, &data, &vertices), "CreateBuffer"));
        DIHEDRAL_TRY(Check(device->CreateBuffer(&matrix, nullptr, &camera), "CreateBuffer"));
        DIHEDRAL_TRY(Check(device->CreateRasterizerState(&culling, &rasterizer), "CreateRasterizerState"));
        const UINT stride = sizeof(sGameVertex), offset = 0;
        context->IASetVertexBuffers(0, 1, vertices.GetAddressOf(), &stride, &offset);
        context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        context->VSSetConstantBuffers(0, 1, camera.GetAddressOf());
        context->RSSetState(rasterizer.Get());
        return {};
    }

    cResult Resize(glm::ivec2 newSize) {
        size = newSize;
        context->OMSetRenderTargets(0, nullptr, nullptr);
        color.Reset();
        DIHEDRAL_TRY(Check(swapChain->ResizeBuffers(0, size.x, size.y, DXGI_FORMAT_UNKNOWN, 0), "ResizeBuffers"));
        ComPtr<ID3D11Texture2D> backBuffer;
        ComPtr<ID3D11Texture2D> depthBuffer;
        DIHEDRAL_TRY(Check(swapChain->GetBuffer(0, IID_PPV_ARGS(&backBuffer)), "GetBuffer"));
        DIHEDRAL_TRY(
            Check(device->CreateRenderTargetView(backBuffer.Get(), nullptr, &color), "CreateRenderTargetView"));
        const D3D11_TEXTURE2D_DESC description = Texture(DXGI_FORMAT_D24_UNORM_S8_UINT, D3D11_BIND_DEPTH_STENCIL);
        DIHEDRAL_TRY(Check(device->CreateTexture2D(&description, nullptr, &depthBuffer), "CreateTexture2D"));
        DIHEDRAL_TRY(
            Check(device->CreateDepthStencilView(depthBuffer.Get(), nullptr, &depth), "CreateDepthStencilView"));

        const glm::vec2 extent = size;
        const D3D11_VIEWPORT viewport{0, 0, extent.x, extent.y, 0, 1};
        const glm::mat4 viewProjection = glm::perspectiveRH_ZO(fieldOfView, extent.x / extent.y, nearPlane, farPlane) *
                                         glm::lookAt(eye, glm::vec3(0), glm::vec3(0, 1, 0));
        context->RSSetViewports(1, &viewport);
        context->UpdateSubresource(camera.Get(), 0, nullptr, &viewProjection, 0, 0);
        return {};
    }

    void BeginFrame() const {
        context->OMSetRenderTargets(1, color.GetAddressOf(), depth.Get());
        context->ClearRenderTargetView(color.Get(), std::array{0.f, 0.f, 0.f, 1.f}.data());
        context->ClearDepthStencilView(depth.Get(), D3D11_CLEAR_DEPTH, 1, 0);
    }

    cResult ReadBackBuffer(sImage& image) const {
        D3D11_TEXTURE2D_DESC description = Texture(DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, 0);
        description.Usage = D3D11_USAGE_STAGING;
        description.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
        ComPtr<ID3D11Texture2D> staging;
        ComPtr<ID3D11Resource> backBuffer;
        D3D11_MAPPED_SUBRESOURCE mapped{};
        DIHEDRAL_TRY(Check(device->CreateTexture2D(&description, nullptr, &staging), "CreateTexture2D"));
        color->GetResource(&backBuffer);
        context->CopyResource(staging.Get(), backBuffer.Get());
        DIHEDRAL_TRY(Check(context->Map(staging.Get(), 0, D3D11_MAP_READ, 0, &mapped), "Map"));
        image.shape = {description.Width, description.Height, eFormat::RGBA8Srgb};
        for (UINT y = 0; y < description.Height; ++y) {
            const std::byte* pixel = static_cast<const std::byte*>(mapped.pData) + y * mapped.RowPitch;
            for (UINT x = 0; x < description.Width; ++x, pixel += 4)
                image.bytes.insert(image.bytes.end(), {pixel[2], pixel[1], pixel[0], pixel[3]});
        }
        context->Unmap(staging.Get(), 0);
        return {};
    }

    D3D11_TEXTURE2D_DESC Texture(DXGI_FORMAT format, UINT bindings) const {
        return {
            static_cast<UINT>(size.x), static_cast<UINT>(size.y), 1, 1, format, {1, 0}, D3D11_USAGE_DEFAULT, bindings};
    }

    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> context;
    ComPtr<IDXGISwapChain> swapChain;
    ComPtr<ID3D11RenderTargetView> color;
    ComPtr<ID3D11DepthStencilView> depth;
    ComPtr<ID3D11Buffer> camera;
    glm::ivec2 size{0};
};

cResult DrawFrames(cRun& run, const cGameWindow& window, sRenderer& game) {
    cBox box;
    cRenderTarget target;
    DIHEDRAL_TRY(box.Initialize());
    while (!run.IsOver() && cGameWindow::Poll()) {
        if (const auto size = run.TakeNewSize())
            window.SetSize(*size);
        if (window.Size() != game.size) {
            target.CleanUp(); // it holds the back buffer
            DIHEDRAL_TRY(game.Resize(window.Size()));
            DIHEDRAL_TRY(
                Direct3DInterop::WrapTarget(target, {.colors = {game.color.Get()}, .depth = game.depth.Get()}));
        }

        game.BeginFrame();
        game.context->Draw(wallCorners, 0);

        Graphics::BeginPass({.name = "Box", .target = &target});
        box.Draw(run.Frame());
        Graphics::EndPass();

        game.context->Draw(barCorners, wallCorners);

        DIHEDRAL_TRY(Graphics::RenderFrame());
        DIHEDRAL_TRY(run.EndFrame([&](sImage& image) { return game.ReadBackBuffer(image); }));
        DIHEDRAL_TRY(Check(game.swapChain->Present(1, 0), "Present"));
    }
    return {};
}

cResult Run(cRun& run) {
    const cGameWindow window;
    sRenderer game;
    DIHEDRAL_TRY(game.Initialize(window.handle));
    DIHEDRAL_TRY(Direct3DInterop::Initialize(game.device.Get()));
    cResult result = DrawFrames(run, window, game);
    Graphics::CleanUp();
    return result;
}

} // namespace

int main(int argc, char** argv) {
    return cRun::Main(argc, argv, Run);
}
