#pragma once

#include "../Device/cMaterialTable.h"

namespace dihedral::Internal {

// Has hot reload follow the shader's .shader file, or the sources that it was built from.
void WatchShader(sDevice& device, const cShader& shader, const std::shared_ptr<sProgram>& watched);

} // namespace dihedral::Internal
