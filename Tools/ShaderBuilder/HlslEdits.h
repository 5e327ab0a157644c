#pragma once

#include <string>

// Changes to the text that SPIRV-Cross has written.
namespace dihedral::shaders {

/// Wine's compiler cannot load from a RWByteAddressBuffer. Typed buffers of uint need only feature level 11_0.
void UseBufferOfWords(std::string& hlsl, const std::string& buffer);

/// SPIRV-Cross asks for it on loops that copy arrays, and Wine's compiler fails if they are nested.
void RemoveUnrollAttributes(std::string& hlsl);

/// Makes the fragment stage's inputs start with exactly the vertex stage's outputs.
void MatchHlslSignatures(const std::string& vertex, std::string& fragment);

} // namespace dihedral::shaders
