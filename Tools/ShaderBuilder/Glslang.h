#pragma once

#include "cSourceFiles.h"

namespace dihedral::shaders {

/// Applies includes, conditions and macros to one stage. Each of `defines` is NAME or NAME=VALUE.
cResult Preprocess(cSourceFiles& files, const sSection& section, std::span<const std::string> defines, Tokens& tokens);

/// Compiles preprocessed GLSL, leaving locations and bindings open. A fault with no line of its own is put at `start`.
cResult CompileToSpirv(const cSourceFiles& files, eShaderStage stage, sPlace start, const std::string& glsl,
                       std::vector<std::uint32_t>& spirv);

/// Calls `visit` with each instruction's opcode and the index of its first word.
template <typename Visit>
void ForEachInstruction(std::span<const std::uint32_t> spirv, Visit visit) {
    constexpr std::size_t headerWords = 5;
    for (std::size_t at = headerWords; at < spirv.size(); at += spirv[at] >> 16)
        visit(spirv[at] & 0xFFFF, at);
}

} // namespace dihedral::shaders
