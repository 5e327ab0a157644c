#pragma once

#include "Layout.h"
#include "Tokens.h"

#include <Dihedral/Engine/Shaders/sShaderPackage.h>

// Per-object data travels as instance attributes, which ShaderBuilder declares.
namespace dihedral::shaders {

constexpr std::string_view objectBlockName = "Object";
/// Starts the name of each such attribute, and its location ends it.
constexpr std::string_view instanceAttributePrefix = "dihedralInstance";

/// The attributes that hold the transform and the colour, on one line.
std::string DeclareObjectRows();

/// Turns the block into plain variables if the stage `reads` it, and returns a new main() that fills them. The
/// vertex stage also `forwards` the bytes to a fragment stage that needs them.
std::string RewriteObjectBlock(eShaderStage stage, const sType& block, bool reads, bool forwards, Tokens& tokens);

} // namespace dihedral::shaders
