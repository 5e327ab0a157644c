#pragma once

#include <Dihedral/Engine/cCamera.h>
#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Graphics/cMesh.h>

#include <cstddef>
#include <memory>

namespace dihedral {

namespace Internal {
class cDrawListState;
}

/// Draws recorded on any thread, for Graphics::Submit. The list keeps the meshes and materials as it recorded them,
/// until it is cleared; one that is not ready yet counts as it is at Submit. One thread uses a list at a time, and no
/// thread changes a mesh or a material while another records with it. Graphics::RenderFrame reports any misuse.
class cDrawList {
public:
    cDrawList();
    cDrawList(cDrawList&& other) noexcept;
    cDrawList& operator=(cDrawList&& other) noexcept;
    ~cDrawList();

    /// The list's later draws use the material as it is now.
    void Bind(const cEffect& effect);
    void Bind(const cMaterial& material);
    /// As cMesh::Draw. The list culls for the camera that it expects: under any other, Graphics::Submit culls again.
    void Draw(const cMesh& mesh, const glm::mat4& transform, const glm::vec4& color = glm::vec4(1));
    void Draw(const cMesh& mesh, const sDraw& draw);

    /// Before the first draw, says which camera the list will be submitted under. Without this, it expects the one that
    /// was last submitted when it is first bound. Either way the picture is the same.
    void ExpectCamera(const cCamera& camera);
    void ExpectCamera(const glm::mat4& view, const glm::mat4& projection);

    /// Forgets the draws, the binding and the camera, and keeps the memory for the next ones. Submitting does not clear
    /// a list, so it may be submitted, or added to, in any later frame.
    void Clear();
    /// The number of draws since Clear.
    std::size_t Size() const;

private:
    friend struct Internal::sAccess;
    std::unique_ptr<Internal::cDrawListState> m_state;
};

} // namespace dihedral
