#include "../Contenders/cDevice.d3d.h"
#include "sCopyJob.h"

#include <cstring>

namespace dihedral::Benchmark::Direct3D {
namespace {

// Direct3D cannot scale without drawing.
constexpr const char* scalingSource = R"(
    Texture2D<float4> source : register(t0);
    float4 VertexMain(uint corner : SV_VertexID) : SV_Position {
        return float4(corner == 1 ? 3.0 : -1.0, corner == 2 ? -3.0 : 1.0, 0.0, 1.0);
    }
    float4 PixelMain(float4 position : SV_Position) : SV_Target { return source.Load(int3(position.xy * 0.5, 0)); })";

class cCopyBaseline final : public iContender {
public:
    explicit cCopyBaseline(const sCopyJob& job) : m_job(job) {}

    cResult Initialize() {
        constexpr DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;
        const glm::uvec2 size(m_job.side);
        DIHEDRAL_TRY(m_device.Initialize());
        DIHEDRAL_TRY(
            m_device.MakeBuffer(m_job.pixels, D3D11_BIND_SHADER_RESOURCE, D3D11_USAGE_DEFAULT, m_sourceBuffer));
        DIHEDRAL_TRY(
            m_device.MakeBuffer(m_job.BlankImage().bytes, D3D11_BIND_SHADER_RESOURCE, D3D11_USAGE_DEFAULT, m_buffer));
        DIHEDRAL_TRY(
            m_device.MakeTexture(format, size, D3D11_BIND_SHADER_RESOURCE, m_job.pixels.data(), m_sourceTexture));
        DIHEDRAL_TRY(m_device.MakeTexture(format, size, D3D11_BIND_RENDER_TARGET, nullptr, m_texture));
        return m_job.kind == eCopy::Scaled ? PrepareScaling() : cResult{};
    }

    void Activate() override {}
    cResult WaitForGpu() override { return m_device.WaitUntilIdle(); }

    cResult DrawFrame() override {
        for (std::uint32_t i = 0; i < m_job.count; ++i) {
            if (m_job.kind == eCopy::Buffer)
                m_device.Context()->CopyResource(m_buffer.Get(), m_sourceBuffer.Get());
            else if (m_job.kind == eCopy::Texture)
                m_device.Context()->CopyResource(m_texture.Get(), m_sourceTexture.Get());
            else
                Scale();
        }
        return WaitForGpu();
    }

    cResult ReadFrame(sImage& image) override {
        if (m_job.kind != eCopy::Buffer)
            return m_device.Read(m_texture.Get(), image);
        image = m_job.BlankImage();
        const D3D11_BUFFER_DESC description{static_cast<UINT>(image.bytes.size()), D3D11_USAGE_STAGING, 0,
                                            D3D11_CPU_ACCESS_READ};
        ComPtr<ID3D11Buffer> staging;
        D3D11_MAPPED_SUBRESOURCE mapped{};
        DIHEDRAL_TRY(Check(m_device->CreateBuffer(&description, nullptr, &staging), "a buffer"));
        m_device.Context()->CopyResource(staging.Get(), m_buffer.Get());
        DIHEDRAL_TRY(Check(m_device.Context()->Map(staging.Get(), 0, D3D11_MAP_READ, 0, &mapped), "a map"));
        std::memcpy(image.bytes.data(), mapped.pData, image.bytes.size());
        m_device.Context()->Unmap(staging.Get(), 0);
        return {};
    }

private:
    cResult PrepareScaling() {
        ID3DBlob* code = nullptr;
        DIHEDRAL_TRY(m_device.MakeVertexShader(scalingSource, m_vertexShader, code));
        DIHEDRAL_TRY(m_device.MakePixelShader(scalingSource, m_pixelShader));
        DIHEDRAL_TRY(
            Check(m_device->CreateShaderResourceView(m_sourceTexture.Get(), nullptr, &m_sourceView), "a view"));
        m_device.Context()->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        return Check(m_device->CreateRenderTargetView(m_texture.Get(), nullptr, &m_target), "a target");
    }

    // As in a game, each copy binds what it needs.
    void Scale() const {
        ID3D11DeviceContext1* context = m_device.Context();
        m_device.BindTarget(m_target.Get(), nullptr, glm::vec2(static_cast<float>(m_job.side)));
        context->VSSetShader(m_vertexShader.Get(), nullptr, 0);
        context->PSSetShader(m_pixelShader.Get(), nullptr, 0);
        context->PSSetShaderResources(0, 1, m_sourceView.GetAddressOf());
        context->Draw(3, 0);
    }

    const sCopyJob& m_job;
    cDevice m_device;
    ComPtr<ID3D11Buffer> m_sourceBuffer;
    ComPtr<ID3D11Buffer> m_buffer;
    ComPtr<ID3D11Texture2D> m_sourceTexture;
    ComPtr<ID3D11Texture2D> m_texture;
    ComPtr<ID3D11ShaderResourceView> m_sourceView;
    ComPtr<ID3D11RenderTargetView> m_target;
    ComPtr<ID3D11VertexShader> m_vertexShader;
    ComPtr<ID3D11PixelShader> m_pixelShader;
};

} // namespace
} // namespace dihedral::Benchmark::Direct3D

dihedral::cResult dihedral::Benchmark::CreateDirect3DBaseline(const sCopyJob& job,
                                                              std::unique_ptr<iContender>& baseline) {
    return CreateInitialized<Direct3D::cCopyBaseline>(job, baseline);
}
