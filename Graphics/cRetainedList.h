#pragma once

#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Graphics/cMesh.h>
#include <Dihedral/Graphics/eRetainedObject.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace dihedral {

/// Scenery that stays on the GPU. Drawing it takes time for what is in view, and not for the rest. An object keeps its
/// mesh's contents as they were when it was added, and follows changes to its material.
class cRetainedList : public cResource {
public:
    cRetainedList() = default;

    /// Makes an empty list.
    cResult Initialize(std::string_view name = {});

    /// The list reorders its objects, so the render state must allow that: solid, testing depth for Equal, or additive
    /// without depth writes, and setting or testing the stencil but not both. `draw.instances` must be 1.
    cResult Add(const cMaterial& material, const cMesh& mesh, const sDraw& draw, eRetainedObject* added = nullptr);
    cResult Add(const cEffect& effect, const cMesh& mesh, const sDraw& draw, eRetainedObject* added = nullptr);
    /// These two and Add take little longer in a large list than in a small one, so a world can stream through it.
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
