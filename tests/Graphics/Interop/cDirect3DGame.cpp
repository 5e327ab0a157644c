#include "cDirect3DGame.h"

#include <Dihedral/Graphics/Direct3DInterop.h>

#include <d3dcompiler.h>

#include <cstring>

namespace dihedral::tests {
namespace {

constexpr std::string_view gameHlsl = R"(
    cbuffer Fill : register(b0) { float4x4 transform; float4 color; };
    float4 Place(uint corner : SV_VertexID) : SV_Position {
        return mul(transform, float4((corner & 2) - 1.0, (corner & 1) * 2.0 - 1.0, 0, 1));
    }
    float4 Shade() : SV_Target { return color; }
    [numthreads(1, 1, 1)] void Idle() {})";

ComPtr<ID3DBlob> CompileGameShader(const char* function, const char* profile) {
    ComPtr<ID3DBlob> code;
    REQUIRE(D3DCompile(gameHlsl.data(), gameHlsl.size(), nullptr, nullptr, nullptr, function, profile, 0, 0, &code,
                       nullptr) == S_OK);
    return code;
}

// Takes over the reference that a Get call gave.
double AddressOf(IUnknown* object) {
    if (object != nullptr)
        object->Release();
    return static_cast<double>(reinterpret_cast<std::uintptr_t>(object));
}

class cDirect3DGame final : public iGame {
public:
    ~cDirect3DGame() override {
        if (m_ownsDevice)
            m_context->ClearState();
    }

    void CreateDevice() override {
        m_ownsDevice = true;
        m_device = MakeDirect3DDevice();
        m_device->GetImmediateContext(&m_context);
        CreateObjects();
    }

    cResult StartGuest() override { return Direct3DInterop::Initialize(m_device.Get(), GuestSettings()); }

    void UseDihedralsDevice() override {
        m_device = Direct3DInterop::Device();
        m_context = Direct3DInterop::Context();
        const cNativeScope scope;
        CreateObjects();
    }

    void SpoilState() override {
        D3D11_BLEND_DESC masked{TRUE};
        masked.RenderTarget[0] = {FALSE,           D3D11_BLEND_ONE,  D3D11_BLEND_ZERO,   D3D11_BLEND_OP_ADD,
                                  D3D11_BLEND_ONE, D3D11_BLEND_ZERO, D3D11_BLEND_OP_ADD, 0};
        const D3D11_DEPTH_STENCIL_DESC never{TRUE, D3D11_DEPTH_WRITE_MASK_ZERO, D3D11_COMPARISON_NEVER};
        const D3D11_RASTERIZER_DESC wires{D3D11_FILL_WIREFRAME, D3D11_CULL_FRONT};
        ComPtr<ID3D11BlendState> blend;
        ComPtr<ID3D11DepthStencilState> depth;
        ComPtr<ID3D11RasterizerState> rasterizer;
        REQUIRE(m_device->CreateBlendState(&masked, &blend) == S_OK);
        REQUIRE(m_device->CreateDepthStencilState(&never, &depth) == S_OK);
        REQUIRE(m_device->CreateRasterizerState(&wires, &rasterizer) == S_OK);
        m_context->OMSetBlendState(blend.Get(), &yellow.r, 0);
        m_context->OMSetDepthStencilState(depth.Get(), 5);
        m_context->RSSetState(rasterizer.Get());

        const D3D11_VIEWPORT viewport{1, 2, 3, 4, 0.75f, 1};
        const D3D11_RECT scissor{3, 3, 4, 4};
        const UINT stride = 16, offset = 0;
        m_context->RSSetViewports(1, &viewport);
        m_context->RSSetScissorRects(1, &scissor);
        m_context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP);
        m_context->IASetVertexBuffers(1, 1, m_vertices.GetAddressOf(), &stride, &offset);
        m_context->IASetIndexBuffer(m_vertices.Get(), DXGI_FORMAT_R16_UINT, 2);
        m_context->VSSetShader(m_place.Get(), nullptr, 0);
        m_context->GSSetShader(m_swallow.Get(), nullptr, 0);
        m_context->PSSetShader(m_shade.Get(), nullptr, 0);
        m_context->CSSetShader(m_idle.Get(), nullptr, 0);
        m_context->SOSetTargets(1, m_streamed.GetAddressOf(), &offset);
        m_context->OMSetRenderTargetsAndUnorderedAccessViews(1, m_targetView.GetAddressOf(), nullptr, 1, 1,
                                                             m_writeViews[0].GetAddressOf(), nullptr);
        m_context->CSSetUnorderedAccessViews(0, 1, m_writeViews[1].GetAddressOf(), nullptr);
        for (UINT slot = 0; slot < slotsInUse; ++slot) {
            m_context->VSSetShaderResources(slot, 1, m_readView.GetAddressOf());
            m_context->PSSetShaderResources(slot, 1, m_readView.GetAddressOf());
            m_context->CSSetShaderResources(slot, 1, m_readView.GetAddressOf());
            m_context->VSSetConstantBuffers(slot % 8, 1, m_constants.GetAddressOf());
            m_context->PSSetConstantBuffers(slot % 8, 1, m_constants.GetAddressOf());
        }
        m_context->SetPredication(m_predicate.Get(), FALSE);
    }

    std::map<std::string, std::vector<double>> State() override {
        std::map<std::string, std::vector<double>> state;
        using Context = ID3D11DeviceContext;
        Context& context = *m_context.Get();
        const auto slots = [&]<typename T>(const char* name, void (STDMETHODCALLTYPE Context::*get)(UINT, UINT, T**),
                                           UINT count) {
            std::vector<T*> objects(count);
            (context.*get)(0, count, objects.data());
            for (T* object : objects)
                state[name].push_back(AddressOf(object));
        };
        const auto shader = [&]<typename T>(void (STDMETHODCALLTYPE Context::*get)(T**, ID3D11ClassInstance**, UINT*)) {
            T* object = nullptr;
            (context.*get)(&object, nullptr, nullptr);
            state["shaders"].push_back(AddressOf(object));
        };
        for (const auto get :
             {&Context::VSGetShaderResources, &Context::PSGetShaderResources, &Context::CSGetShaderResources})
            slots("views", get, slotsInUse);
        for (const auto get :
             {&Context::VSGetConstantBuffers, &Context::PSGetConstantBuffers, &Context::CSGetConstantBuffers})
            slots("constants", get, 8);
        for (const auto get : {&Context::VSGetSamplers, &Context::PSGetSamplers, &Context::CSGetSamplers})
            slots("samplers", get, 16);
        slots("compute writes", &Context::CSGetUnorderedAccessViews, 8);
        shader(&Context::VSGetShader);
        shader(&Context::GSGetShader);
        shader(&Context::PSGetShader);
        shader(&Context::CSGetShader);
        AddGeometryState(state);
        AddOutputState(state);
        return state;
    }

    void Fill(const sRectangle& area, const glm::vec4& color, float depth) override {
        const std::pair constants(Covering(area, depth), color);
        m_context->UpdateSubresource(m_constants.Get(), 0, nullptr, &constants, 0, 0);
        m_context->VSSetConstantBuffers(0, 1, m_constants.GetAddressOf());
        m_context->PSSetConstantBuffers(0, 1, m_constants.GetAddressOf());
        m_context->VSSetShader(m_place.Get(), nullptr, 0);
        m_context->PSSetShader(m_shade.Get(), nullptr, 0);
        m_context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
        m_context->Draw(4, 0);
    }

    std::uintptr_t MakeTexture(eFormat format, std::uint32_t samples) override {
        const UINT bindings =
            Describe(format).isDepth ? D3D11_BIND_DEPTH_STENCIL : D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE;
        m_textures.push_back(MakeDirect3DTexture(*m_device.Get(), static_cast<DXGI_FORMAT>(Describe(format).dxgiFormat),
                                                 bindings, samples));
        return reinterpret_cast<std::uintptr_t>(m_textures.back().Get());
    }

    void Paint(std::uintptr_t texture, const glm::vec4& color) override {
        const std::vector<glm::u8vec4> pixels(side * side, color * 255.f);
        m_context->UpdateSubresource(ResourceOf(texture), 0, nullptr, pixels.data(), side * 4, 0);
    }

    sImage Read(std::uintptr_t texture) override {
        D3D11_TEXTURE2D_DESC description{};
        ID3D11Resource* source = ResourceOf(texture);
        static_cast<ID3D11Texture2D*>(source)->GetDesc(&description);
        if (description.SampleDesc.Count != 1) {
            source = ResourceOf(MakeTexture(eFormat::RGBA8, 1));
            m_context->ResolveSubresource(source, 0, ResourceOf(texture), 0, description.Format);
        }
        const auto staging = MakeDirect3DTexture(*m_device.Get(), description.Format, 0, 1, D3D11_USAGE_STAGING);
        m_context->CopySubresourceRegion(staging.Get(), 0, 0, 0, 0, source, 0, nullptr);
        D3D11_MAPPED_SUBRESOURCE mapped{};
        REQUIRE(m_context->Map(staging.Get(), 0, D3D11_MAP_READ, 0, &mapped) == S_OK);
        sImage image{{side, side, eFormat::RGBA8}, std::vector<std::byte>(side * side * 4)};
        for (UINT row = 0; row < side; ++row)
            std::memcpy(&image.bytes[row * side * 4], static_cast<std::byte*>(mapped.pData) + row * mapped.RowPitch,
                        side * 4);
        m_context->Unmap(staging.Get(), 0);
        return image;
    }

    cResult Wrap(cTexture& texture, std::uintptr_t handle, const sWrapDescriptor& descriptor) override {
        return Direct3DInterop::WrapTexture(texture, ResourceOf(handle), descriptor);
    }

    cResult Get(const cTexture& texture, std::uintptr_t& handle) override {
        Direct3DInterop::sNativeTexture native;
        DIHEDRAL_TRY(Direct3DInterop::GetTexture(texture, native));
        handle = reinterpret_cast<std::uintptr_t>(native.resource);
        return {};
    }

private:
    static constexpr UINT slotsInUse = 32;

    static ID3D11Resource* ResourceOf(std::uintptr_t handle) { return reinterpret_cast<ID3D11Resource*>(handle); }

    void CreateObjects() {
        ID3D11Device& device = *m_device.Get();
        const auto place = CompileGameShader("Place", "vs_5_0"), shade = CompileGameShader("Shade", "ps_5_0"),
                   idle = CompileGameShader("Idle", "cs_5_0");
        REQUIRE(device.CreateVertexShader(place->GetBufferPointer(), place->GetBufferSize(), nullptr, &m_place) ==
                S_OK);
        REQUIRE(device.CreatePixelShader(shade->GetBufferPointer(), shade->GetBufferSize(), nullptr, &m_shade) == S_OK);
        REQUIRE(device.CreateComputeShader(idle->GetBufferPointer(), idle->GetBufferSize(), nullptr, &m_idle) == S_OK);
        const D3D11_SO_DECLARATION_ENTRY position{0, "SV_Position", 0, 0, 4, 0};
        const UINT stride = 16;
        REQUIRE(device.CreateGeometryShaderWithStreamOutput(place->GetBufferPointer(), place->GetBufferSize(),
                                                            &position, 1, &stride, 1, D3D11_SO_NO_RASTERIZED_STREAM,
                                                            nullptr, &m_swallow) == S_OK);
        const auto buffer = [&](UINT bindings, ComPtr<ID3D11Buffer>& made) {
            const D3D11_BUFFER_DESC description{80, D3D11_USAGE_DEFAULT, bindings};
            REQUIRE(device.CreateBuffer(&description, nullptr, &made) == S_OK);
        };
        buffer(D3D11_BIND_CONSTANT_BUFFER, m_constants);
        buffer(D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER, m_vertices);
        buffer(D3D11_BIND_STREAM_OUTPUT, m_streamed);
        const auto texture = [&](UINT bindings) {
            return m_textures.emplace_back(MakeDirect3DTexture(device, DXGI_FORMAT_R32_FLOAT, bindings)).Get();
        };
        REQUIRE(device.CreateRenderTargetView(texture(D3D11_BIND_RENDER_TARGET), nullptr, &m_targetView) == S_OK);
        REQUIRE(device.CreateShaderResourceView(texture(D3D11_BIND_SHADER_RESOURCE), nullptr, &m_readView) == S_OK);
        for (auto& view : m_writeViews)
            REQUIRE(device.CreateUnorderedAccessView(texture(D3D11_BIND_UNORDERED_ACCESS), nullptr, &view) == S_OK);
        const D3D11_QUERY_DESC anyPassed{D3D11_QUERY_OCCLUSION_PREDICATE, 0};
        REQUIRE(device.CreatePredicate(&anyPassed, &m_predicate) == S_OK);
        m_context->Begin(m_predicate.Get());
        m_context->End(m_predicate.Get());
    }

    void AddGeometryState(std::map<std::string, std::vector<double>>& state) const {
        std::array<ID3D11Buffer*, 3> vertices{};
        std::array<UINT, 3> strides{}, offsets{};
        m_context->IAGetVertexBuffers(0, 3, vertices.data(), strides.data(), offsets.data());
        for (std::size_t i = 0; i < vertices.size(); ++i)
            state["vertices"].insert(state["vertices"].end(),
                                     {AddressOf(vertices[i]), 1.0 * strides[i], 1.0 * offsets[i]});
        ID3D11Buffer* indices = nullptr;
        ID3D11Buffer* streamed = nullptr;
        ID3D11InputLayout* layout = nullptr;
        DXGI_FORMAT format{};
        D3D11_PRIMITIVE_TOPOLOGY topology{};
        m_context->IAGetIndexBuffer(&indices, &format, offsets.data());
        m_context->IAGetInputLayout(&layout);
        m_context->IAGetPrimitiveTopology(&topology);
        m_context->SOGetTargets(1, &streamed);
        state["input"] = {AddressOf(indices), static_cast<double>(format), 1.0 * offsets[0], AddressOf(layout),
                          static_cast<double>(topology)};
        state["stream output"] = {AddressOf(streamed)};
    }

    void AddOutputState(std::map<std::string, std::vector<double>>& state) const {
        ID3D11RasterizerState* rasterizer = nullptr;
        ID3D11BlendState* blend = nullptr;
        ID3D11DepthStencilState* depthState = nullptr;
        ID3D11RenderTargetView* color = nullptr;
        ID3D11DepthStencilView* depth = nullptr;
        ID3D11UnorderedAccessView* written = nullptr;
        ID3D11Predicate* predicate = nullptr;
        D3D11_VIEWPORT viewport{};
        D3D11_RECT scissor{};
        glm::vec4 factor(0);
        UINT viewports = 1, scissors = 1, sampleMask = 0, reference = 0;
        BOOL skipsIf = FALSE;
        m_context->RSGetState(&rasterizer);
        m_context->RSGetViewports(&viewports, &viewport);
        m_context->RSGetScissorRects(&scissors, &scissor);
        m_context->OMGetBlendState(&blend, &factor.r, &sampleMask);
        m_context->OMGetDepthStencilState(&depthState, &reference);
        m_context->OMGetRenderTargetsAndUnorderedAccessViews(1, &color, &depth, 1, 1, &written);
        m_context->GetPredication(&predicate, &skipsIf);
        state["rasteriser"] = {AddressOf(rasterizer), viewport.Width, viewport.MinDepth, 1.0 * scissor.right};
        state["blend"] = {AddressOf(blend), factor.b, 1.0 * sampleMask};
        state["depth"] = {AddressOf(depthState), 1.0 * reference};
        state["targets"] = {AddressOf(color), AddressOf(depth), AddressOf(written)};
        state["predication"] = {AddressOf(predicate), 1.0 * skipsIf};
    }

    bool m_ownsDevice = false;
    ComPtr<ID3D11Device> m_device;
    ComPtr<ID3D11DeviceContext> m_context;
    ComPtr<ID3D11VertexShader> m_place;
    ComPtr<ID3D11GeometryShader> m_swallow; // it lets nothing reach the rasteriser
    ComPtr<ID3D11PixelShader> m_shade;
    ComPtr<ID3D11ComputeShader> m_idle;
    ComPtr<ID3D11Buffer> m_constants;
    ComPtr<ID3D11Buffer> m_vertices;
    ComPtr<ID3D11Buffer> m_streamed;
    ComPtr<ID3D11RenderTargetView> m_targetView;
    ComPtr<ID3D11ShaderResourceView> m_readView;
    std::array<ComPtr<ID3D11UnorderedAccessView>, 2> m_writeViews;
    ComPtr<ID3D11Predicate> m_predicate; // it has seen nothing pass
    std::vector<ComPtr<ID3D11Texture2D>> m_textures;
};

} // namespace

ComPtr<ID3D11Device> MakeDirect3DDevice(D3D_FEATURE_LEVEL level) {
    ComPtr<ID3D11Device> device;
    for (const D3D_DRIVER_TYPE driver : {D3D_DRIVER_TYPE_HARDWARE, D3D_DRIVER_TYPE_WARP}) {
        if (!device)
            D3D11CreateDevice(nullptr, driver, nullptr, D3D11_CREATE_DEVICE_SINGLETHREADED, &level, 1,
                              D3D11_SDK_VERSION, &device, nullptr, nullptr);
    }
    REQUIRE(device.Get() != nullptr);
    return device;
}

ComPtr<ID3D11Texture2D> MakeDirect3DTexture(ID3D11Device& device, DXGI_FORMAT format, UINT bindings, UINT samples,
                                            D3D11_USAGE usage) {
    const UINT access = usage == D3D11_USAGE_STAGING ? D3D11_CPU_ACCESS_READ : 0;
    const D3D11_TEXTURE2D_DESC description{side, side, 1, 1, format, {samples, 0}, usage, bindings, access, 0};
    const std::vector<glm::vec4> zeros(side * side, glm::vec4(0));
    const D3D11_SUBRESOURCE_DATA data{zeros.data(), side * sizeof(glm::vec4)};
    const bool hasData = samples == 1 && (bindings & D3D11_BIND_DEPTH_STENCIL) == 0;
    ComPtr<ID3D11Texture2D> texture;
    REQUIRE(device.CreateTexture2D(&description, hasData ? &data : nullptr, &texture) == S_OK);
    return texture;
}

std::unique_ptr<iGame> MakeDirect3DGame() {
    return std::make_unique<cDirect3DGame>();
}

} // namespace dihedral::tests
