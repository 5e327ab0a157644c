#include "cBackend.d3d.h"

#include <cstring>

namespace dihedral::Internal::Direct3D {
namespace {

class cStagingReadback final : public iReadback {
public:
    explicit cStagingReadback(cBackend& backend) : m_backend(backend), m_buffer(backend), m_texture(backend) {}

    cResult Initialize(const sImageShape& shape) {
        m_shape = shape;
        DIHEDRAL_TRY(m_copied.Initialize(m_backend));
        if (shape.format == eFormat::None)
            return m_buffer.Initialize(eBufferUse::Storage, D3D11_USAGE_STAGING, ReadbackBytes(shape), "Readback");
        // Only a smaller mip can end in part of a block, and Wine copies that part only to a mip of the same size.
        sImageShape chain = shape;
        for (; (chain.width | chain.height) % Describe(shape.format).blockSize != 0; ++chain.mips) {
            chain.width *= 2;
            chain.height *= 2;
            chain.depth *= shape.type == eTextureType::Texture3D ? 2 : 1;
        }
        m_mip = chain.mips - 1;
        return m_texture.Initialize({chain}, "Readback", true);
    }

    void Copy(const sSubresource& source) override {
        const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
        const cTexture& texture = cTexture::Of(*source.texture);
        m_backend.Context().CopySubresourceRegion(m_texture.Resource(), m_mip, 0, 0, 0, texture.Resource(),
                                                  texture.Subresource(source.mip, source.layer), nullptr);
        m_copied.Set();
    }

    void Copy(const iBuffer& source, std::size_t offset) override {
        m_buffer.Copy(0, source, offset, ReadbackBytes(m_shape));
        m_copied.Set();
    }

    bool IsReady() override { return m_copied.HasPassed(); }

    cResult Read(std::span<std::byte> output) override {
        const bool isImage = m_shape.format != eFormat::None;
        ID3D11Resource* staging = isImage ? m_texture.Resource() : m_buffer.Resource();
        D3D11_MAPPED_SUBRESOURCE mapped{};
        DIHEDRAL_TRY(m_backend.Check(m_backend.Context().Map(staging, m_mip, D3D11_MAP_READ, 0, &mapped), "Map"));
        const std::size_t rows = isImage ? Describe(m_shape.format).RowCount(m_shape.height) : 1;
        const std::size_t rowBytes = output.size() / rows / m_shape.depth;
        for (std::size_t row = 0; row < rows * m_shape.depth; ++row)
            std::memcpy(&output[row * rowBytes],
                        static_cast<const std::byte*>(mapped.pData) + row / rows * mapped.DepthPitch +
                            row % rows * mapped.RowPitch,
                        rowBytes);
        m_backend.Context().Unmap(staging, m_mip);
        return {};
    }

private:
    cBackend& m_backend;
    sImageShape m_shape;
    cBuffer m_buffer;
    cTexture m_texture;
    UINT m_mip = 0;
    cFence m_copied;
};

} // namespace

cResult cBackend::CreateReadback(const sImageShape& shape, std::unique_ptr<iReadback>& readback) {
    return CreateNative<cStagingReadback>(readback, *this, shape);
}

} // namespace dihedral::Internal::Direct3D
