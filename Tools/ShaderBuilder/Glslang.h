#pragma once

#include "cSourceFiles.h"

namespace dihedral::shaders {

/// Applies includes, conditions and macros to one stage. Each of `defines` is NAME or NAME=VALUE.
cResult Preprocess(cSourceFiles& files, const sSection& section, std::span<const std::string> defines, Tokens& tokens);

/// Compiles preprocessed GLSL, leaving locations and bindings open. A fault with no line of its own is put at `start`.
cResult CompileToSpirv(const cSourceFiles& files, eShaderStage stage, sPlace start, const std::string& glsl,
                       std::vector<std::uint32_t>& spirv);

} // namespace dihedral::shaders
