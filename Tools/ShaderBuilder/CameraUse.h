#pragma once

#include "Spirv/cModule.h"

namespace dihedral::shaders {

/// Whether a value from one of the camera's matrices can flow into a vertex stage's gl_Position.
bool IsPlacedByCamera(const cModule& module);

} // namespace dihedral::shaders
