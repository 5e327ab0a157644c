#pragma once

#include "Layout.h"

#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include <filesystem>
#include <string>
#include <vector>

namespace dihedral::shaders {

struct sBuildOptions {
    std::filesystem::path source;
    std::string name; ///< Empty means the source's name without its extension.
    std::vector<std::filesystem::path> includeFolders;
    std::vector<std::string> defines; ///< NAME or NAME=VALUE.
    // These two apply on Windows, where the HLSL is compiled too.
    std::filesystem::path hlslCompiler; ///< Empty means the d3dcompiler_47.dll that Windows finds.
    bool debug = false;                 ///< Puts the HLSL in the bytecode, for graphics debuggers.
};

/// A uniform block as the source declares it.
struct sDeclaredBlock {
    sShaderBlock block;
    sType type;
};

struct sBuiltShader {
    sShaderPackage package;
    /// Unused ones too, so that a game's code compiles whichever of them a variant reads.
    std::vector<sDeclaredBlock> blocks;
    std::vector<sType> buffers;
    std::vector<std::filesystem::path> files; ///< The source and whatever it included from the disk.
};

/// Builds one GLSL file for both APIs. A fault in it gives ShaderError and a message that starts with FILE:LINE,
/// and sets only `built.files`.
cResult BuildShader(const sBuildOptions& options, sBuiltShader& built);

} // namespace dihedral::shaders
