#pragma once

#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {

// An sRGB target is typeless, and DXVK then averages its samples' bytes instead of their light, whatever format the
// resolve names. So there the resolve happens between copies that have the sRGB format.
class cTypedResolve {
public:
    // Does nothing unless the colour and the driver need it.
    cResult Initialize(const cBackend& backend, const cTexture& samples) {
        constexpr GUID dxvkDevice{0xE2EF5FA5, 0xDC21, 0x4AF7, {0x90, 0xC4, 0xF6, 0x7E, 0xF6, 0xA0, 0x93, 0x23}};
        ComPtr<IUnknown> dxvk;
        if (samples.Shape().format != eFormat::RGBA8Srgb || FAILED(backend.Device().QueryInterface(dxvkDevice, &dxvk)))
            return {};
        D3D11_TEXTURE2D_DESC description{};
        static_cast<ID3D11Texture2D*>(samples.Resource())->GetDesc(&description);
        description.Format = format;
        DIHEDRAL_TRY(
            backend.Check(backend.Device().CreateTexture2D(&description, nullptr, &m_samples), "CreateTexture2D"));
        description.SampleDesc = {1, 0};
        return backend.Check(backend.Device().CreateTexture2D(&description, nullptr, &m_resolved), "CreateTexture2D");
    }

    bool IsNeeded() const { return m_resolved != nullptr; }

    void Resolve(ID3D11DeviceContext& context, ID3D11Resource* target, UINT subresource,
                 ID3D11Resource* samples) const {
        context.CopyResource(m_samples.Get(), samples);
        context.ResolveSubresource(m_resolved.Get(), 0, m_samples.Get(), 0, format);
        context.CopySubresourceRegion(target, subresource, 0, 0, 0, m_resolved.Get(), 0, nullptr);
    }

private:
    static constexpr DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;

    ComPtr<ID3D11Texture2D> m_samples;
    ComPtr<ID3D11Texture2D> m_resolved;
};

} // namespace dihedral::Internal::Direct3D
