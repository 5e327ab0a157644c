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
    explicit cTextBaseline(const sTextPage& page) : m_page(page) {}

    cResult Initialize() {
        DIHEDRAL_TRY(m_device.Initialize());
        DIHEDRAL_TRY(BindTarget());
        DIHEDRAL_TRY(BindProgram());
        return BindGlyphs();
    }

    void Activate() override {}

    cResult DrawFrame() override {
        constexpr std::array<float, 4> black{0, 0, 0, 1};
        m_device.Context()->ClearRenderTargetView(m_colorTarget.Get(), black.data());
        m_device.Context()->ClearDepthStencilView(m_depthTarget.Get(), D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
        m_device.Context()->DrawInstanced(4, static_cast<UINT>(m_page.quads.size()), 0, 0);
        m_device.Context()->Flush();
        return {};
    }

    cResult WaitForGpu() override { return m_device.WaitUntilIdle(); }
    cResult ReadFrame(sImage& image) override { return m_device.Read(m_color.Get(), image); }

private:
    cResult BindTarget() {
        const glm::uvec2 size(frameWidth, frameHeight);
        DIHEDRAL_TRY(m_device.MakeColorTarget(size, m_color, m_colorTarget));
        DIHEDRAL_TRY(m_device.MakeDepthTarget(size, m_depthTarget));
        m_device.BindTarget(m_colorTarget.Get(), nullptr, size);
        return m_device.BindAlphaBlending();
    }

    cResult BindProgram() const {
        ID3DBlob* code = nullptr;
        ComPtr<ID3D11VertexShader> vertex;
        ComPtr<ID3D11PixelShader> pixel;
        DIHEDRAL_TRY(m_device.MakeVertexShader(textShader, vertex, code));
        DIHEDRAL_TRY(m_device.MakePixelShader(textShader, pixel));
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

    cResult BindGlyphs() const {
        ComPtr<ID3D11Texture2D> atlas;
        ComPtr<ID3D11ShaderResourceView> view;
        DIHEDRAL_TRY(m_device.MakeTexture(DXGI_FORMAT_R8_UNORM, glm::uvec2(sTextPage::atlasSide),
                                          D3D11_BIND_SHADER_RESOURCE, nullptr, atlas));
        m_device.Context()->UpdateSubresource(atlas.Get(), 0, nullptr, m_page.atlas.data(), sTextPage::atlasSide, 0);
        DIHEDRAL_TRY(Check(m_device->CreateShaderResourceView(atlas.Get(), nullptr, &view), "a view"));
        m_device.Context()->PSSetShaderResources(0, 1, view.GetAddressOf());
        ComPtr<ID3D11Buffer> quads;
        DIHEDRAL_TRY(m_device.MakeBuffer(m_page.quads, D3D11_BIND_VERTEX_BUFFER, D3D11_USAGE_IMMUTABLE, quads));
        m_device.BindVertices(0, quads.Get(), sizeof(sTextPage::sQuad));
        return {};
    }

    const sTextPage& m_page;
    cDevice m_device;
    ComPtr<ID3D11Texture2D> m_color;
    ComPtr<ID3D11RenderTargetView> m_colorTarget;
    ComPtr<ID3D11DepthStencilView> m_depthTarget;
};

} // namespace
} // namespace dihedral::Benchmark::Direct3D

dihedral::cResult dihedral::Benchmark::CreateDirect3DBaseline(const sTextPage& page,
                                                              std::unique_ptr<iContender>& baseline) {
    return CreateInitialized<Direct3D::cTextBaseline>(page, baseline);
}
