#pragma once

#include <Dihedral/Graphics/cRenderState.h>

namespace mygame::viewer {

/// Blended, and hidden by solid things under reversed depth.
inline dihedral::cRenderState SeeThroughState(const dihedral::sBlend& blend, dihedral::eCull cull) {
    return {.blend = blend, .depthTest = dihedral::eCompare::Greater, .depthWrite = false, .cull = cull};
}

} // namespace mygame::viewer
