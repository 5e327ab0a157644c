#pragma once

#include "BuildShader.h"
#include "cSourceFiles.h"

namespace dihedral::shaders {

/// Moves each pragma from `tokens` to `pragmas`, as the words after #pragma.
void ExtractPragmas(Tokens& tokens, std::vector<Tokens>& pragmas);

/// Sets the defaults of the declared blocks and of `resources`, and the package's promise about bounds.
cResult ApplyPragmas(const cSourceFiles& files, std::span<const Tokens> pragmas, sBuiltShader& built,
                     std::span<sShaderResource> resources);

} // namespace dihedral::shaders
