#pragma once

#include "BuildShader.h"

namespace dihedral::shaders {

/// A file whose path is empty is not written.
struct sOutputOptions {
    std::filesystem::path package;
    std::filesystem::path header;
    std::filesystem::path source;
    std::filesystem::path depfile;
    std::filesystem::path recipe;       ///< WriteRecipe writes it, and `source` refers to it.
    std::filesystem::path stagesFolder; ///< Gets each stage's HLSL and GLSL, for reading.
    std::string cppNamespace = "dihedral::Shaders";
};

/// The C++ header, with the shader's declaration and the structs of its blocks and buffers.
cResult GenerateHeader(const sBuiltShader& built, std::string_view cppNamespace, std::string& text);
/// The C++ source that embeds the package.
std::string GenerateSource(const sShaderPackage& package, const sOutputOptions& options);

/// Writes nothing if the C++ cannot be generated. A header that would not change is left alone, so that editing a
/// shader's code does not recompile the game.
cResult WriteOutputs(const sBuiltShader& built, const sOutputOptions& options);

/// Tells a running game how to repeat a build, and how it went. `program` is ShaderBuilder's own path.
cResult WriteRecipe(const std::filesystem::path& path, const std::filesystem::path& program,
                    const sBuildOptions& options, const sBuiltShader& built, const cResult& outcome);

} // namespace dihedral::shaders
