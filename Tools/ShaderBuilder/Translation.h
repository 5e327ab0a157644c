#pragma once

#include "Spirv/cModule.h"
#include "sStage.h"

// The last steps of a build, which need each stage's slots and locations assigned.
namespace dihedral::shaders {

/// Writes each stage's HLSL and GLSL.
cResult Translate(const cSourceFiles& files, std::span<const sStage> stages, StageSources& sources);

/// Compiles the package's HLSL, on Windows only. An error names the line of GLSL that caused it.
cResult AddBytecode(const cSourceFiles& files, std::span<const sStage> stages, const sBuildOptions& options,
                    sShaderPackage& package);

/// The length of gl_ClipDistance, or 0 if the stage does not set it.
std::uint32_t CountClipDistances(const sStage& vertex);

/// The stage's code as both languages are made from it.
cModule PortableModuleOf(const sStage& stage);

/// Gives a compiler of rewritten code the stage's slots and locations.
void CopyAssignments(const sStage& stage, spirv_cross::Compiler& compiler);

/// Throws sUntranslatable or spirv_cross::CompilerError for what HLSL cannot express. With `namesLines`, #line
/// directives give the source's lines, and its files by number.
std::string TranslateToHlsl(const sStage& stage, cModule module, bool namesLines = false);

} // namespace dihedral::shaders
