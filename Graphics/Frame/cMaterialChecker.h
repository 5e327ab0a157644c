#pragma once

#include "../Resources/cDefaultTextures.h"
#include "../Resources/cMaterialTable.h"
#include "../Resources/sTargetState.h"

namespace dihedral::Internal {

// What feeds the shader's resource `index`: the material's own, or else the submitted one, or else the default.
inline const sResourceBinding& ResourceOf(const sMaterialVersion& material, std::size_t index,
                                          const cDefaultTextures& defaults) {
    if (material.resources[index].resource)
        return material.resources[index];
    const sResourceBinding& submitted = *material.effect->submittedResources[index];
    return submitted.resource ? submitted : defaults.For(material.effect->Package().resources[index]);
}

// Finds the misuse that shows only once a material meets a pass, and makes the default textures, the samplers and the
// pages that the material turns out to need.
class cMaterialChecker {
public:
    cMaterialChecker(iBackend& backend, cDefaultTextures& defaults) : m_backend(backend), m_defaults(defaults) {}

    // An effect is checked only once for each value of `flush`.
    cResult CheckDraw(const sMaterialVersion& material, const sTargetState& target, std::uint64_t flush);
    // `target` is that of the pass that has begun, if any.
    cResult CheckDispatch(const sMaterialVersion& material, const sTargetState* target);

private:
    cResult CheckResources(const sMaterialVersion& material, const sTargetState* target);
    cResult CheckWrites(const sMaterialVersion& material) const;

    iBackend& m_backend;
    cDefaultTextures& m_defaults;
};

} // namespace dihedral::Internal
