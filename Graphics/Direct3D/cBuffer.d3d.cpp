#include "../Backend/cStreamHalves.h"
#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {
namespace {

D3D11_BOX ByteRange(std::size_t offset, std::size_t size) {
    return {static_cast<UINT>(offset), 0, 0, static_cast<UINT>(offset + size), 1, 1};
}

class cDynamicStream final : public iStream {
public:
    explicit cDynamicStream(cBackend& backend) : m_backend(backend), m_halves(backend) {}

    cResult Initialize(eBufferUse use, std::size_t size, std::string_view name) {
        m_alwaysDiscards = use == eBufferUse::Records && !m_backend.CanAppendToViewedBuffers();
        for (sHalf& half : m_halves.Both()) {
            DIHEDRAL_TRY(half.buffer.Initialize(use, D3D11_USAGE_DYNAMIC, size, name));
            DIHEDRAL_TRY(half.lastUse.Initialize(m_backend));
        }
        return {};
    }

    cResult Map(std::size_t offset, std::size_t, std::byte*& memory) override {
        sHalf& half = m_halves.ToWriteAt(offset);
        // A dynamic buffer's first map has to discard.
        const D3D11_MAP mode = half.wasMapped ? D3D11_MAP_WRITE_NO_OVERWRITE : D3D11_MAP_WRITE_DISCARD;
        D3D11_MAPPED_SUBRESOURCE mapped{};
        DIHEDRAL_TRY(m_backend.Check(m_backend.Context().Map(half.buffer.Resource(), 0, mode, 0, &mapped), "Map"));
        half.wasMapped = !m_alwaysDiscards;
        memory = static_cast<std::byte*>(mapped.pData) + offset;
        return {};
    }

    void Unmap() override { m_backend.Context().Unmap(m_halves.Current().buffer.Resource(), 0); }
    const iBuffer& Buffer() const override { return m_halves.Current().buffer; }
    std::uint32_t Copies() const override { return 2; }

private:
    struct sHalf {
        explicit sHalf(cBackend& backend) : buffer(backend) {}

        cBuffer buffer;
        cFence lastUse;
        bool wasMapped = false;
    };

    cBackend& m_backend;
    cStreamHalves<sHalf> m_halves;
    bool m_alwaysDiscards = false;
};

} // namespace

cResult cBuffer::Initialize(eBufferUse use, D3D11_USAGE usage, std::size_t size, std::string_view name) {
    constexpr std::array<UINT, 6> bindings{
        D3D11_BIND_VERTEX_BUFFER,   D3D11_BIND_INDEX_BUFFER,
        D3D11_BIND_CONSTANT_BUFFER, D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
        D3D11_BIND_SHADER_RESOURCE, D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_VERTEX_BUFFER};
    D3D11_BUFFER_DESC description{};
    description.ByteWidth = static_cast<UINT>(size);
    description.Usage = usage;
    description.BindFlags = usage == D3D11_USAGE_STAGING ? 0 : Translate(bindings, use);
    description.CPUAccessFlags = usage == D3D11_USAGE_STAGING   ? D3D11_CPU_ACCESS_READ
                                 : usage == D3D11_USAGE_DYNAMIC ? D3D11_CPU_ACCESS_WRITE
                                                                : 0;
    description.MiscFlags = use == eBufferUse::Arguments ? D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS : 0;
    ID3D11Device& device = m_backend.Device();
    DIHEDRAL_TRY(m_backend.Check(device.CreateBuffer(&description, nullptr, &m_buffer), "CreateBuffer"));
    SetName(m_buffer.Get(), name);
    if (use == eBufferUse::Records)
        return CreateReadView(DXGI_FORMAT_R32G32B32A32_UINT, description.ByteWidth / 16);
    if ((description.BindFlags & D3D11_BIND_UNORDERED_ACCESS) == 0)
        return {};

    D3D11_UNORDERED_ACCESS_VIEW_DESC write{DXGI_FORMAT_R32_UINT, D3D11_UAV_DIMENSION_BUFFER, {}};
    write.Buffer.NumElements = description.ByteWidth / 4;
    DIHEDRAL_TRY(CreateReadView(write.Format, write.Buffer.NumElements));
    return m_backend.Check(device.CreateUnorderedAccessView(m_buffer.Get(), &write, &m_writeView),
                           "CreateUnorderedAccessView");
}

cResult cBuffer::CreateReadView(DXGI_FORMAT format, UINT elements) {
    D3D11_SHADER_RESOURCE_VIEW_DESC read{format, D3D11_SRV_DIMENSION_BUFFER, {}};
    read.Buffer.NumElements = elements;
    return m_backend.Check(m_backend.Device().CreateShaderResourceView(m_buffer.Get(), &read, &m_readView),
                           "CreateShaderResourceView");
}

void cBuffer::Write(std::size_t offset, std::span<const std::byte> bytes) {
    const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
    const D3D11_BOX range = ByteRange(offset, bytes.size());
    m_backend.Context().UpdateSubresource(m_buffer.Get(), 0, &range, bytes.data(), 0, 0);
}

void cBuffer::Copy(std::size_t offset, const iBuffer& source, std::size_t sourceOffset, std::size_t size) {
    const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
    const D3D11_BOX range = ByteRange(sourceOffset, size);
    m_backend.Context().CopySubresourceRegion(m_buffer.Get(), 0, static_cast<UINT>(offset), 0, 0, Of(source).Resource(),
                                              0, &range);
}

cResult cBackend::CreateBuffer(eBufferUse use, std::size_t size, std::string_view name,
                               std::unique_ptr<iBuffer>& buffer) {
    return CreateNative<cBuffer>(buffer, *this, use, D3D11_USAGE_DEFAULT, size, name);
}

cResult cBackend::CreateStream(eBufferUse use, std::size_t size, std::string_view name,
                               std::unique_ptr<iStream>& stream) {
    return CreateNative<cDynamicStream>(stream, *this, use, size, name);
}

void cBackend::BindConstants(std::uint32_t slot, const iBuffer& buffer, std::uint32_t offset, std::uint32_t size) {
    ID3D11Buffer* resource = cBuffer::Of(buffer).Resource();
    const UINT first = offset / 16;
    const UINT count = RoundUp(size, ConstantAlignment()) / 16;
    if (m_isCompute)
        return m_context->CSSetConstantBuffers1(slot, 1, &resource, &first, &count);
    m_context->VSSetConstantBuffers1(slot, 1, &resource, &first, &count);
    m_context->PSSetConstantBuffers1(slot, 1, &resource, &first, &count);
}

void cBackend::BindRecords(const iBuffer& records) {
    BindReadView(ShaderLimits::recordSlot, cBuffer::Of(records).ReadView());
}

void cBackend::BindStorage(std::uint32_t slot, const iBuffer& buffer, bool isWritten) {
    if (!isWritten)
        return BindReadView(ShaderLimits::textureSlots + slot, cBuffer::Of(buffer).ReadView());
    BindWriteView(slot, cBuffer::Of(buffer).WriteView());
}

} // namespace dihedral::Internal::Direct3D
