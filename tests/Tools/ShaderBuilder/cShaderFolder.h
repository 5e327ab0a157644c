#pragma once

#include "Results.h"
#include "cScratchFolder.h"

#include <BuildShader.h>

namespace dihedral::tests {

/// Three lines that make a whole vertex stage.
inline const std::string plainVertexStage = "#pragma stage vertex\nin vec4 inPosition;\n"
                                            "void main() { gl_Position = inPosition; }\n";

/// A folder in which to build Test.glsl.
class cShaderFolder : public cScratchFolder {
public:
    shaders::sBuildOptions options;
    shaders::sBuiltShader built;

    cResult Build(std::string_view source) {
        options.source = Write("Test.glsl", source);
        return shaders::BuildShader(options, built);
    }

    /// The package, which must also pass the decoder's checks.
    sShaderPackage Package(std::string_view source) {
        REQUIRE(Build(source));
        sShaderPackage package;
        REQUIRE(DecodeShaderPackage(EncodeShaderPackage(built.package), package));
        return package;
    }

    void CheckError(std::string_view source, std::initializer_list<std::string_view> words) {
        INFO(source);
        CheckFailure(Build(source), eResult::ShaderError, words);
    }
};

inline bool Holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

} // namespace dihedral::tests
