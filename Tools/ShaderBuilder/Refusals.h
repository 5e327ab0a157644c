#pragma once

#include "cSourceFiles.h"

// What GLSL allows, but Direct3D at feature level 11_0 lacks or does differently.
namespace dihedral::shaders {

/// Refuses types, built-ins, functions and layout qualifiers by their names.
cResult RefuseUnportableWords(const cSourceFiles& files, const Tokens& tokens);

/// If the shader's own file seems to be HLSL, says so before `failure`, which is then unlikely to help.
cResult PointOutHlsl(const cSourceFiles& files, const cResult& failure);

} // namespace dihedral::shaders
