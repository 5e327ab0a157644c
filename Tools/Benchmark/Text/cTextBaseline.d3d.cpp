#include "../Contenders/cDevice.d3d.h"
#include "sTextPage.h"

namespace dihedral::Benchmark::Direct3D {
namespace {

constexpr const char* textShader = R"(
    Texture2D<float> atlas : register(t0);
    SamplerState filtering : register(s0);
    struct Varyings { float2 uv : TEXCOORD0; float4 position : SV_Position; };
    Varyings VertexMain(float4 place : TEXCOORD0, float4 source : TEXCOORD1, uint index : SV_VertexID) {
        float2 corner = float2(index & 1, index >> 1);
        Varyings result;
        result.uv = source.xy + corner * source.zw;
        result.position = float4(place.xy + corner * place.zw, 0.5, 1.0);
        return result;
    }
    float4 PixelMain(float2 uv : TEXCOORD0) : SV_Target { return float4(1.0, 1.0, 1.0, atlas.Sample(filtering, uv)); })";

// The context keeps what is bound to it alive. Its default sampler filters and clamps, and the quads face the front.
class cTextBaseline final : public iContender {
public:
    cResult Initialize(const sTextPage& page) {
        DIHEDRAL_TRY(m_device.Initialize());
        m_quads = static_cast<UINT>(page.quads.size());
        DIHEDRAL_TRY(BindTarget());
        DIHEDRAL_TRY(BindProgram());
        return BindGlyphs(page);
    }

    void Activate() override {}

    cResult DrawFrame() override {
        constexpr std::array<float, 4> black{0, 0, 0, 1};
        m_device.Context()->ClearRenderTargetView(m_colorTarget.Get(), black.data());
        m_device.Context()->ClearDepthStencilView(m_depthTarget.Get(), D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
        m_device.Context()->DrawInstanced(4, m_quads, 0, 0);
        m_device.Context()->Flush();
        return {};
    }

    cResult WaitForGpu() override { return m_device.WaitUntilIdle(); }
    cResult ReadFrame(sImage& image) override { return m_device.Read(m_color.Get(), image); }

private:
    cResult BindTarget() {
        const glm::uvec2 size(frameWidth, frameHeight);
        ComPtr<ID3D11Texture2D> depth;
        DIHEDRAL_TRY(
            m_device.MakeTexture(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, size, D3D11_BIND_RENDER_TARGET, nullptr, m_color));
        DIHEDRAL_TRY(
            m_device.MakeTexture(DXGI_FORMAT_D24_UNORM_S8_UINT, size, D3D11_BIND_DEPTH_STENCIL, nullptr, depth));
        DIHEDRAL_TRY(Check(m_device->CreateRenderTargetView(m_color.Get(), nullptr, &m_colorTarget), "a target"));
        DIHEDRAL_TRY(Check(m_device->CreateDepthStencilView(depth.Get(), nullptr, &m_depthTarget), "a depth target"));
        m_device.Context()->OMSetRenderTargets(1, m_colorTarget.GetAddressOf(), nullptr);
        const D3D11_VIEWPORT viewport{0, 0, frameWidth, frameHeight, 0, 1};
        m_device.Context()->RSSetViewports(1, &viewport);

        D3D11_BLEND_DESC blending{};
        blending.RenderTarget[0] = {TRUE,
                                    D3D11_BLEND_SRC_ALPHA,
                                    D3D11_BLEND_INV_SRC_ALPHA,
                                    D3D11_BLEND_OP_ADD,
                                    D3D11_BLEND_ONE,
                                    D3D11_BLEND_INV_SRC_ALPHA,
                                    D3D11_BLEND_OP_ADD,
                                    D3D11_COLOR_WRITE_ENABLE_ALL};
        ComPtr<ID3D11BlendState> blend;
        DIHEDRAL_TRY(Check(m_device->CreateBlendState(&blending, &blend), "a blend state"));
        m_device.Context()->OMSetBlendState(blend.Get(), nullptr, 0xFFFFFFFF);
        return {};
    }

    cResult BindProgram() const {
        ID3DBlob* code = nullptr;
        ComPtr<ID3D11PixelShader> pixel;
        DIHEDRAL_TRY(CompileOnce(textShader, "PixelMain", "ps_5_0", code));
        DIHEDRAL_TRY(
            Check(m_device->CreatePixelShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr, &pixel),
                  "a pixel shader"));
        ComPtr<ID3D11VertexShader> vertex;
        DIHEDRAL_TRY(CompileOnce(textShader, "VertexMain", "vs_5_0", code));
        DIHEDRAL_TRY(
            Check(m_device->CreateVertexShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr, &vertex),
                  "a vertex shader"));
        std::array<D3D11_INPUT_ELEMENT_DESC, 2> elements{};
        for (UINT i = 0; i < elements.size(); ++i)
            elements[i] = {"TEXCOORD",
                           i,
                           DXGI_FORMAT_R32G32B32A32_FLOAT,
                           0,
                           i * UINT{sizeof(glm::vec4)},
                           D3D11_INPUT_PER_INSTANCE_DATA,
                           1};
        ComPtr<ID3D11InputLayout> layout;
        DIHEDRAL_TRY(Check(
            m_device->CreateInputLayout(elements.data(), 2, code->GetBufferPointer(), code->GetBufferSize(), &layout),
            "an input layout"));
        m_device.Context()->IASetInputLayout(layout.Get());
        m_device.Context()->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
        m_device.Context()->VSSetShader(vertex.Get(), nullptr, 0);
        m_device.Context()->PSSetShader(pixel.Get(), nullptr, 0);
        return {};
    }

    cResult BindGlyphs(const sTextPage& page) const {
        ComPtr<ID3D11Texture2D> atlas;
        ComPtr<ID3D11ShaderResourceView> view;
        DIHEDRAL_TRY(m_device.MakeTexture(DXGI_FORMAT_R8_UNORM, glm::uvec2(sTextPage::atlasSide),
                                          D3D11_BIND_SHADER_RESOURCE, nullptr, atlas));
        m_device.Context()->UpdateSubresource(atlas.Get(), 0, nullptr, page.atlas.data(), sTextPage::atlasSide, 0);
        DIHEDRAL_TRY(Check(m_device->CreateShaderResourceView(atlas.Get(), nullptr, &view), "a view"));
        m_device.Context()->PSSetShaderResources(0, 1, view.GetAddressOf());
        ComPtr<ID3D11Buffer> quads;
        DIHEDRAL_TRY(m_device.MakeBuffer(page.quads, D3D11_BIND_VERTEX_BUFFER, D3D11_USAGE_IMMUTABLE, quads));
        m_device.BindVertices(0, quads.Get(), sizeof(sTextPage::sQuad));
        return {};
    }

    cDevice m_device;
    ComPtr<ID3D11Texture2D> m_color;
    ComPtr<ID3D11RenderTargetView> m_colorTarget;
    ComPtr<ID3D11DepthStencilView> m_depthTarget;
    UINT m_quads = 0;
};

} // namespace
} // namespace dihedral::Benchmark::Direct3D

dihedral::cResult dihedral::Benchmark::CreateDirect3DTextBaseline(const sTextPage& page,
                                                                  std::unique_ptr<iContender>& baseline) {
    auto made = std::make_unique<Direct3D::cTextBaseline>();
    DIHEDRAL_TRY(made->Initialize(page));
    baseline = std::move(made);
    return {};
}
