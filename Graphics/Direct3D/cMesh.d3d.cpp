#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {
namespace {

class cVertexInput final : public iVertexInput {
public:
    explicit cVertexInput(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(const cProgram& program, std::span<const sVertexElement> elements) {
        std::vector<D3D11_INPUT_ELEMENT_DESC> descriptions;
        for (const sVertexElement& element : elements) {
            const UINT slotAndStep = element.isPerObject ? 1 : 0;
            descriptions.push_back(
                {"TEXCOORD", element.location, static_cast<DXGI_FORMAT>(Describe(element.format).dxgiFormat),
                 slotAndStep, element.offset,
                 element.isPerObject ? D3D11_INPUT_PER_INSTANCE_DATA : D3D11_INPUT_PER_VERTEX_DATA, slotAndStep});
        }
        const std::span<const std::byte> signature = program.VertexBytecode();
        return m_backend.Check(m_backend.Device().CreateInputLayout(descriptions.data(),
                                                                    static_cast<UINT>(descriptions.size()),
                                                                    signature.data(), signature.size(), &m_layout),
                               "CreateInputLayout");
    }

    void Bind(const sGeometryBinding& geometry) override {
        const std::array buffers{cBuffer::Of(*geometry.vertices.buffer).Resource(),
                                 cBuffer::Of(*geometry.objects.buffer).Resource()};
        const std::array<UINT, 2> strides{geometry.vertices.stride, geometry.objects.stride};
        const std::array<UINT, 2> offsets{geometry.vertices.offset, geometry.objects.offset};
        ID3D11DeviceContext1& context = m_backend.Context();
        context.IASetInputLayout(m_layout.Get());
        context.IASetVertexBuffers(0, 2, buffers.data(), strides.data(), offsets.data());
        context.IASetIndexBuffer(cBuffer::Of(*geometry.indices).Resource(),
                                 geometry.indexSize == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT, 0);
        context.IASetPrimitiveTopology(geometry.primitive == ePrimitive::Triangle
                                           ? D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST
                                       : geometry.primitive == ePrimitive::Line ? D3D11_PRIMITIVE_TOPOLOGY_LINELIST
                                                                                : D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
    }

private:
    cBackend& m_backend;
    ComPtr<ID3D11InputLayout> m_layout;
};

} // namespace

cResult cBackend::CreateVertexInput(const iProgram& program, std::span<const sVertexElement> elements,
                                    std::unique_ptr<iVertexInput>& input) {
    return CreateNative<cVertexInput>(input, *this, static_cast<const cProgram&>(program), elements);
}

// Direct3D 11 has no multi-draw, but these calls have no state change between them.
cResult cBackend::Draw(std::span<const sDrawCommand> commands, std::uint32_t& calls) {
    for (const sDrawCommand& command : commands)
        m_context->DrawIndexedInstanced(command.indexCount, command.instanceCount, command.firstIndex,
                                        static_cast<INT>(command.baseVertex), command.baseInstance);
    calls += static_cast<std::uint32_t>(commands.size());
    return {};
}

void cBackend::DrawIndirect(const iBuffer& arguments) {
    m_context->DrawIndexedInstancedIndirect(cBuffer::Of(arguments).Resource(), 0);
}

} // namespace dihedral::Internal::Direct3D
