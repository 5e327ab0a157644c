#pragma once

#include "BuildShader.h"

namespace dihedral::shaders {

/// A file whose path is empty is not written.
struct sOutputOptions {
    std::filesystem::path package;
    std::filesystem::path header;
    std::filesystem::path source;
    std::filesystem::path depfile;
    std::filesystem::path stagesFolder; ///< Gets each stage's HLSL and GLSL, for reading.
    std::string cppNamespace = "dihedral::Shaders";
};

/// The C++ header, with the shader's declaration and the structs of its blocks and buffers.
cResult GenerateHeader(const sBuiltShader& built, std::string_view cppNamespace, std::string& text);
/// The C++ source that embeds the package.
std::string GenerateSource(const sShaderPackage& package, std::string_view cppNamespace);

/// Writes nothing if the C++ cannot be generated. A header that would not change is left alone, so that editing a
/// shader's code does not recompile the game.
cResult WriteOutputs(const sBuiltShader& built, const sOutputOptions& options);

} // namespace dihedral::shaders
