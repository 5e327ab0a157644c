#pragma once

#include "../Spirv/cConstructs.h"
#include "../Spirv/cEmitter.h"

// The passes that rewrite a stage's SPIR-V before SPIRV-Cross translates it, so that both APIs compute the same.
namespace dihedral::shaders {

/// What a pass throws for code that has no translation.
struct sUntranslatable {
    sPlace place;
    std::string reason;
};

/// Gives one result to what GLSL leaves to the driver. Both languages are made from the outcome.
void LowerForBothApis(cModule& module);
/// Finishes the module for OpenGL.
void LowerForGlsl(cModule& module);
/// Or replaces what HLSL lacks, what means something else there, and what Microsoft's compiler refuses.
void LowerForHlsl(cModule& module);

/// HLSL that SPIRV-Cross cannot write, or writes wrongly. It travels as an extended instruction of a set that no
/// shader of ours can use, because that set has a handler which Hlsl.cpp can replace.
enum class eHlslIntrinsic : Id {
    GatherCompare = GLSLstd450Count, ///< A texture, coordinates, a reference and perhaps an offset.
    LevelsOfDetail,                  ///< A texture and coordinates.
    EvaluateCentroid,                ///< A varying.
    EvaluateAtSample,                ///< A varying and a sample's number.
    EvaluateSnapped,                 ///< A varying and an offset in sixteenths of a pixel.
    ClipLate,                        ///< A clip distance. It has no result.
};
cValue CallHlsl(cEmitter& emitter, eHlslIntrinsic intrinsic, Id type, std::vector<Id> arguments);

/// Hands each clip distance to ClipLate, for a compiler that cannot give them to the rasteriser.
void OfferClipDistances(cModule& fragment, std::uint32_t count);

/// Keeps a run-time index within the vector, matrix or array that it selects from.
Id ClampIndex(cEmitter& emitter, Id index, Id indexedType);
/// Turns a projective read of a texture into a plain one.
void DivideByLastCoordinate(cEmitter& emitter, sInstruction& read);

// The passes.
void DefineArithmetic(cModule& module);
void ClampIndices(cModule& module);
void ReplaceSwitchesThatMisleadContinue(cModule& module);
void ZeroUnsetVariables(cModule& module);
void ReplaceHlslArithmetic(cModule& module);
void WrapConstantOverflow(cModule& module);
void ReplaceRiskyComparisons(cModule& module);
void ReplaceHlslSampling(cModule& module);
void FitArraysInRegisters(cModule& module);
void ReplaceRunTimeIndices(cModule& module);
void ReplaceDiscard(cModule& module);
void ReplaceSwitches(cModule& module);
void MoveReturnsOutOfLoops(cModule& module);
void GiveRiskyLoopsOneExit(cModule& module);
void KeepLoopsWithDerivatives(cModule& module);
void ReplaceSignedAtomics(cModule& module);
void HideRaces(cModule& module);
void MakeBarriersUniform(cModule& module);

/// The writes to arrays that Direct3D keeps in registers: local and private ones, and outputs.
cReach ArrayWritesOf(const cModule& module);
/// Microsoft's optimiser loses some of those writes in a loop, and some writes to vectors in a loop with a `break`.
bool HasLoopThatOptimizerSpoils(const cModule& module);
/// How many of Direct3D's four-component registers a variable of this type takes.
std::uint64_t RegistersOf(const cModule& module, Id type);

} // namespace dihedral::shaders
