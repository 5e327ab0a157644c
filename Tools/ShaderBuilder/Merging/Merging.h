#pragma once

#include "../sStage.h"
#include "cRecordReader.h"

// Makes a shader's merging stages, which draw objects with different materials in one batch.
namespace dihedral::shaders {

/// For a package whose other stages are translated. It adds nothing if the shader reads no material, or leaves no room
/// for one more attribute and the varyings.
void AddMergingStages(const cSourceFiles& files, std::span<const sStage> stages, sShaderPackage& package);

/// Replaces every read of the uniform block `block`.
void ReadBlockFromRecord(cModule& module, Id block, cRecordReader& record);
/// Turns every sampler2D into a sampler2DArray, which is read at the record's layer.
void ReadTexturesFromLayers(cModule& module, std::span<const sShaderResource> resources, cRecordReader& record);

} // namespace dihedral::shaders
