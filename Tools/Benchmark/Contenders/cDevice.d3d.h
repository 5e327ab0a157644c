#pragma once

#include "Baselines.h"

#include <Dihedral/Engine/cBytes.h>

#include <d3d11_1.h>
#include <wrl/client.h>

#include <functional>

namespace dihedral::Benchmark::Direct3D {

using Microsoft::WRL::ComPtr;

cResult Check(HRESULT result, const char* wanted);

/// A Direct3D 11.1 device, with the routine steps of using one.
class cDevice {
public:
    cResult Initialize();
    ID3D11Device* operator->() const { return m_device.Get(); }
    ID3D11DeviceContext1* Context() const { return m_context.Get(); }

    cResult MakeBuffer(cBytes contents, UINT binding, D3D11_USAGE usage, ComPtr<ID3D11Buffer>& buffer) const;
    /// Without a binding, it is a staging texture. Pixels take four bytes each.
    cResult MakeTexture(DXGI_FORMAT format, glm::uvec2 size, UINT binding, const void* pixels,
                        ComPtr<ID3D11Texture2D>& texture) const;
    /// Reads a buffer as vectors of four floats.
    cResult MakeVectorView(ID3D11Buffer* buffer, std::size_t size, ComPtr<ID3D11ShaderResourceView>& view) const;
    /// Leaves the layers unwritten.
    cResult MakeTextureArray(DXGI_FORMAT format, UINT side, UINT layers, ComPtr<ID3D11Texture2D>& texture,
                             ComPtr<ID3D11ShaderResourceView>& view) const;
    /// An sRGB texture to draw into.
    cResult MakeColorTarget(glm::uvec2 size, ComPtr<ID3D11Texture2D>& texture,
                            ComPtr<ID3D11RenderTargetView>& view) const;
    cResult MakeDepthTarget(glm::uvec2 size, ComPtr<ID3D11DepthStencilView>& view) const;
    /// From the source's VertexMain. An input layout needs its `code`, which lasts as long as the process.
    cResult MakeVertexShader(const std::string& source, ComPtr<ID3D11VertexShader>& shader, ID3DBlob*& code) const;
    /// From the source's PixelMain.
    cResult MakePixelShader(const std::string& source, ComPtr<ID3D11PixelShader>& shader) const;
    cResult MakeEvent(ComPtr<ID3D11Query>& event) const;
    cResult Rewrite(ID3D11Buffer* buffer, cBytes contents) const;
    cResult Read(ID3D11Texture2D* texture, sImage& image);
    void BindVertices(UINT slot, ID3D11Buffer* buffer, UINT stride) const;
    void BindTarget(ID3D11RenderTargetView* color, ID3D11DepthStencilView* depth, glm::vec2 size) const;
    /// Blends what is drawn from here on by its alpha.
    cResult BindAlphaBlending() const;
    void WaitFor(ID3D11Query* event) const;
    cResult WaitUntilIdle() const;

private:
    ComPtr<ID3D11Device> m_device;
    ComPtr<ID3D11DeviceContext1> m_context;
    ComPtr<ID3D11Query> m_idle;
    ComPtr<ID3D11Texture2D> m_staging;
    glm::uvec2 m_stagingSize{0};
};

/// A dynamic buffer for each frame in flight, mapped without overwriting once the GPU is done with it.
class cRing {
public:
    explicit cRing(UINT binding) : m_binding(binding) {}

    /// Moves to the next buffer. The size must be the same each time.
    cResult Fill(const cDevice& device, std::size_t size, const std::function<void(std::byte*)>& write);
    cResult Fill(const cDevice& device, cBytes contents);
    void EndFrame(const cDevice& device);
    ID3D11Buffer* Buffer() const { return m_parts[m_current].buffer.Get(); }
    /// Of a ring of shader resources: the buffer as vectors of four floats.
    ID3D11ShaderResourceView* const* View() const { return m_parts[m_current].view.GetAddressOf(); }

private:
    struct sPart {
        ComPtr<ID3D11Buffer> buffer;
        ComPtr<ID3D11ShaderResourceView> view;
        ComPtr<ID3D11Query> lastUse;
    };

    UINT m_binding;
    std::array<sPart, framesInFlight> m_parts;
    std::size_t m_current = 0;
    bool m_isFilled = false;
};

} // namespace dihedral::Benchmark::Direct3D
