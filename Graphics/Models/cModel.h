#pragma once

#include <Dihedral/Engine/Formats/sModelData.h>
#include <Dihedral/Engine/Images/sImage.h>
#include <Dihedral/Engine/Scenes/cPose.h>
#include <Dihedral/Engine/iArchive.h>
#include <Dihedral/Graphics/cMesh.h>
#include <Dihedral/Graphics/cRenderState.h>

#include <filesystem>
#include <memory>
#include <string_view>

namespace dihedral {

struct sSceneData;

namespace Internal {
struct sModelState;
}

/// With All, transparent parts wait for the pass's solid draws, and are sorted from the back. Transparent draws them at
/// once, for a game that orders them itself.
enum class eModelParts : std::uint8_t { All, Solid, Transparent };

/// Where a model's files are, and what its images hold.
struct sModelFiles {
    const iArchive* archive = nullptr;           ///< Null for the disk. Hot reload does not watch an archive.
    eImageContent colors = eImageContent::Color; ///< Of the diffuse, specular and emissive maps.
};

/// A mesh with its materials and textures, drawn with the standard lighting. Copies of a model batch like any draws.
/// So do its parts, which share their effects and equal materials. Each part is culled by its own bounds.
///
/// A model from glTF, or from a .mesh that was made from it, is a scene: it keeps its node tree, takes a pose, and is
/// shaded physically. Scenes share equal images.
class cModel {
public:
    cModel() = default;
    cModel(cModel&&) noexcept = default;
    cModel& operator=(cModel&&) noexcept = default;

    /// Reads a .gltf, .glb, .obj, .3vn or .mesh file and the files that it names. A texture that cannot be read is
    /// logged and left out. `renderState` is that of the solid parts; transparent ones add blending, and without
    /// culling draw their back faces first. On failure the model is unchanged.
    cResult Load(const std::filesystem::path& path, const cRenderState& renderState = {},
                 const sModelFiles& files = {});
    /// The same for a model that has been read or made. `model` has a material for each submesh, or none, which draws
    /// it white.
    cResult Initialize(const sModelData& model, std::string_view name = {}, const cRenderState& renderState = {},
                       const sModelFiles& files = {});
    cResult InitializeScene(const sSceneData& scene, std::string_view name = {}, const cRenderState& renderState = {});
    void CleanUp() { m_state.reset(); }
    bool IsInitialized() const;
    /// As those of cUploadableResource, for all of its meshes, materials and textures.
    bool IsReady() const;
    cResult Status() const;
    cResult WaitUntilReady() const;

    /// The nodes and clips, to find them by name or to initialise a pose. Empty unless it is a scene.
    const cRig& Rig() const;
    /// cPose::Sample, after initialising `pose` if it is not of this model yet, as at first or after hot reload. Any
    /// thread may call it, except during Graphics::RenderFrame while hot reload is on.
    cResult Pose(std::string_view clip, float seconds, cPose& pose, ePlayback playback = ePlayback::Loop) const;

    /// Draws with its own materials, and leaves what is bound alone.
    /// `color` multiplies the materials' colours; its alpha does not make a solid part transparent.
    void Draw(const glm::mat4& transform = glm::mat4(1), const glm::vec4& color = glm::vec4(1),
              eModelParts parts = eModelParts::All) const;
    /// The same in a pose, which is copied. Draws in different poses batch, and are culled by their posed bounds.
    void Draw(const glm::mat4& transform, const cPose& pose, const glm::vec4& color = glm::vec4(1),
              eModelParts parts = eModelParts::All) const;
    /// One submesh alone; a model that was made without materials has one, and a scene has none. A `standIn` with the
    /// same submeshes, such as a simpler version, is drawn in place of the model's own mesh.
    void DrawSubmesh(std::uint32_t submesh, const glm::mat4& transform = glm::mat4(1),
                     const glm::vec4& color = glm::vec4(1), const cMesh* standIn = nullptr) const;
    /// For a pass into a shadow map: writes the depth of whatever is at least half opaque, so cut-outs keep their
    /// holes.
    void DrawShadow(const glm::mat4& transform = glm::mat4(1)) const;
    void DrawShadow(const glm::mat4& transform, const cPose& pose) const;

    /// Replaces a submesh's material and render state. Files that the model has read as textures are not read again.
    cResult SetMaterial(std::uint32_t submesh, const sMaterialData& material, const cRenderState& renderState = {},
                        const sModelFiles& files = {});

    /// To draw with another effect. Not initialised for a scene.
    const cMesh& Mesh() const;
    /// The centre and radius, in the model's own space.
    glm::vec4 BoundingSphere() const;
    /// For a pose that does not fit the model, that of the model at rest.
    glm::vec4 BoundingSphere(const cPose& pose) const;

private:
    std::shared_ptr<Internal::sModelState> m_state;
};

} // namespace dihedral
