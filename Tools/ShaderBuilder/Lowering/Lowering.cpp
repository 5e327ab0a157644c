#include "Lowering.h"

namespace dihedral::shaders {

void LowerForBothApis(cModule& module) {
    // These only permit an optimisation, and HLSL's form of it limits how gl_FragCoord is read.
    module.RemoveExecutionMode(spv::ExecutionModeDepthGreater);
    module.RemoveExecutionMode(spv::ExecutionModeDepthLess);
    // Shaders that work a position out alike must agree to the last bit, or a depth test of Equal would flicker.
    module.MakePositionInvariant();
    DefineArithmetic(module);
    ClampIndices(module);
}

void LowerForGlsl(cModule& module) {
    ReplaceSwitchesThatMisleadContinue(module);
    ZeroUnsetVariables(module);
}

void LowerForHlsl(cModule& module) {
    ReplaceHlslArithmetic(module);
    WrapConstantOverflow(module);
    ReplaceRiskyComparisons(module);
    ReplaceHlslSampling(module);
    ReplaceDiscard(module);
    ReplaceSwitches(module);
    MoveReturnsOutOfLoops(module);
    GiveRiskyLoopsOneExit(module);
    KeepLoopsWithDerivatives(module);
    ReplaceSignedAtomics(module);
    HideRaces(module);
    MakeBarriersUniform(module);
    FitArraysInRegisters(module);
    // The ifs added above make more variables look unset, and zeroing a large one indexes it.
    ZeroUnsetVariables(module);
    ReplaceRunTimeIndices(module);
}

cValue CallHlsl(cEmitter& emitter, eHlslIntrinsic intrinsic, Id type, std::vector<Id> arguments) {
    arguments.insert(arguments.begin(), {emitter.Module().Import("SPV_AMD_gcn_shader"), static_cast<Id>(intrinsic)});
    return emitter.Compute(spv::OpExtInst, type, std::move(arguments));
}

} // namespace dihedral::shaders
