#pragma once

#include <Dihedral/Engine/Meshes/sMeshDescriptor.h>
#include <Dihedral/Graphics/cBuffer.h>
#include <Dihedral/Graphics/cResource.h>
#include <Dihedral/Graphics/sDraw.h>
#include <Dihedral/Graphics/sMeshHandle.h>

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace dihedral {

/// Geometry on the GPU. A mesh without any is valid and draws nothing.
class cMesh : private cUploadableResource {
public:
    cMesh() = default;
    cMesh(cMesh&& other) noexcept;
    cMesh& operator=(cMesh&& other) noexcept;
    ~cMesh();

    /// Both check and copy the data. On failure the mesh is unchanged.
    cResult Initialize(const sMeshData& mesh, std::string_view name = {});
    cResult Initialize(const sMeshDescriptor& descriptor);
    /// The geometry of any file that ReadModel takes. cModel also loads the materials.
    cResult Load(const std::filesystem::path& path);
    /// Draws that are recorded already still show the mesh.
    void CleanUp();
    using cResource::IsInitialized;
    using cResource::Name;
    using cUploadableResource::IsReady;
    using cUploadableResource::Status;
    using cUploadableResource::WaitUntilReady;

    /// Replaces the contents, which may change in size. Cheap enough for every frame, or several times in one: draws
    /// recorded earlier keep the old contents. The mesh keeps its name, and its layout if none is given.
    cResult Update(const sMeshData& mesh);
    cResult Update(const sMeshDescriptor& descriptor);

    /// Records a draw with the bound effect or material. Graphics::RenderFrame reports any misuse.
    void Draw() const;
    void Draw(const glm::mat4& transform, const glm::vec4& color = glm::vec4(1)) const;
    void Draw(const sDraw& draw) const;
    /// Takes its counts from the sIndirectDraw at `offset` bytes into `arguments`, not from `draw.instances`.
    void DrawIndirect(const cBuffer& arguments, std::size_t offset = 0, const sDraw& draw = {}) const;

    /// sDraw::submesh must be below this. It is 0 for a mesh that was given none.
    std::uint32_t SubmeshCount() const;
    /// The centre and radius of a sphere around the vertices, as cMeshBuilder::BoundingSphere gives it.
    glm::vec4 BoundingSphere() const;

private:
    friend struct Internal::sAccess;
    Internal::sMeshHandle m_handle;
};

} // namespace dihedral
