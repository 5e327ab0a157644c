#include "cDevice.d3d.h"

#include "../../../Graphics/Direct3D/Waiting.d3d.h"

#include <d3dcompiler.h>

#include <cstring>
#include <map>

namespace dihedral::Benchmark::Direct3D {
namespace {

// So a baseline starts as fast as a game that ships its shaders built.
cResult CompileOnce(const std::string& source, const char* entry, const char* profile, ID3DBlob*& code) {
    static std::map<std::string, ComPtr<ID3DBlob>> compiled;
    ComPtr<ID3DBlob>& known = compiled[entry + source];
    ComPtr<ID3DBlob> errors;
    if (!known && FAILED(D3DCompile(source.data(), source.size(), "Baseline", nullptr, nullptr, entry, profile,
                                    D3DCOMPILE_OPTIMIZATION_LEVEL3, 0, &known, &errors)))
        return cResult::Failure(
            eResult::ShaderError,
            errors ? std::string_view(static_cast<const char*>(errors->GetBufferPointer()), errors->GetBufferSize())
                   : "the shader does not compile");
    code = known.Get();
    return {};
}

} // namespace

cResult Check(HRESULT result, const char* wanted) {
    return SUCCEEDED(result) ? cResult{}
                             : cResult::Failure(eResult::DriverError, "Direct3D refuses ", wanted, " (HRESULT ",
                                                static_cast<std::uint32_t>(result), ')');
}

cResult cDevice::Initialize() {
    ComPtr<ID3D11DeviceContext> context;
    HRESULT result = E_FAIL;
    for (const D3D_DRIVER_TYPE driver : {D3D_DRIVER_TYPE_HARDWARE, D3D_DRIVER_TYPE_WARP}) {
        const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
        if (FAILED(result))
            result = D3D11CreateDevice(nullptr, driver, nullptr, 0, &level, 1, D3D11_SDK_VERSION, &m_device, nullptr,
                                       &context);
    }
    DIHEDRAL_TRY(Check(result, "a device"));
    DIHEDRAL_TRY(Check(context.As(&m_context), "a Direct3D 11.1 context"));
    return MakeEvent(m_idle);
}

cResult cDevice::MakeBuffer(cBytes contents, UINT binding, D3D11_USAGE usage, ComPtr<ID3D11Buffer>& buffer) const {
    const D3D11_BUFFER_DESC description{static_cast<UINT>(contents.Size()), usage, binding,
                                        usage == D3D11_USAGE_DYNAMIC ? UINT{D3D11_CPU_ACCESS_WRITE} : 0};
    const D3D11_SUBRESOURCE_DATA data{contents.Span().data()};
    return Check(m_device->CreateBuffer(&description, &data, &buffer), "a buffer");
}

cResult cDevice::MakeTexture(DXGI_FORMAT format, glm::uvec2 size, UINT binding, const void* pixels,
                             ComPtr<ID3D11Texture2D>& texture) const {
    D3D11_TEXTURE2D_DESC description{size.x, size.y, 1, 1, format, {1, 0}, D3D11_USAGE_DEFAULT, binding};
    if (binding == 0) {
        description.Usage = D3D11_USAGE_STAGING;
        description.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    }
    const D3D11_SUBRESOURCE_DATA data{pixels, size.x * 4};
    return Check(
        m_device->CreateTexture2D(&description, pixels != nullptr ? &data : nullptr, texture.ReleaseAndGetAddressOf()),
        "a texture");
}

cResult cDevice::MakeVectorView(ID3D11Buffer* buffer, std::size_t size, ComPtr<ID3D11ShaderResourceView>& view) const {
    D3D11_SHADER_RESOURCE_VIEW_DESC description{DXGI_FORMAT_R32G32B32A32_FLOAT, D3D11_SRV_DIMENSION_BUFFER, {}};
    description.Buffer.NumElements = static_cast<UINT>(size / sizeof(glm::vec4));
    return Check(m_device->CreateShaderResourceView(buffer, &description, &view), "a view");
}

cResult cDevice::MakeTextureArray(DXGI_FORMAT format, UINT side, UINT layers, ComPtr<ID3D11Texture2D>& texture,
                                  ComPtr<ID3D11ShaderResourceView>& view) const {
    const D3D11_TEXTURE2D_DESC description{
        side, side, 1, layers, format, {1, 0}, D3D11_USAGE_DEFAULT, D3D11_BIND_SHADER_RESOURCE};
    DIHEDRAL_TRY(Check(m_device->CreateTexture2D(&description, nullptr, &texture), "a texture array"));
    D3D11_SHADER_RESOURCE_VIEW_DESC all{format, D3D11_SRV_DIMENSION_TEXTURE2DARRAY, {}};
    all.Texture2DArray = {0, 1, 0, layers};
    return Check(m_device->CreateShaderResourceView(texture.Get(), &all, &view), "a view");
}

cResult cDevice::MakeColorTarget(glm::uvec2 size, ComPtr<ID3D11Texture2D>& texture,
                                 ComPtr<ID3D11RenderTargetView>& view) const {
    DIHEDRAL_TRY(MakeTexture(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, size, D3D11_BIND_RENDER_TARGET, nullptr, texture));
    return Check(m_device->CreateRenderTargetView(texture.Get(), nullptr, &view), "a target");
}

cResult cDevice::MakeDepthTarget(glm::uvec2 size, ComPtr<ID3D11DepthStencilView>& view) const {
    ComPtr<ID3D11Texture2D> texture;
    DIHEDRAL_TRY(MakeTexture(DXGI_FORMAT_D24_UNORM_S8_UINT, size, D3D11_BIND_DEPTH_STENCIL, nullptr, texture));
    return Check(m_device->CreateDepthStencilView(texture.Get(), nullptr, &view), "a depth target");
}

cResult cDevice::MakeVertexShader(const std::string& source, ComPtr<ID3D11VertexShader>& shader,
                                  ID3DBlob*& code) const {
    DIHEDRAL_TRY(CompileOnce(source, "VertexMain", "vs_5_0", code));
    return Check(m_device->CreateVertexShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr, &shader),
                 "a vertex shader");
}

cResult cDevice::MakePixelShader(const std::string& source, ComPtr<ID3D11PixelShader>& shader) const {
    ID3DBlob* code = nullptr;
    DIHEDRAL_TRY(CompileOnce(source, "PixelMain", "ps_5_0", code));
    return Check(m_device->CreatePixelShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr, &shader),
                 "a pixel shader");
}

cResult cDevice::MakeEvent(ComPtr<ID3D11Query>& event) const {
    const D3D11_QUERY_DESC description{D3D11_QUERY_EVENT, 0};
    return Check(m_device->CreateQuery(&description, &event), "a query");
}

cResult cDevice::Rewrite(ID3D11Buffer* buffer, cBytes contents) const {
    D3D11_MAPPED_SUBRESOURCE mapped{};
    DIHEDRAL_TRY(Check(m_context->Map(buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped), "a map"));
    std::memcpy(mapped.pData, contents.Span().data(), contents.Size());
    m_context->Unmap(buffer, 0);
    return {};
}

cResult cDevice::Read(ID3D11Texture2D* texture, sImage& image) {
    D3D11_TEXTURE2D_DESC description{};
    texture->GetDesc(&description);
    const glm::uvec2 size(description.Width, description.Height);
    if (size != m_stagingSize)
        DIHEDRAL_TRY(MakeTexture(description.Format, size, 0, nullptr, m_staging));
    m_stagingSize = size;
    const std::size_t rowBytes = std::size_t{size.x} * 4;
    image.shape = {size.x, size.y};
    image.bytes.resize(rowBytes * size.y);

    m_context->CopyResource(m_staging.Get(), texture);
    D3D11_MAPPED_SUBRESOURCE mapped{};
    DIHEDRAL_TRY(Check(m_context->Map(m_staging.Get(), 0, D3D11_MAP_READ, 0, &mapped), "a map"));
    for (std::size_t row = 0; row < size.y; ++row)
        std::memcpy(&image.bytes[row * rowBytes], static_cast<const std::byte*>(mapped.pData) + row * mapped.RowPitch,
                    rowBytes);
    m_context->Unmap(m_staging.Get(), 0);
    return {};
}

void cDevice::BindVertices(UINT slot, ID3D11Buffer* buffer, UINT stride) const {
    const UINT offset = 0;
    m_context->IASetVertexBuffers(slot, 1, &buffer, &stride, &offset);
}

void cDevice::BindTarget(ID3D11RenderTargetView* color, ID3D11DepthStencilView* depth, glm::vec2 size) const {
    m_context->OMSetRenderTargets(color != nullptr ? 1 : 0, &color, depth);
    const D3D11_VIEWPORT viewport{0, 0, size.x, size.y, 0, 1};
    m_context->RSSetViewports(1, &viewport);
}

cResult cDevice::BindAlphaBlending() const {
    D3D11_BLEND_DESC description{};
    description.RenderTarget[0] = {TRUE,
                                   D3D11_BLEND_SRC_ALPHA,
                                   D3D11_BLEND_INV_SRC_ALPHA,
                                   D3D11_BLEND_OP_ADD,
                                   D3D11_BLEND_ONE,
                                   D3D11_BLEND_INV_SRC_ALPHA,
                                   D3D11_BLEND_OP_ADD,
                                   D3D11_COLOR_WRITE_ENABLE_ALL};
    ComPtr<ID3D11BlendState> state;
    DIHEDRAL_TRY(Check(m_device->CreateBlendState(&description, &state), "a blend state"));
    m_context->OMSetBlendState(state.Get(), nullptr, 0xFFFFFFFF);
    return {};
}

void cDevice::WaitFor(ID3D11Query* event) const {
    Internal::Direct3D::PollUntil([&] { return m_context->GetData(event, nullptr, 0, 0) != S_FALSE; });
}

cResult cDevice::WaitUntilIdle() const {
    m_context->End(m_idle.Get());
    WaitFor(m_idle.Get());
    return Check(m_device->GetDeviceRemovedReason(), "to go on");
}

cResult cRing::Fill(const cDevice& device, std::size_t size, const std::function<void(std::byte*)>& write) {
    m_current = (m_current + 1) % m_parts.size();
    sPart& part = m_parts[m_current];
    const bool isNew = !part.buffer;
    if (isNew) {
        const D3D11_BUFFER_DESC description{static_cast<UINT>(size), D3D11_USAGE_DYNAMIC, m_binding,
                                            D3D11_CPU_ACCESS_WRITE};
        DIHEDRAL_TRY(device.MakeEvent(part.lastUse));
        DIHEDRAL_TRY(Check(device->CreateBuffer(&description, nullptr, &part.buffer), "a dynamic buffer"));
        if (m_binding == D3D11_BIND_SHADER_RESOURCE)
            DIHEDRAL_TRY(device.MakeVectorView(part.buffer.Get(), size, part.view));
    } else {
        device.WaitFor(part.lastUse.Get());
    }
    D3D11_MAPPED_SUBRESOURCE mapped{};
    const D3D11_MAP mode = isNew ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE_NO_OVERWRITE;
    DIHEDRAL_TRY(Check(device.Context()->Map(part.buffer.Get(), 0, mode, 0, &mapped), "a map"));
    write(static_cast<std::byte*>(mapped.pData));
    device.Context()->Unmap(part.buffer.Get(), 0);
    m_isFilled = true;
    return {};
}

cResult cRing::Fill(const cDevice& device, cBytes contents) {
    return Fill(device, contents.Size(),
                [&](std::byte* memory) { std::memcpy(memory, contents.Span().data(), contents.Size()); });
}

void cRing::EndFrame(const cDevice& device) {
    if (std::exchange(m_isFilled, false))
        device.Context()->End(m_parts[m_current].lastUse.Get());
}

} // namespace dihedral::Benchmark::Direct3D
