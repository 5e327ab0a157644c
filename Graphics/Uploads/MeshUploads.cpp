#include "Uploads.h"
#include "cSlicedBytes.h"

namespace dihedral::Internal {
namespace {

struct sMeshUpload {
    cMeshState& mesh;
    std::shared_ptr<const sVertexLayout> layout{};
    sMeshShape shape{};
    cSlicedBytes vertices{};
    cSlicedBytes indices{};
    bool hasBegun = false;

    std::optional<cResult> Step() {
        if (!std::exchange(hasBegun, true))
            return Begin();
        if (!vertices.IsEmpty())
            vertices.WriteNext([&](std::size_t offset, auto bytes) { mesh.WriteVertices(offset, bytes); });
        else if (!indices.IsEmpty())
            indices.WriteNext([&](std::size_t offset, auto bytes) { mesh.WriteIndices(offset, bytes); });
        if (!vertices.IsEmpty() || !indices.IsEmpty())
            return std::nullopt;
        mesh.EndVersion();
        return cResult{};
    }

    std::optional<cResult> Begin() {
        DIHEDRAL_TRY(mesh.BeginVersion(shape));
        return std::nullopt;
    }
};

} // namespace

cResult Uploads::ReplaceMesh(cUploadQueue& queue, eWinding winding, const std::shared_ptr<cMeshState>& mesh,
                             cUploadQueue::eRole role, const sMeshDescriptor& descriptor) {
    const std::shared_ptr<const sVertexLayout> oldLayout = mesh->Given().layout;
    sMeshDescriptor complete = descriptor;
    if (descriptor.layout == nullptr && descriptor.secondLayout == nullptr)
        complete.layout = oldLayout.get();
    cMeshBuilder builder(winding);
    DIHEDRAL_TRY(builder.Build(complete).Within(mesh->Label()));

    sMeshUpload upload{*mesh};
    sMeshShape& shape = upload.shape;
    shape.Describe(builder);
    upload.layout = std::make_shared<sVertexLayout>(builder.Layout());
    shape.layout = upload.layout.get();
    const std::size_t vertexBytes = std::size_t{shape.vertexCount} * shape.layout->stride;
    const std::size_t indexBytes = std::size_t{shape.indexCount} * shape.indexSize;
    {
        cScratchArray<std::byte> whole;
        whole.Reserve(std::max(vertexBytes, indexBytes), 0);
        builder.WriteVertices(whole.data());
        upload.vertices = cSlicedBytes({whole.data(), vertexBytes});
        builder.WriteIndices(whole.data());
        upload.indices = cSlicedBytes({whole.data(), indexBytes});
    }
    cMeshState::sGiven given{upload.layout, shape.bounds.sphere, static_cast<std::uint32_t>(shape.submeshes.size())};
    DIHEDRAL_TRY(queue.Add(mesh, role, vertexBytes + indexBytes, StepOf(std::move(upload))));
    mesh->NoteUpload(std::move(given));
    return {};
}

} // namespace dihedral::Internal
