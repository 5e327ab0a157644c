#pragma once

#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Graphics/cMesh.h>
#include <Dihedral/Graphics/eRetainedObject.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace dihedral {

/// Scenery that stays on the GPU. Drawing it uploads nothing and does no work for each object: it is culled in
/// clusters. An object keeps its mesh's contents as they were when it was added, and follows changes to its material.
class cRetainedList : public cResource {
public:
    /// Makes an empty list.
    cResult Initialize(std::string_view name = {});

    /// The list reorders its objects, so the render state must be order-independent. `draw.instances` must be 1.
    /// The next Draw regroups the whole list, so add in bulk.
    cResult Add(const cMaterial& material, const cMesh& mesh, const sDraw& draw, eRetainedObject* added = nullptr);
    cResult Add(const cEffect& effect, const cMesh& mesh, const sDraw& draw, eRetainedObject* added = nullptr);
    /// Move uploads one object, and Remove at most 31. A Move that mirrors an object, ends its mirroring, or changes
    /// which flat objects overlap in one plane, regroups the list as Add does.
    cResult Move(eRetainedObject object, const glm::mat4& transform);
    cResult Remove(eRetainedObject object);

    /// Draws every object in the current pass. Graphics::RenderFrame reports any misuse.
    void Draw() const;
    /// The same with one effect or material for all of them, as in a shadow pass.
    void Draw(const cEffect& effect) const;
    void Draw(const cMaterial& material) const;

    /// The number of objects, and 0 unless initialised.
    std::size_t Size() const;
};

} // namespace dihedral
