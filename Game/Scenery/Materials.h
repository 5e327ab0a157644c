#pragma once

#include <Dihedral/Dihedral.h>

namespace mygame {

/// For a material that is the only one of its effect.
inline dihedral::cResult InitializeMaterial(dihedral::cMaterial& material, const dihedral::cShader& shader,
                                            const dihedral::cRenderState& state, std::string_view name = {}) {
    dihedral::cEffect effect;
    DIHEDRAL_TRY(effect.Initialize({.name = name, .shader = shader, .renderState = state}));
    return material.Initialize(effect);
}

} // namespace mygame
