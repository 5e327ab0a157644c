#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {

cResult cProgram::FindInputLayout(const std::vector<sVertexElement>& elements, ID3D11InputLayout*& layout) {
    auto known = std::find_if(m_inputLayouts.begin(), m_inputLayouts.end(),
                              [&](const auto& candidate) { return candidate.first == elements; });
    if (known == m_inputLayouts.end()) {
        std::vector<D3D11_INPUT_ELEMENT_DESC> descriptions;
        for (const sVertexElement& element : elements) {
            const bool isPerObject = element.source != eVertexSource::Vertices;
            descriptions.push_back({"TEXCOORD", element.location,
                                    static_cast<DXGI_FORMAT>(Describe(element.format).dxgiFormat),
                                    static_cast<UINT>(element.source), element.offset,
                                    isPerObject ? D3D11_INPUT_PER_INSTANCE_DATA : D3D11_INPUT_PER_VERTEX_DATA,
                                    isPerObject && !element.staysAtFirst ? 1u : 0u});
        }
        ComPtr<ID3D11InputLayout> made;
        DIHEDRAL_TRY(m_backend.Check(
            m_backend.Device().CreateInputLayout(descriptions.data(), static_cast<UINT>(descriptions.size()),
                                                 m_vertexBytecode.data(), m_vertexBytecode.size(), &made),
            "CreateInputLayout"));
        known = m_inputLayouts.emplace(known, elements, made);
    }
    layout = known->second.Get();
    return {};
}

void cBackend::BindGeometry(const sGeometryBinding& geometry) {
    const auto& [vertices, objects, indices, indexSize, records] = geometry;
    const std::array buffers{cBuffer::Of(*vertices.buffer).Resource(), cBuffer::Of(*objects.buffer).Resource(),
                             records.buffer != nullptr ? cBuffer::Of(*records.buffer).Resource() : nullptr};
    const std::array<UINT, 3> strides{vertices.stride, objects.stride, records.stride};
    const std::array<UINT, 3> offsets{vertices.offset, objects.offset, records.offset};
    m_context->IASetVertexBuffers(0, 3, buffers.data(), strides.data(), offsets.data());
    m_context->IASetIndexBuffer(cBuffer::Of(*indices).Resource(),
                                indexSize == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT, 0);
}

// Direct3D 11 has no multi-draw, but these calls have no state change between them.
cResult cBackend::Draw(std::span<const sDrawCommand> commands, std::uint32_t& calls) {
    for (const sDrawCommand& command : commands)
        m_context->DrawIndexedInstanced(command.indexCount, command.instanceCount, command.firstIndex,
                                        static_cast<INT>(command.baseVertex), command.baseInstance);
    calls += static_cast<std::uint32_t>(commands.size());
    return {};
}

void cBackend::DrawIndirect(const iBuffer& arguments, std::uint32_t offset) {
    m_context->DrawIndexedInstancedIndirect(cBuffer::Of(arguments).Resource(), offset);
}

} // namespace dihedral::Internal::Direct3D
