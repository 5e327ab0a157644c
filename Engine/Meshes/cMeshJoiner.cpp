#include <Dihedral/Engine/Meshes/cMeshBuilder.h>

#include <algorithm>
#include <cstring>

namespace dihedral {
namespace {

cResult CheckVertexBytes(std::uint64_t bytes) {
    if (bytes > cMeshBuilder::largestBuffer)
        return cResult::Failure(Checks::limit, "the vertices take ", bytes, " bytes, and the limit is ",
                                cMeshBuilder::largestBuffer);
    return {};
}

} // namespace

cResult CountVertices(cBytes vertices, const sVertexLayout* layout, std::uint32_t& count) {
    if (layout != nullptr && layout != &sVertexLayout::Standard())
        DIHEDRAL_TRY(layout->Validate());
    const std::size_t stride = layout != nullptr ? layout->stride : sizeof(sVertex);
    // With a layout, a flat array of bytes or floats may hold the vertices.
    const bool isFlatArray = layout != nullptr && vertices.ElementSize() <= sizeof(float);
    if (vertices.Size() != 0 && !isFlatArray && vertices.ElementSize() != stride)
        return cResult::Failure(Checks::vertexData, "each vertex has ", vertices.ElementSize(), " bytes, but ",
                                layout != nullptr ? "the layout's stride is " : "without a layout it is an sVertex of ",
                                stride);
    if (vertices.Size() % stride != 0)
        return cResult::Failure(Checks::vertexData, vertices.Size(), " bytes are not a whole number of vertices of ",
                                stride, " bytes");
    DIHEDRAL_TRY(CheckVertexBytes(vertices.Size()));
    count = static_cast<std::uint32_t>(vertices.Size() / stride);
    return {};
}

cResult cMeshJoiner::Join(sMeshDescriptor& mesh) {
    if (mesh.indices16)
        DIHEDRAL_TRY(WidenIndices(mesh));
    return mesh.secondLayout != nullptr || mesh.secondVertices.Size() != 0 ? Interleave(mesh) : cResult{};
}

cResult cMeshJoiner::WidenIndices(sMeshDescriptor& mesh) {
    if (mesh.indices)
        return cResult::Failure(Checks::indexRange, "it has both `indices` and `indices16`");
    const std::span<const std::uint16_t> narrow = mesh.indices16.value_or(std::span<const std::uint16_t>());
    m_indices.assign(narrow.begin(), narrow.end());
    if (mesh.topology == eTopology::TriangleStrip || mesh.topology == eTopology::LineStrip)
        std::replace(m_indices.begin(), m_indices.end(), std::uint32_t{0xFFFF}, restartStrip);
    mesh.indices = m_indices;
    mesh.indices16.reset();
    return {};
}

cResult cMeshJoiner::Interleave(sMeshDescriptor& mesh) {
    if (mesh.secondLayout == nullptr)
        return cResult::Failure(Checks::vertexLayout, "`secondVertices` need a `secondLayout`");
    std::uint32_t count = 0;
    std::uint32_t secondCount = 0;
    DIHEDRAL_TRY(CountVertices(mesh.vertices, mesh.layout, count));
    DIHEDRAL_TRY(CountVertices(mesh.secondVertices, mesh.secondLayout, secondCount).Within("the second array"));
    if (count != secondCount)
        return cResult::Failure(Checks::vertexData, "it has ", count, " vertices, but ", secondCount,
                                " in the second array");
    DIHEDRAL_TRY(CheckVertexBytes(std::uint64_t{mesh.vertices.Size()} + mesh.secondVertices.Size()));

    const std::uint32_t firstStride = mesh.Layout().stride;
    const std::uint32_t secondStride = mesh.secondLayout->stride;
    m_layout = mesh.Layout();
    for (const sVertexAttribute& attribute : mesh.secondLayout->attributes)
        m_layout.attributes.emplace_back(attribute).offset += firstStride;
    m_layout.stride += secondStride;
    m_vertices.resize(std::size_t{count} * m_layout.stride);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        std::byte* joined = &m_vertices[vertex * m_layout.stride];
        std::memcpy(joined, &mesh.vertices.Span()[vertex * firstStride], firstStride);
        std::memcpy(joined + firstStride, &mesh.secondVertices.Span()[vertex * secondStride], secondStride);
    }
    mesh.vertices = m_vertices;
    mesh.layout = &m_layout;
    mesh.secondVertices = {};
    mesh.secondLayout = nullptr;
    return {};
}

} // namespace dihedral
